"""Tells whether two sources mean the same film, or the same person."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from rapidfuzz import fuzz

from movie_agent.data.catalogue.records import Listing
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import key, words

SAME_NAME = 88


def is_retitled(film: Listing, title: str, year: int) -> bool:
    """Whether this may be another wording of its title. A year later and with another number, it is the sequel."""
    same_numbers = re.findall(r"\d+", key(film.title)) == re.findall(r"\d+", key(title))
    if film.gap(year) > (1 if same_numbers else 0):
        return False
    return fuzz.token_set_ratio(" ".join(words(film.title)), " ".join(words(title))) >= 70


def has_one_of(film: Listing, people: Sequence[str]) -> bool:
    """Sources spell one person differently: "Jacob Aaron Estes", "Woo-Ping Yuen"."""
    ours, theirs = ([" ".join(words(name)) for name in names if " " in name] for names in (film.people, people))
    return any(fuzz.token_set_ratio(one, other) >= SAME_NAME for one in ours for other in theirs)


class Spellings:
    """Keeps the first spelling of each name, so that one person does not become two."""

    def __init__(self, films: Iterable[Listing]) -> None:
        self._by_key = {key(name): name for film in films for name in film.people}

    def __contains__(self, name: str) -> bool:
        return key(name) in self._by_key

    def of(self, name: str, colleagues: Sequence[str] = ()) -> str:
        """Among the people of one film, a near spelling is the same person too."""
        name = re.sub(r' "[^"]+"', "", name)
        if name in self:
            return self._by_key[key(name)]
        for colleague in colleagues:
            if fuzz.token_set_ratio(colleague, name) >= SAME_NAME:
                return colleague
        self._by_key[key(name)] = name
        return name

    def of_all(self, names: Iterable[str], colleagues: Sequence[str] = ()) -> list[str]:
        return list(dict.fromkeys(self.of(name, colleagues) for name in names))


class FilmIndex:
    """Finds a film for a source that has IMDb ids: by that id, else by title, year and people."""

    def __init__(self, films: Sequence[Listing], source_ids: Collection[str]) -> None:
        self._source_ids = source_ids
        self._by_id: dict[str, list[Listing]] = defaultdict(list)
        self._by_title: dict[str, list[Listing]] = defaultdict(list)
        self._by_person: dict[str, list[Listing]] = defaultdict(list)
        for film in films:
            for title in {key(title) for title in film.titles}:
                self._by_title[title].append(film)
            if film.imdb_id:
                self._by_id[film.imdb_id].append(film)
                continue
            for name in {key(name) for name in film.people}:
                self._by_person[name].append(film)

    def find(self, imdb_id: str, titles: Sequence[str], year: int, people: Sequence[str]) -> list[Listing]:
        """More than one only where a source lists a film twice."""
        if imdb_id in self._by_id:
            return self._by_id[imdb_id]
        names = {key(name) for name in people}

        def shared(film: Listing) -> int:
            return len(names & {key(name) for name in film.people})

        # IMDb retires ids. A film whose id the source lacks may be there under a newer one.
        renumbered = [
            film
            for film in self._by_title.get(key(titles[0]), [])
            if film.imdb_id not in self._source_ids and film.year == year
        ]
        namesakes = self.namesakes(titles, year) + renumbered
        found = [film for film in namesakes if shared(film) or has_one_of(film, people)]
        if not found:
            theirs = [film for name in sorted(names) for film in self._by_person.get(name, []) if not film.imdb_id]
            found = [film for film in theirs if shared(film) >= 2 and is_retitled(film, titles[0], year)]
        return [max(found, key=lambda film: (shared(film), -film.gap(year)))] if found else []

    def namesakes(self, titles: Sequence[str], year: int) -> list[Listing]:
        """The films of about that year that have one of these titles, and no IMDb id yet."""
        films = {film.id: film for title in titles for film in self._by_title.get(key(title), [])}
        return [film for film in films.values() if not film.imdb_id and film.gap(year) <= YEARS_APART]
