"""Model-written notes on what films are like, and their format."""
