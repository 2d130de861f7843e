"""Counts, averages and rankings over the films that a user has seen."""
