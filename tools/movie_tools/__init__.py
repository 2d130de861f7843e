"""The semantic layer: typed tools over the graph, and what it takes to write one."""

from movie_tools.context import Context
from movie_tools.linking.lookup import find_film, find_person
from movie_tools.results import Film, Person, Result
from movie_tools.tool import FilmTitle, Input, PersonName, Tool, tool
from movie_tools.toolbox import load_tools

__all__ = [
    "Context",
    "Film",
    "FilmTitle",
    "Input",
    "Person",
    "PersonName",
    "Result",
    "Tool",
    "find_film",
    "find_person",
    "load_tools",
    "tool",
]
