"""Access to the model: a server's client, behind a queue and a cache."""
