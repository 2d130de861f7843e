"""Reads film data and loads it into the graph."""
