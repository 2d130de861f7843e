"""Binds titles and names to the graph's films and people, and pointers to those of the conversation."""

import re
from dataclasses import dataclass, field, replace
from itertools import permutations

from rapidfuzz.distance import OSA

from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.linking.pointers import is_both, is_it, is_pointer, is_pronoun, is_them, pointed_at
from movie_agent.films.linking.pronouns import one_meant, two_meant
from movie_agent.films.reader.labels import ON_A_PERSON, TAKING_BACK
from movie_agent.reading.reading import Reading, Span
from movie_cypher import Row
from movie_tools import Context
from movie_tools.arguments import several
from movie_tools.linking.lookup import TRAILING_YEAR, Kind, Name, candidates, closest, look_up, nearest_in_year
from movie_tools.linking.people import may_be_meant
from movie_tools.linking.series import films_titled, sequels_of
from movie_tools.linking.tables import series_called
from movie_tools.names import key, words
from movie_tools.results import Unanswered

LESS_SEEN = 5
"""Fame adds up over films, and a director makes about this many times fewer than an actor."""
DESCRIBED = re.compile(r"(?i)(?:the |that )?(?:(.+) (?:one|version|film|movie)|one (?:with|by|from|starring) (.+))")
SIBLINGS = re.compile(r"(?i) (?:brothers|bros|sisters)$")
NUMBERED = re.compile(r"(.+) ([1-9]|[IV]+)")
ALL_OF_THEM = re.compile(r"(?i)^(?:all (?:of )?(?:the )?|the )(.+?)s?$")
PADDING = re.compile(
    r"(?i)^(?:the |that )?(?:movie|film) |\W+(?:movie|film|again|too|please|one|an?|and|or)$|['’]s$"
    r"|\s+(?:films|movies|series|trilogy|saga|franchise|(?:part )?1(?: ?(?:-|&|,|and|to) ?\d)*)$"  # "Rocky 1-3".
    r"|\s*[^\w\s!?.')]+$"  # Emoji.
)


