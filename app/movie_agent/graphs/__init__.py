"""A semantic layer for any graph: a file that describes it, and the tools and the reader that follow from the file."""
