"""The entry with which a desktop MCP client starts us."""

import os
import sys
from typing import Any

from pydantic import SecretStr

from movie_agent.settings import Settings

DESKTOP_SETTINGS = (
    "movie_agent_home",
    "movie_agent_cache",
    "movie_agent_tools",
    "movie_agent_graph",
    "neo4j_uri",
    "neo4j_username",
    "neo4j_password",
    "neo4j_database",
)
THREADS_SETTINGS = tuple(f"movie_agent_threads_{part}" for part in ("uri", "username", "password", "database"))


def desktop_config(settings: Settings, user_id: str) -> dict[str, Any]:
    """A desktop client starts us in an unknown folder, without the shell's PATH or variables, so no .env is read."""
    env = {"PATH": os.environ.get("PATH", os.defpath)}  # So that the same Java is found.
    for name in DESKTOP_SETTINGS + (THREADS_SETTINGS if settings.movie_agent_threads_uri else ()):
        value = getattr(settings, name)
        if value:
            env[name.upper()] = value.get_secret_value() if isinstance(value, SecretStr) else str(value)
    server = {"command": sys.executable, "args": ["-m", "movie_agent", "mcp", "--user", user_id], "env": env}
    return {"mcpServers": {settings.movie_agent_graph.stem if settings.movie_agent_graph else "movies": server}}
