"""A wish ranks the films that meet the conditions. It rules none out."""

from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions import AnyCondition, Avoid, Condition, Credit, OfGenre, OnList, Owned, Seen
from movie_tools.context import Context
from movie_tools.genres import genre_words
from movie_tools.linking.lookup import FOR_A_GUESS, find_film
from movie_tools.names import key
from movie_tools.part import Arguments, Part
from movie_tools.ranking.wishes import Pulls, Viewer, Wishes
from movie_tools.results import Film

THEM = "them"


class Wish(Part):
    turn: int = 0
    """When it was made. The latest count most."""
    strength: float = 1

    def arguments(self) -> Arguments:
        """Not every wish has a tool argument."""
        return {}

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        raise NotImplementedError


class OnAFilm(Wish):
    film: Film
    """Its id is empty until it is resolved."""

    async def resolved(self, context: Context) -> Self:
        if self.film.id:
            return self
        return self.model_copy(update={"film": await find_film(context, self.film.title, FOR_A_GUESS)})


class Likeness(OnAFilm):
    kind: Literal["likeness"] = "likeness"
    wanted: bool = True
    is_theirs: bool = False
    """Whether it is a second viewer's."""

    @property
    def chip(self) -> str:
        if self.is_theirs:
            return f"for someone who liked {self.film}"
        return f"{'like' if self.wanted else 'unlike'} {self.film}"

    def arguments(self) -> Arguments:
        name = "movie" if self.wanted else "unlike"
        return {"their_movies" if self.is_theirs else name: [str(self.film)]}

    def replaces(self, old: Part) -> bool:
        is_alike = isinstance(old, Likeness) and old.wanted and self.wanted and not (old.is_theirs or self.is_theirs)
        return is_alike or self.contradicts(old)

    def contradicts(self, old: Part) -> bool:
        return isinstance(old, Likeness) and (old.film, old.is_theirs) == (self.film, self.is_theirs)

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        viewer = _second_viewer(wishes) if self.is_theirs else wishes.viewers[0]
        _add(viewer.films, self.film.id, pull if self.wanted else -pull)


class Proposal(OnAFilm):
    """A film that a model has named."""

    kind: Literal["proposal"] = "proposal"

    @property
    def chip(self) -> str:
        return ""

    def arguments(self) -> Arguments:
        return {"proposed": [str(self.film)]}

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        wishes.proposed.append(self.film.id)


class Words(Wish):
    kind: Literal["words"] = "words"
    text: str
    of: Literal["mood", "topic", "description"]

    @property
    def chip(self) -> str:
        return f"“{self.text}”" if len(self.text) <= 60 else f"“{self.text[:59]}…”"

    def arguments(self) -> Arguments:
        return {self.of: self.text}

    def replaces(self, old: Part) -> bool:
        """A film has one mood, but any number of subjects."""
        return self.contradicts(old) or (isinstance(old, Words) and old.of == self.of == "mood")

    def contradicts(self, old: Part) -> bool:
        return isinstance(old, Avoid) and key(old.text) == key(self.text)

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        _add(wishes.texts if self.of == "description" else wishes.words, self.text, pull)


class Message(Wish):
    """All that the user wrote, less its names and what it denies."""

    kind: Literal["message"] = "message"
    text: str
    is_a_gloss: bool = False
    """Whether it only says the conditions in the user's own words, so that it goes when one of them does."""

    @property
    def chip(self) -> str:
        return ""

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        _add(wishes.texts, self.text, pull)


class Admired(Wish):
    """A person who is named as an example."""

    kind: Literal["admired"] = "admired"
    name: str

    @property
    def chip(self) -> str:
        return f"in the vein of {self.name}"

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        _add(wishes.people, self.name, pull)


class LikeAShow(Wish):
    """A series, game or book that is named as an example."""

    kind: Literal["show"] = "show"
    title: str
    about: str
    kin: tuple[str, ...]
    """The ids of films that are like it, the nearest first."""

    @property
    def chip(self) -> str:
        return f"like {self.title}"

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        _add(wishes.texts, self.about, pull)
        for place, id in enumerate(self.kin):
            wishes.kin[id] = wishes.kin.get(id, 0) + pull / (1 + place / len(self.kin))


class TheirGenre(Wish):
    kind: Literal["their genre"] = "their genre"
    genre: str

    @property
    def chip(self) -> str:
        return f"for someone who likes {genre_words(self.genre)}"

    def arguments(self) -> Arguments:
        return {"their_genres": [self.genre]}

    def contradicts(self, old: Part) -> bool:
        return OfGenre(any_of=(self.genre,)).contradicts(old)

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        _add(_second_viewer(wishes).genres, self.genre, pull)


class Preference(Wish):
    """A condition that was hedged, doubtful or half remembered, or that had to give way."""

    kind: Literal["preference"] = "preference"
    condition: AnyCondition = Field(discriminator="kind")
    is_required: bool = False
    """Whether it was firmly asked for, so that a film without it needs a strong case."""

    @property
    def chip(self) -> str:
        return f"preferably {self.condition.chip}"

    async def resolved(self, context: Context) -> Self:
        return self.model_copy(update={"condition": await self.condition.resolved(context)})

    def contradicts(self, old: Part) -> bool:
        return self.condition.contradicts(old) or self.condition == old

    def is_called(self, text: str) -> bool:
        return self.condition.is_called(text)

    async def add_to(self, wishes: Wishes, pull: float, context: Context) -> None:
        if isinstance(self.condition, OfGenre):
            for genre in self.condition.any_of:
                _add(wishes.viewers[0].genres, genre, pull)
        if pull >= HINTED_FROM and (self.is_required or not isinstance(self.condition, OfGenre)):
            wishes.hints += (await self.condition.test(context, [])).predicates


AnyWish = Likeness | Proposal | Words | Message | Admired | LikeAShow | TheirGenre | Preference
HINTED_FROM = 0.4
"""A hint has no weight, so a faint one is left out."""


def softened(part: Part) -> Part:
    """A condition as a wish, unless it is one that never softens."""
    if isinstance(part, Credit) and part.wanted and part.role in ("actor", "director"):
        return Admired(name=part.any_of[0])
    is_soft = isinstance(part, Condition) and part.may_give_way
    return Preference.model_validate({"condition": part}) if is_soft else part


def firmed(part: Part) -> Part:
    return part.condition if isinstance(part, Preference) else part


def remembered(part: Part) -> Part:
    """What people recall of a film is often partly wrong. What they know of their own shelf is not."""
    is_of_the_film = isinstance(part, Condition) and part.may_give_way and not isinstance(part, Owned | OnList | Seen)
    return Preference.model_validate({"condition": part}) if is_of_the_film else part


def _add(pulls: Pulls, name: str, pull: float) -> None:
    pulls[name] = max(pulls.get(name, 0), pull, key=abs)


def _second_viewer(wishes: Wishes) -> Viewer:
    if wishes.viewers[-1].name != THEM:
        wishes.viewers.append(Viewer(THEM))
    return wishes.viewers[-1]
