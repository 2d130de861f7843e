"""The tools that read and change a user's own shelf."""
