"""The film reader: its labels, its examples, and how it is trained."""
