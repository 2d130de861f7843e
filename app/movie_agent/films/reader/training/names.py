"""The names and stories of a data folder, as values for the examples and as the marks that the graph would give."""

import random
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.sources import read_catalogue
from movie_agent.films.linking.linker import LinkedText
from movie_agent.films.linking.spotting import Spotted
from movie_agent.reading.features import runs
from movie_tools.linking.lookup import Name
from movie_tools.names import key

STORY = re.compile(r"(?:follows|tells the story of|is about|centers on|revolves around|In the film,) ([^.]{25,170})")


class Names:
    def __init__(self, folders: Sequence[Path]) -> None:
        catalogue = read_catalogue(folders)
        properties = Properties(catalogue)
        self._films, self._people, by_key = list[Name](), list[Name](), defaultdict(list)
        for row in [*properties.films(), *properties.people()]:
            is_film = "shownTitle" in row
            name = Name(
                row.get("shownTitle") or row["name"], "" if is_film else None, row.get("releaseYear"), row["fame"]
            )
            (self._films if is_film else self._people).append(name)
            full, _, short = row["nameKeys"].partition("|")
            for spelling in (*full.split(), *short.split()):
                by_key[spelling].append(replace(name, shortened=spelling not in full.split()))
        self._by_key, self._keys = dict(by_key), sorted(by_key)
        # People ask more about the well known, but not only about them.
        self._film_weights = list(accumulate((1 + film.fame) ** 0.6 for film in self._films))
        self._person_weights = list(accumulate((1 + person.fame) ** 0.6 for person in self._people))
        self.stories = [story for film in catalogue.films for story in STORY.findall(film.summary or "")]

    def film(self, chance: random.Random) -> Name:
        return chance.choices(self._films, cum_weights=self._film_weights)[0]

    def person(self, chance: random.Random) -> Name:
        return chance.choices(self._people, cum_weights=self._person_weights)[0]

    async def link(self, text: str) -> LinkedText:
        linked = LinkedText(text)
        linked.found = {run: self._by_key[key(run)] for run in linked.runs.values() if key(run) in self._by_key}
        return linked

    def spotted(self, words: list[str]) -> Spotted:
        found = {}
        for from_one_word in runs(words):
            for first, last in from_one_word:
                spelling = key(" ".join(words[first : last + 1]).replace(" 's", "'s"))
                if spelling in self._by_key:
                    found[first, last] = self._by_key[spelling]
                elif last > first and not self._begins_a_name(spelling.removesuffix("part")):
                    break
        return Spotted(words, found)

    def _begins_a_name(self, spelling: str) -> bool:
        place = bisect_left(self._keys, spelling)
        return place < len(self._keys) and self._keys[place].startswith(spelling)
