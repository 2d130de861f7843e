"""A user's history, in from other services and out again."""
