"""A turn about films: link names, read the message, edit the request, and say what was found."""
