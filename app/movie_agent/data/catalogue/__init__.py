"""Reads film data and loads it into the graph. Imported only to load, as it is no use to a serving process."""
