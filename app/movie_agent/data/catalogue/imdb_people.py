"""Gives IMDb's people the names that they have in the graph, so that those who share a name stay apart."""

from collections import Counter, defaultdict
from dataclasses import replace

from rapidfuzz import fuzz

from movie_agent.data.catalogue.imdb_files import Person, Title
from movie_agent.data.catalogue.records import Catalogue, Listing, Namesake
from movie_tools.names import key, words

Joined = list[tuple[Title, Listing]]
FULL_CAST = 6


class People:
    """Of several who share a name, the best known keeps it plain."""

    def __init__(self, joined: Joined, people: dict[str, Person], catalogue: Catalogue) -> None:
        self._people = people
        self._names: dict[str, str] = {}
        self._sharing: dict[str, list[str]] = {}
        self._jobs: set[tuple[str, str]] = set()
        for name, ids in _by_name(joined, people, catalogue).items():
            self._names[ids[0]] = name
            if len(ids) > 1:
                self._tell_apart(name, ids, catalogue)
        for title, _ in joined:
            for job, ids in _credits(title).items():
                self._jobs |= {(id, job) for id in ids if self._names[id] in catalogue.namesakes}

    def credit(self, film: Listing, title: Title | None) -> None:
        """IMDb's credits come first. Other sources' actors stay, since IMDb's files name only ten people a film."""
        credits = _credits(title) if title else {}
        known = {key(self._people[id].name): self._names[id] for ids in credits.values() for id in ids}

        def respelt(name: str, job: str) -> str:
            return known.get(key(name)) or self._likeliest(name, job, film.year)

        def named(job: str, otherwise: list[str]) -> list[str]:
            names = [self._names[id] for id in credits.get(job, [])] or [respelt(name, job) for name in otherwise]
            return list(dict.fromkeys(names))

        film.actors = list(dict.fromkeys(named("acts", []) + [respelt(name, "acts") for name in film.actors]))
        film.full_cast = film.full_cast or len(credits.get("acts", [])) >= FULL_CAST
        film.directors = named("directs", film.directors)
        film.writers = named("writes", film.writers)
        film.composers = named("composes", film.composers)

        cast = title.cast if title else {}
        parts = [(character, self._names[id]) for id, characters in cast.items() for character in characters]
        playing = {actor for _, actor in parts}
        others = [(character, respelt(actor, "acts")) for character, actor in film.characters]
        film.characters = list(dict.fromkeys(parts + [part for part in others if part[1] not in playing]))
        nominations = film.nominations or []
        for place, nomination in enumerate(nominations):
            job = "acts" if "Act" in nomination.category else ""
            nominations[place] = replace(nomination, nominees=tuple(respelt(name, job) for name in nomination.nominees))

    def _tell_apart(self, name: str, ids: list[str], catalogue: Catalogue) -> None:
        self._sharing[name] = ids
        births = [self._people[id].born for id in ids]
        for id, born in zip(ids, births, strict=True):
            note = f"born {born}" if born and births.count(born) == 1 else id
            self._names.setdefault(id, f"{name} ({note})")
            catalogue.namesakes[self._names[id]] = Namesake(name, note)

    def _likeliest(self, name: str, job: str, year: int | None) -> str:
        """For a credit that only another source gives: the best known of that name who does the job and was born."""
        for id in self._sharing.get(name, []):
            if (id, job) in self._jobs and (self._people[id].born or 0) <= (year or 9999):
                return self._names[id]
        return name


def _credits(title: Title) -> dict[str, list[str]]:
    return {"acts": list(title.cast), "directs": title.directors, "writes": title.writers, "composes": title.composers}


def _by_name(joined: Joined, people: dict[str, Person], catalogue: Catalogue) -> dict[str, list[str]]:
    """Their ids, the best known first, under the spelling that the catalogue has already."""
    ours = {key(name): name for film in catalogue.films for name in film.people}
    votes, spelt = Counter[str](), dict[str, str]()
    for title, film in joined:
        listed = film.people
        for id in title.people:
            votes[id] += title.votes
            if id not in spelt and key(people[id].name) not in ours:
                for other in listed:
                    if _nearly_same(other, people[id].name):
                        spelt[id] = other
    by_name = defaultdict(list)
    for id in sorted(votes, key=lambda id: (-votes[id], id)):
        name = people[id].name
        by_name[spelt.get(id) or ours.setdefault(key(name) or name, name)].append(id)
    return by_name


def _nearly_same(one: str, other: str) -> bool:
    return fuzz.token_sort_ratio(" ".join(words(one)), " ".join(words(other))) >= 88
