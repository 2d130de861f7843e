"""Finds a film by a title as people write it, and a year that may be a little off."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from movie_agent.data.catalogue.records import Listing
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import FOREIGN_ARTICLES, key, words

OWNER = re.compile(r"^[A-Z]\w+ [A-Z]\w+'s ")
SUBTITLE = re.compile(r",? or:? \(|(?:,? or)?: | [-–] |, or,? ")
FOREIGN_ARTICLE = re.compile(rf"^(?:{FOREIGN_ARTICLES})(?: |(?<='))", re.IGNORECASE)


class Titles:
    def __init__(self, films: Iterable[Listing]) -> None:
        self._whole: dict[str, list[Listing]] = defaultdict(list)
        self._shortened: dict[str, list[Listing]] = defaultdict(list)
        for film in films:
            for whole in {key(title) for title in film.titles}:
                self._whole[whole].append(film)
            for short in {short for title in film.titles for short in _shortenings(title)}:
                self._shortened[short].append(film)

    def find(self, title: str, year: int) -> Listing | None:
        """Of films that fit equally well, the first that was given."""
        return min(self._fits(title, year), key=lambda fit: fit[0], default=(0, None))[1]

    def namesakes(self, film: Listing, years_apart: int) -> list[Listing]:
        """Those that have one of this film's titles, whole, and about its year."""
        found = {id(other): other for title in film.titles for other in self._whole.get(key(title), [])}
        return [other for other in found.values() if other.year and film.gap(other.year) <= years_apart]

    def _fits(self, title: str, year: int) -> Iterator[tuple[float, Listing]]:
        """Each with its doubt. The less the titles agree, the nearer the years must be."""
        whole, shortenings = _keys(title)
        for film in self._whole.get(whole, []):
            spelt_alike = words(title) in map(words, film.titles)
            may_be_late = spelt_alike and (film.year or 0) > year  # Sources give the year in which it came to America.
            if film.gap(year) <= (YEARS_APART if may_be_late else 1):
                is_alias = (film.year != year) + (key(film.title) != whole)
                yield film.gap(year) + 0.5 * (not spelt_alike) + 0.1 * is_alias, film
        longer = self._shortened.get(whole, [])
        shorter = [film for short in shortenings for film in self._whole.get(short, [])]
        for films, years_apart in ((longer, 1), (shorter, 0)):
            for film in films:
                if film.gap(year) <= years_apart:
                    yield film.gap(year) + 1.4, film


@lru_cache(maxsize=2**15)
def _keys(title: str) -> tuple[str, list[str]]:
    """Cached, as a load looks up every title of the notes again after each source."""
    return key(title), _shortenings(title)


def _shortenings(title: str) -> list[str]:
    """The keys of what it is called for short: "Borat", "The Empire Strikes Back", "Dolce Vita", "Van Wilder"."""
    pieces = SUBTITLE.split(title)
    shorts = [FOREIGN_ARTICLE.sub("", title)]
    if " " in (without_owner := OWNER.sub("", title)):
        shorts.append(without_owner)
    if len(pieces) > 1:
        shorts += [pieces[0], f"{pieces[0]} {pieces[-1]}", " ".join(pieces[:2])]
        if " " in pieces[-1]:  # A subtitle of one word is too often another film's title.
            shorts.append(pieces[-1])
    return [key(short) for short in shorts if short != title and key(short)]
