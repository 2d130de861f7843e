"""People who choose films together. What one member may learn of another is in `membership.terms`."""
