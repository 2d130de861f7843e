"""Runs conversations with known right answers against any model and strategy."""
