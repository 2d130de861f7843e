"""A whole shelf: browsing it, and the file that carries it."""
