"""A film or person that some words may mean, and which of several fit best."""

from dataclasses import dataclass, replace
from typing import Literal

from movie_tools.names import article_first, commonness, words
from movie_tools.results import Film, Option

Kind = Literal["film", "person"]

# A catalogue often has the US date, a year or two after the year that people know.
YEARS_APART = 2
WELL_KNOWN = 15
EVERYDAY_WORD = 5.3
"""A Zipf frequency. Nobody goes by such a surname alone: "New", "Long"."""
OUTSHINES = 8
"""A film so many times better known rivals one whose title fits better: "The Lord of the Rings", "Oldboy"."""


@dataclass(frozen=True)
class Name:
    """A film, which has an id, or a person, with how well it matched."""

    name: str
    id: str | None = None
    year: int | None = None
    fame: float = 0
    role: Literal["actor", "director"] = "actor"
    edits: int = 0
    shortened: bool = False
    is_a_guess: bool = False
    """Whether the words fit it so loosely that nothing may be stored on it unasked."""
    other_years: tuple[int, ...] = ()
    director: str | None = None
    note: str | None = None
    """What tells it from a namesake: "by Michael Almereyda", or "born 1969"."""

    @property
    def kind(self) -> Kind:
        return "person" if self.id is None else "film"

    @property
    def film(self) -> Film:
        return Film(id=self.id or "", title=self.name, year=self.year)

    @property
    def option(self) -> Option:
        return Option(label=self.label, id=self.id, title=self.id and self.name, year=self.year)

    @property
    def byline(self) -> str:
        return f"by {self.director}" if self.director else "director unknown"

    @property
    def label(self) -> str:
        """Words that find this one again, and no other."""
        if not self.note or self.name.endswith(f"({self.note})"):
            return str(self)
        return f"{self.name} ({self.year}, {self.note})" if self.year else f"{self.name} ({self.note})"

    def __str__(self) -> str:
        return f"{self.name} ({self.year})" if self.year else self.name


def closest(text: str, names: list[Name]) -> list[Name]:
    """Those that match best, the best known first. An exact title beats one that differs in its article."""
    typed = words(article_first(text))

    def distance(name: Name) -> tuple[int, bool, bool]:
        if name.kind == "person" or name.fame > OUTSHINES * (film_fame if name.shortened else exact_fame) > 0:
            return name.edits, False, False
        return name.edits, name.shortened, words(name.name) != typed

    # A surname rivals a title only if its owner is far better known than the film.
    film_fame = max((name.fame for name in names if name.kind == "film" and not name.shortened), default=0)
    exact_fame = max((name.fame for name in names if name.kind == "film" and words(name.name) == typed), default=0)
    names = [name for name in names if name.kind == "film" or not name.shortened or name.fame >= 20 * film_fame]
    if len(typed) == 1 and commonness(typed[0]) >= EVERYDAY_WORD:
        names = [name for name in names if name.kind == "film" or not name.shortened]
    best = min(map(distance, names), default=None)
    found = {str(name) + (name.id or ""): name for name in names if distance(name) == best}
    ranked = sorted(found.values(), key=lambda name: (name.shortened and name.kind == "person", -name.fame, str(name)))
    return told_apart(ranked)


def nearest_in_year(names: list[Name], year: int) -> list[Name]:
    """Any of a film's years counts. Between equals, its first release does."""
    gaps = {
        name: (min(abs(own - year) for own in (name.year, *name.other_years)), abs(name.year - year))
        for name in names
        if name.year
    }
    return [name for name, gap in gaps.items() if gap == min(gaps.values()) and gap[0] <= YEARS_APART]


def told_apart(names: list[Name]) -> list[Name]:
    """The same names, with a note on each film whose title and year another has too."""
    noted = []
    for name in names:
        twins = [other for other in names if other.id and other.id != name.id and str(other) == str(name)]
        if not name.id or not twins:
            noted.append(name)
        elif all(twin.director != name.director for twin in twins):
            noted.append(replace(name, note=name.byline))
        else:
            noted.append(replace(name, note=f"id {name.id}"))
    return noted
