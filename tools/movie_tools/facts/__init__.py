"""The tools that answer questions about named films and people."""
