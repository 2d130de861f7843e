"""The open request in words, one condition at a time."""

from pydantic import ValidationError

from movie_agent.core.events import Action, Condition
from movie_tools import Tool
from movie_tools.filters import Filters
from movie_tools.results import listing

BEYOND_FILTERS = {
    "genre": "{}",
    "series": "“{}” films",
    "mood": "{}",
    "topic": "about {}",
    "their_genres": "for someone who likes {}",
    "their_movies": "for someone who liked {}",
}


def conditions_of(request: Action, tool: Tool) -> list[Condition]:
    try:
        args = tool.args_schema(**request.args)
    except ValidationError:  # A later version may take other arguments than a stored thread has.
        return []
    words = dict(args.conditions()) if isinstance(args, Filters) else {}
    if movie := request.args.get("movie"):
        tie = f"sharing {request.args['same']} with" if "same" in request.args else "like"
        words["movie", "same"] = f"{tie} {_listed(movie)}"
    for name, form in BEYOND_FILTERS.items():
        if request.args.get(name):
            words[name,] = form.format(_listed(request.args[name]))
    return [Condition(text=text, message=f"Drop “{text}”", arguments=list(fields)) for fields, text in words.items()]


def _listed(value: object) -> str:
    return listing(value) if isinstance(value, list) else str(value)
