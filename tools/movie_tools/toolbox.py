"""The built-in tools, and those in a folder of the user's own."""

import runpy
import traceback
from pathlib import Path

from movie_cypher import Failure
from movie_tools.calculator import calculator
from movie_tools.facts.compare import compare
from movie_tools.facts.connection import connection
from movie_tools.facts.information import information
from movie_tools.finding.tools import plot_search, recommender, search
from movie_tools.personal.diary import diary
from movie_tools.personal.forget import forget
from movie_tools.personal.household import household
from movie_tools.personal.mark import mark
from movie_tools.personal.memory import memory
from movie_tools.personal.ratings import ratings
from movie_tools.personal.shelf import shelf
from movie_tools.personal.stats import stats
from movie_tools.personal.taste import taste
from movie_tools.personal.undo import undo
from movie_tools.smalltalk import smalltalk
from movie_tools.tool import Tool

BUILT_IN = (
    information,
    search,
    recommender,
    plot_search,
    connection,
    compare,
    memory,
    forget,
    ratings,
    mark,
    taste,
    shelf,
    diary,
    stats,
    household,
    undo,
    calculator,
    smalltalk,
)


def load_tools(folder: Path | None = None, ours: tuple[Tool, ...] = BUILT_IN) -> dict[str, Tool]:
    """The tools by name: ours, and every one that a Python file in the folder defines."""
    tools = {tool.name: tool for tool in ours}
    if folder and not folder.is_dir():
        raise Failure("bad_tool", f"{folder} is not a folder. Correct MOVIE_AGENT_TOOLS.")
    for path in sorted(folder.glob("[!_.]*.py")) if folder else []:
        for tool in _defined_in(path):
            if problem := "has the name of another tool; rename it" if tool.name in tools else _problem(tool):
                raise Failure("bad_tool", f"{path}: {tool.name} {problem}.")
            tools[tool.name] = tool
    return tools


def _defined_in(path: Path) -> list[Tool]:
    try:
        values = runpy.run_path(str(path)).values()
    except Failure:
        raise
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise Failure("bad_tool", f"{place}: {type(error).__name__}: {error}") from error
    if tools := [value for value in values if isinstance(value, Tool) and all(value is not own for own in BUILT_IN)]:
        return tools
    raise Failure("bad_tool", f"{path} defines no tool. Use @tool, or start the file's name with an underscore.")


def _problem(tool: Tool) -> str | None:
    if not tool.description or not tool.examples:
        return "needs a docstring and at least one example"
    if any(query.writes for query in tool.queries) and not tool.writes:
        return "has a query that writes, so it needs @tool(writes=True)"
    for message, args in tool.examples.items():
        for name in args.keys() - tool.fields.keys():
            return f"has no argument {name}, which the example “{message}” uses"
    return None
