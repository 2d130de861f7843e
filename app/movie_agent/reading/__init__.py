"""Turns a message into a `Reading`, and a reading's words into values."""
