"""The conditions that a message puts on a list of films."""

import re
from itertools import pairwise

from movie_agent.films.intents.said import Said
from movie_agent.films.reader.labels import CONDITIONS, ON_A_PERSON, SELECTING_BY_A_FILM
from movie_agent.reading.binding import Bound, Values, merged
from movie_tools.linking.lookup import Name

PART_OF_A_SERIES = re.compile(r"^The |:.*| and the .*|(?: Part)? (?:\d|[IV]+)$")
PHRASES = ("description", "topic", "mood")
"""Several spans of these are one value."""
BY_A_FILMS_YEAR: dict[str, tuple[list[str], Values]] = {
    "after": (["year_from"], {"sort": "oldest"}),
    "before": (["year_to"], {"sort": "newest"}),
    "year_of": (["year_from", "year_to"], {}),
}


def conditions(said: Said) -> Values:
    # A denial reaches to the end of a mood's words, so the denied ones come last.
    given = sorted(said.of(*CONDITIONS), key=lambda each: each.span.label == "not_mood")
    values = merged(each.values for each in given)
    for name in PHRASES:
        if phrases := [each.values[name] for each in given if name in each.values]:
            values[name] = " ".join(phrases)[: 2000 if name == "description" else 100]
    if _are_alternatives(said, said.of("genre")):
        values["any_genres"] = values.pop("genres", [])
    if _are_alternatives(said, said.of("actor", "director", "person")):
        values["any_people"] = values.pop("actors", []) + values.pop("directors", [])
    periods = sorted((v["year_from"], v["year_to"]) for each in said.of("year") if len(v := each.values) == 2)
    if len(periods) > 1:
        values |= _any_of(periods)
    for label, same in (("cast_of", "actors"), ("director_of", "directors")):
        if films := said.films(label):
            values |= {"movie": films[0], "same": same}
    if films := said.films("sequel_of"):
        values |= _next_in_its_series(films[0], said)
    for each in said.of(*BY_A_FILMS_YEAR):
        if film := _dated(each, said):
            ends, order = BY_A_FILMS_YEAR[each.span.label]
            values = order | values | dict.fromkeys(ends, film.year)
            values["without"] = [*values.get("without", []), film.id]
    if films := said.films("their_like"):
        values["their_movies"] = films
    # Words that stand for the same field as later ones are overruled, and the user is told.
    for first, second in pairwise(said.of("language", "country")):
        if first.values.keys() == second.values.keys() and first.values != second.values:
            said.leave_out(first)
    return values


def unbound(said: Said) -> list[Bound]:
    labels = (*CONDITIONS, *ON_A_PERSON, "other", *SELECTING_BY_A_FILM, "their_like", "skip")
    undated = [each for each in said.of(*BY_A_FILMS_YEAR) if each.values and not _dated(each, said)]
    return [each for each in said.of(*labels) if not each.values] + undated


def _dated(film: Bound, said: Said) -> Name | None:
    names = [name for title in film.values.get("films", []) for name in said.turn.context.known.get(title, [])]
    return next((name for name in names if name.year), None)


def _next_in_its_series(title: str, said: Said) -> Values:
    """The later films whose titles begin as this one's does."""
    film = said.turn.context.known.get(title, [Name(title)])[0]
    values: Values = {"series": PART_OF_A_SERIES.sub("", film.name)[:100], "sort": "oldest"}
    return values | {"year_from": film.year, "without": [film.id]} if film.id else values


def _are_alternatives(said: Said, bound: list[Bound]) -> bool:
    return len(bound) > 1 and any(
        bound[0].span.start < word.span.start < bound[-1].span.start for word in said.of("or")
    )


def _any_of(periods: list[tuple[int, int]]) -> Values:
    """ "The 70s or the 90s" is 1970 to 1999, but for the widest gap between them."""
    values = {"year_from": periods[0][0], "year_to": max(last for _, last in periods)}
    first, last = max(((a[1] + 1, b[0] - 1) for a, b in pairwise(periods)), key=lambda gap: gap[1] - gap[0])
    return values | {"not_year_from": first, "not_year_to": last} if first <= last else values
