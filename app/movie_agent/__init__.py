"""A self-hosted film assistant. The names here are its public Python API; see docs/python.md."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from movie_agent.agent import Agent
    from movie_agent.api.app import create_app
    from movie_agent.core.domain import Domain
    from movie_agent.core.events import Reply
    from movie_agent.core.question import Question
    from movie_agent.settings import Settings
    from movie_cypher import Failure

__all__ = ["Agent", "Domain", "Failure", "Question", "Reply", "Settings", "create_app"]

_HOMES = {
    "Agent": "movie_agent.agent",
    "Domain": "movie_agent.core.domain",
    "Failure": "movie_cypher",
    "Question": "movie_agent.core.question",
    "Reply": "movie_agent.core.events",
    "Settings": "movie_agent.settings",
    "create_app": "movie_agent.api.app",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a command pays only for what it needs."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(_HOMES[name]), name)
