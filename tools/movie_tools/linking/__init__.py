"""Finds films and people by name."""
