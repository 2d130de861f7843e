"""The films in a text that no tool wrote: a model's answer, or one in a client's history."""

import re

from movie_agent.films.binders.kinds import named
from movie_agent.reading.features import WORD, runs
from movie_tools import Context, Result
from movie_tools.linking.lookup import Name, closest, look_up, nearest_in_year

WELL_KNOWN = 10


def with_years(text: str, results: list[Result], message: str) -> str | None:
    """The model's answer with each film's year. None if it has a genre that no result has, or hides a credit."""
    films = {str(film): film for result in results for film in result.movies}.values()
    source = " ".join([message, *(result.answer for result in results)])
    if any(film.summary for film in films) or set(named("genres", text)) - set(named("genres", source)):
        return None
    for film in films:
        if str(film.year) not in text:
            alone = rf"(?<!\w){re.escape(film.title)}(?![\w:]| [A-Z\d])"
            text = re.sub(alone, str(film).replace("\\", ""), text, count=1)
    return text


async def films_in(text: str, context: Context) -> list[Name]:
    """In order. A title counts if its year follows, or if it is well known and cannot be an ordinary word."""
    words = list(WORD.finditer(text))
    spelt = [word[0] for word in words]
    places = [
        (words[first].start(), words[last].end())
        for start, word in enumerate(spelt)
        if word[0].isupper() or word[0].isdigit()
        for first, last in reversed(runs(spelt, start))
    ]
    found = await look_up(context, {text[start:end] for start, end in places})
    films, position = [], 0
    for start, end in places:
        names = closest(text[start:end], [name for name in found[text[start:end]] if name.id and not name.shortened])
        if start < position or not names:
            continue
        year = re.match(r"\W{0,3}\((\d{4})\)", text[end:])
        is_plain = names[0].fame >= WELL_KNOWN and text[start:end] == names[0].name and len(names[0].name) > 3
        if meant := nearest_in_year(names, int(year[1])) if year else names if is_plain else []:
            films.append(meant[0])
            position = end + (year.end() if year else 0)
    return list(dict.fromkeys(films))
