"""Ranks the films that meet a request's conditions by its wishes."""
