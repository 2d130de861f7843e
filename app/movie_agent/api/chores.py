"""The work on the catalogue that a serving process does behind its answers."""

import logging

from movie_agent.agent import Agent

log = logging.getLogger("movie_agent")


class Chores:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._doing: dict[str, str] = {}

    def under_way(self) -> list[str]:
        return list(self._doing.values())

    async def run(self) -> None:
        pass
