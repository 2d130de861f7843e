"""The local stack: private Neo4j and Ollama servers for whatever the settings do not name."""

from movie_agent.stack.services import ModelNeed, running, services

__all__ = ["ModelNeed", "running", "services"]
