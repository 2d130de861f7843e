"""The films in a text that no tool wrote: a model's answer, or one in a client's history."""

import asyncio
import re

from movie_agent.films.linking.linker import link
from movie_agent.films.linking.spotting import LIKELY, Spotted
from movie_tools import Context, Result
from movie_tools.conditions.genre import genres_in
from movie_tools.linking.lookup import Name, closest, nearest_in_year


def with_years(text: str, results: list[Result], message: str) -> str | None:
    """The model's answer with each film's year. None if it has a genre that no result has, or hides a credit."""
    films = {str(film): film for result in results for film in result.movies}.values()
    source = " ".join([message, *(result.answer for result in results)])
    if any(film.summary for film in films) or set(genres_in(text)) - set(genres_in(source)):
        return None
    for film in films:
        if str(film.year) not in text:
            alone = rf"(?<!\w){re.escape(film.title)}(?![\w:]| [A-Z\d])"
            text = re.sub(alone, str(film).replace("\\", ""), text, count=1)
    return text


async def films_in(text: str, context: Context) -> list[Name]:
    """In order. Of namesakes, it is the one of the year that follows, or else the best known."""
    linked = await link(context, {}, text)
    return await asyncio.to_thread(lambda: _likely_films(linked.spotted))


def _likely_films(spotted: Spotted) -> list[Name]:
    films: list[Name] = []
    for title in spotted.titles:
        if title.sureness >= LIKELY:
            meant = nearest_in_year(title.films, title.year) if title.year else title.films
            films += closest(" ".join(spotted.words[title.first : title.last + 1]), meant)[:1]
    return list({film.id: film for film in films}.values())
