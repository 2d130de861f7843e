"""Makes one person of "Park Chan-wook" and "Chan-wook Park", whom the sources list in either order."""

from collections import Counter
from dataclasses import replace

from movie_agent.data.catalogue.records import Listing
from movie_tools.linking.people import other_orders
from movie_tools.names import RARE, commonness, key, words


def unify_name_orders(films: list[Listing]) -> None:
    usual = _usual_names(Counter(name for film in films for name in film.people))

    def respelt(names: list[str]) -> list[str]:
        return list(dict.fromkeys(usual.get(name, name) for name in names))

    for film in films:
        film.actors, film.directors = respelt(film.actors), respelt(film.directors)
        film.writers, film.composers = respelt(film.writers), respelt(film.composers)
        film.characters = [(character, usual.get(actor, actor)) for character, actor in film.characters]
        if film.nominations:
            film.nominations = [replace(each, nominees=tuple(respelt([*each.nominees]))) for each in film.nominations]


def _usual_names(credits: Counter[str]) -> dict[str, str]:
    """For each name that is another in a different order, the one with more credits."""
    usual: dict[str, str] = {}
    by_key: dict[str, str] = {}
    for name, _ in credits.most_common():
        if _could_be_two_people(name):
            continue
        if same := [by_key[key(other)] for other in other_orders(name) if key(other) in by_key]:
            usual[name] = same[0]
        else:
            by_key.setdefault(key(name), name)
    return usual


def _could_be_two_people(name: str) -> bool:
    """Keith David is not David Keith."""
    return len(words(name)) < 3 and all(commonness(word) >= RARE for word in words(name))
