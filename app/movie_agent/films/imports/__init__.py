"""A user's own ratings, in from Letterboxd and IMDb, and out again."""
