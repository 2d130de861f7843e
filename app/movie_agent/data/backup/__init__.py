"""All users' data, to one file and back."""
