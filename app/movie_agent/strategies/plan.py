"""`plan`: the model splits a request into steps, and `guided` runs each one."""

from collections.abc import AsyncIterator

from movie_agent.core.events import Event
from movie_agent.core.turn import Turn
from movie_agent.settings import Settings
from movie_agent.strategies.guided import Guided


class Plan:
    def __init__(self, executor: Guided, settings: Settings) -> None:
        self.prefix, self._executor, self._settings = executor.prefix, executor, settings

    def run(self, turn: Turn) -> AsyncIterator[Event]:
        from movie_agent.strategies.planning import Run, run_plan  # LangGraph takes a second to import.

        run = Run(turn, self._executor, self._settings.movie_agent_planner_model)
        return run_plan(run, self._settings.movie_agent_turn_seconds)