@dataclass
class Finder:
    reading: Reading
    state: FilmState
    context: Context
    found: dict[str, list[Name]]
    """The message's runs of words that are names in the graph."""
    _just_named: list[str] = field(default_factory=list)
    """What "it" means further on in the same message."""
    _all_named: list[str] = field(default_factory=list)
    """The same for "more like those"."""

    async def films(self, span: Span) -> list[str]:
        """What to call each film that the span means. A title that we lack stays as it was typed."""
        title = span.text
        if await self._describes_none(title):
            return []
        if not is_pointer(title) or self._is_written_as_a_title(span, title):
            self._just_named = [await self._titled(title)]
            self._all_named += self._just_named
        elif title.isdigit() and len(self._just_named) == 1 and (part := NUMBERED.fullmatch(self._just_named[0])):
            self._just_named = [await self._titled(f"{part[1]} {title}")]  # "Rocky 3 and 4".
        elif self._just_named and is_it(title):
            pass
        elif span.label == "like" and len(self._all_named) > 1 and is_them(title):
            self._just_named = self._all_named
        elif self.state.pair and (is_both(title) or (is_them(title) and not self.state.offered)):
            self._just_named = [self._known(name) for name in self.state.pair]
        elif pointed := self._taken_back(span) or pointed_at(title, self.state.current, self.state.offered):
            self._just_named = [self._known(name) for name in pointed]
        elif self._is_also_a_title(title):
            self._just_named = [await self._titled(title)]
        else:
            return []
        return self._just_named

    async def _describes_none(self, text: str) -> bool:
        """Whether it is no title, but words such as "the prison one" that fit none of the offered films, or several."""
        is_a_description = self.state.offered and text.endswith(" one") and not is_pointer(text)
        return bool(is_a_description) and not (await self._described(text) or await self._is_held(text))

    def _taken_back(self, span: Span) -> list[Name]:
        """ "Seen the first two" brings a new list, but "oh, not the second" is still of the old one."""
        written = [title for action in self.state.written for title in several(action.args.get("movie", []))]
        before = self.state.offered_before
        pointed = pointed_at(span.text, None, before)
        is_of_the_write = span.label in (*TAKING_BACK, "mention") and all(str(film) in written for film in pointed)
        corrects_it = self.reading.intent == "correct" and any(str(film) in written for film in before)
        return pointed if is_of_the_write or corrects_it else []

    def _is_also_a_title(self, pointer: str) -> bool:
        """ "Seven" and "the others" are films. "The third one" is not, though it has the key of "31"."""
        said = words(pointer)
        names = [] if is_pronoun(pointer) or is_it(pointer) else self.names(pointer, "film")
        return any(len(said) == 1 or words(name.name) == said for name in names)

    async def _titled(self, title: str) -> str:
        if not self.names(title, "film"):
            if described := await self._described(title):
                return self._known(described)
            bare = ALL_OF_THEM.sub(r"\1", PADDING.sub("", title))
            if self.names(bare, "film") or (
                bare != title and await self._is_held(bare) and not await self._is_held(title)
            ):
                title = bare
        # "Not Shrek" means the Shrek that was offered, whatever its namesakes.
        spoken_of = [] if self.state.options else [*self.state.offered, self.state.current]
        offered = {name.id for name in spoken_of if name}
        names = await self._with_its_series(title) or self._of_its_year(title) or await self._numbered(title)
        if len(among := [name for name in names if name.id in offered]) == 1:
            return self._known(among[0])
        if names:
            self.context.known[title] = names
        return title

    async def _with_its_series(self, title: str) -> list[Name]:
        """A series stands for its best-known film. "Oceans" is then hardly the documentary."""
        named, series = self.names(title, "film"), series_called(title)
        films = await films_titled(self.context, series.films) if series else []
        if not films or {film.id for film in films} & {name.id for name in named}:
            return named
        best_known = replace(max(films, key=lambda film: film.fame), shortened=True, is_a_guess=True)
        return closest(title, [*named, best_known])

    async def _numbered(self, title: str) -> list[Name]:
        """People number a sequel that has a name: "Avatar 2"."""
        part = NUMBERED.fullmatch(title)
        if not part or not part[2].isdigit() or await self._is_held(title):
            return []
        place = int(part[2])
        if series := series_called(part[1]):
            listed = await films_titled(self.context, series.films[place - 1 : place])
            return [replace(film, is_a_guess=True) for film in listed]
        if not (first := self.names(part[1], "film")):
            return []
        ids = [first[0].id, *await sequels_of(self.context, first[0].film)]
        films = [row["film"] for row in await self.context.run("films/by_id", ids=ids[place - 1 : place])]
        return [Name(film["title"], film["id"], film["year"], is_a_guess=True) for film in films]

    async def _is_held(self, title: str) -> bool:
        try:
            return bool(await candidates(self.context, title, "film"))
        except Unanswered:
            return False

    async def person(self, span: Span) -> Name | None:
        """Somebody we lack keeps the name as it was typed. None if "he" has nobody to stand for."""
        if is_pronoun(span.text):
            earlier = [each for each in self.reading.of(*ON_A_PERSON) if each.start < span.start]
            named = [each for each in earlier if not is_pronoun(each.text)]
            return await (self.person(named[-1]) if named else one_meant(span.text, self.state, self.context))
        text = PADDING.sub("", span.text)
        try:
            names = self.names(text, "person") or await self._bare_surname(text)
            names = names or await candidates(self.context, text, "person")
        except Unanswered:
            if not (names := await self._by_surname(text)):
                return Name(text)
        if span.label in ("director", "like_person") and names[0].shortened:  # "Lynch" is then David, not Jane.
            names = [
                name for name in names if name.role == "director" and LESS_SEEN * name.fame >= names[0].fame
            ] or names
        self.context.known[text] = names
        return names[0] if len(names) == 1 else Name(text, role=names[0].role, is_a_guess=names[0].is_a_guess)

    async def pair(self, span: Span) -> list[Name]:
        is_named_here = any(not is_pronoun(each.text) for each in self.reading.of(*ON_A_PERSON))
        return [] if is_named_here else await two_meant(span.text, self.state, self.context)

    def names(self, text: str, kind: Kind) -> list[Name]:
        return closest(text, [name for name in self.found.get(text, []) if name.kind == kind])

    def _of_its_year(self, title: str) -> list[Name]:
        """ "Heat (1995)", which needs no further query."""
        if not (dated := TRAILING_YEAR.fullmatch(title)):
            return []
        films = [name for name in self.found.get(dated[1], []) if name.kind == "film" and not name.shortened]
        return closest(dated[1], nearest_in_year(films, int(dated[2])))

    def _is_written_as_a_title(self, span: Span, title: str) -> bool:
        """Such as "It", with its capital, in the middle of a sentence."""
        before = self.reading.text[: max(span.start, 0)].rstrip()
        has_a_capital = title[0].isupper() and bool(before) and before[-1] not in ".!?" and not before.isupper()
        has_a_year = bool(re.fullmatch(r"\D+\W(19|20)\d\d\)?", title)) and not title.lower().startswith("the ")
        return (has_a_capital and bool(self.names(title, "film"))) or (has_a_year and not self.state.options)

    async def _described(self, text: str) -> Name | None:
        """The one offered film that fits: "the Spielberg one"."""
        match = DESCRIBED.fullmatch(text)
        fitting = await self.offered_with(match[1] or match[2]) if match else []
        return fitting[0] if len(fitting) == 1 else None

    async def offered_with(self, text: str) -> list[Name]:
        """The offered films that have these words in their title, credits or genres, or failing that in their pitch."""
        rows = await self.context.run("films/by_id", ids=[name.id for name in self.state.offered if name.id])
        films, said = [row["film"] for row in rows], set(words(text))
        credited = [film["id"] for film in films if said <= set(words(_credits(film)))]
        pitched = [film["id"] for film in films if said <= set(words(film["note_pitch"] or ""))]
        return [name for name in self.state.offered if name.id in (credited or pitched)]

    async def made_with(self, title: str, people: set[str]) -> str:
        """Of several films of this title, the only one that credits one of these people: "Kubrick's Lolita"."""
        namesakes = {name.id: name for name in self.context.known.get(title, [])}
        if len(namesakes) < 2:
            return title
        films = [row["film"] for row in await self.context.run("films/by_id", ids=list(namesakes))]
        theirs = [film["id"] for film in films if people.intersection(film["actors"] + film["directors"])]
        return self._known(namesakes[theirs[0]]) if len(theirs) == 1 else title

    async def _bare_surname(self, text: str) -> list[Name]:
        """Typed with no apostrophe: "kubricks first film". Or of siblings: "the Coens", "the Coen brothers"."""
        bare = SIBLINGS.sub("", text).removesuffix("s")
        if bare == text:
            return []
        bearers = closest(bare, [name for name in (await look_up(self.context, [bare]))[bare] if not name.id])
        # Siblings who work together are about as well known as each other, and either stands for both.
        siblings = [one for one, other in permutations(bearers, 2) if _are_a_team(one, other)]
        return siblings[:1] or bearers

    async def _by_surname(self, text: str) -> list[Name]:
        """A first name that is cut short, or misspelt as another real name, such as "Steven" for "Stephen"."""
        *given, surname = text.split() or [""]
        found = (await look_up(self.context, [surname]))[surname] if given else []
        people = sorted((name for name in found if not name.id), key=lambda name: -name.fame)
        misspelt = [
            name for name in people if OSA.distance(key(text), key(name.name)) <= 2 and may_be_meant(text, name)
        ]
        start = key(" ".join(given))
        cut_short = [name for name in people if len(start) > 2 and key(name.name).startswith(start)]
        return [replace(name, is_a_guess=True) for name in (misspelt or cut_short)[:1]]

    def _known(self, name: Name) -> str:
        self.context.known[str(name)] = [name]
        return str(name)


def _credits(film: Row) -> str:
    return " ".join([film["title"], *film["actors"], *film["directors"], *film["genres"]])


def _are_a_team(one: Name, other: Name) -> bool:
    return one.role == other.role and other.fame <= one.fame <= 1.5 * other.fame
