"""Gives each film a vector of its meaning, behind a service that is already answering."""
