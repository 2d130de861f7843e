"""The HTTP service. Every protocol is a thin reader of the agent's events."""
