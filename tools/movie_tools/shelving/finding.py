"""Which of a title's namesakes a user means, when they speak of their own shelf."""

from collections.abc import Callable

from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_WRITING, candidates, choose
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import read_entries


async def namesakes(context: Context, title: str) -> list[Entry]:
    """The user's entry, perhaps empty, for each film of this title, the best known first."""
    names = await candidates(context, title, "film")
    held = await read_entries(context, [name.film.id for name in names])
    return [held.get(name.film.id) or Entry(movie=name.film) for name in names]


async def find_entry(context: Context, title: str, fits: Callable[[Entry], bool]) -> Entry:
    """The film of this title whose entry fits. If several do, the tool ends by asking. If none does, the likeliest."""
    entries = await namesakes(context, title)
    fitting = {entry.movie.id: entry for entry in entries if fits(entry)}
    if not fitting:
        return next((entry for entry in entries if not entry.is_empty), entries[0])
    if len(fitting) == 1:
        return next(iter(fitting.values()))
    names = [name for name in await candidates(context, title, "film") if name.id in fitting]
    return fitting[choose(title, names, FOR_WRITING).film.id]
