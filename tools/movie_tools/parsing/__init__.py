"""Parses the words of one labelled span: a number, a date, a name from a closed set, or one of a few meanings."""
