"""Reads a mood from the user's own words. moods.toml says what each one means."""

import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from movie_tools.conditions import Condition, condition
from movie_tools.context import Context, Vectors
from movie_tools.names import commonness, respelt, words
from movie_tools.ranking.stories import encoded, find_stories, telling_words

DENIALS = {"not", "no", "nothing", "less", "without", "never", "too", "isnt", "dont", "doesnt", "wont"}
NEW_CLAUSE = {"and", "but", "yet"}
LONGEST_CUE = 5
FILLER = 5.4
"""Words as common as "something" and "really" name no mood."""
SYNONYM = 0.6
"""The cosine from which words are taken to mean the same as a cue."""
SHARED_BY_ALL = 0.6
"""How much of the average mood is taken off each, or the films with the most adjectives would suit every one."""
TONES = {"Horror", "Comedy", "Children"}
ANY_FILM = {"start": "all", "conditions": [], "is_narrowed": False}


@dataclass(frozen=True)
class Mood:
    name: str
    sounds: str
    tags: str = ""
    spoilt_by: str = ""
    cues: str = ""
    needs: str = ""
    never: str = ""
    marks: str = ""
    leans: dict[str, float] = field(default_factory=dict)
    opposite: str = ""
    is_denied: bool = False

    @property
    def words(self) -> str:
        if self.is_denied and not self.cues:  # The user's own words, which may be a subject.
            return f"something without {self.name}"
        return f"nothing too {self.name}" if self.is_denied else f"something {self.name}"

    def denied(self) -> "Mood":
        leans = Counter({genre: -lean / 2 for genre, lean in self.leans.items()})
        leans.update(CUES[self.opposite].leans if self.opposite else {})
        return replace(
            self, tags="", spoilt_by=self.tags, needs="", never=self.marks, leans=dict(leans), is_denied=True
        )


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MOODS = [Mood(name, **entry) for name, entry in _TABLE.items()]
CUES = {" ".join(words(cue)): mood for mood in MOODS for cue in (mood.name, *mood.cues.split(","))}


def mood_conditions(moods: Sequence[Mood], asked_genres: Sequence[str], like_genres: Sequence[str]) -> list[Condition]:
    """A genre that was asked for spoils nothing: a light horror film is a horror comedy.

    Nor does one of a film to start from, unless it sets the tone: like Se7en but lighter is a crime comedy.
    """
    needs = [mood.needs.split() for mood in moods if mood.needs]
    wanted = {*asked_genres, *(genres[0] for genres in needs)}
    never = []
    for mood in moods:
        allowed = wanted if mood.is_denied else wanted | (set(like_genres) - TONES)
        never += [genre for genre in mood.never.split() if genre not in allowed]
    return [condition("genre", genres) for genres in needs] + [condition("genre", never, wanted=False)]


async def direction_of(context: Context, moods: Sequence[Mood]) -> Vectors | None:
    """Towards the moods that are wanted, and away from those that are denied."""
    if not moods:
        return None
    vectors = await encoded(context, [mood.sounds for mood in (*moods, *MOODS)])
    if vectors is None:
        return None
    own = vectors[: len(moods)] - SHARED_BY_ALL * vectors[len(moods) :].mean(axis=0)
    own[[mood.is_denied for mood in moods]] *= -1
    direction: Vectors = own.mean(axis=0)
    return direction


async def read_moods(context: Context, text: str) -> tuple[list[Mood], list[str]]:
    """The moods, and the words that we cannot use."""
    moods, unknown = dict[str, Mood](), []
    for clause, is_denied in _clauses(text):
        found = list(_named(clause))
        rest = " ".join(word for word in clause if commonness(word) < FILLER)
        if not found and rest:
            # What is ruled out is often a subject, and the mood nearest to "superhero" is "comic".
            first, second = (_its_own, _synonym) if is_denied else (_synonym, _its_own)
            guess = await first(context, rest) or await second(context, rest)
            found = [guess] if guess else []
            unknown += [] if guess else [f"not {rest}" if is_denied else rest]
        moods |= {mood.name: mood.denied() if is_denied else mood for mood in found}
    return list(moods.values()), unknown if moods else [text]


def _clauses(text: str) -> Iterator[tuple[list[str], bool]]:
    """Each with whether it is denied. A cue may hold a denial or an "and" of its own: "don't have to think"."""
    for part in text.split(","):
        left, clause, is_denied = [_as_a_cue(word) for word in words(part)], list[str](), False
        while left:
            size = _cue_length(left)
            if size or left[0] not in DENIALS | NEW_CLAUSE:
                clause += left[: size or 1]
            else:
                yield clause, is_denied
                clause, is_denied = [], left[0] in DENIALS
            left = left[size or 1 :]
        yield clause, is_denied


def _as_a_cue(word: str) -> str:
    return word if word in CUES else next((meant for meant in respelt(word) if meant in CUES), word)


def _cue_length(left: list[str]) -> int:
    return next((size for size in range(min(LONGEST_CUE, len(left)), 0, -1) if " ".join(left[:size]) in CUES), 0)


def _named(left: list[str]) -> Iterator[Mood]:
    while left:
        if size := _cue_length(left):
            yield CUES[" ".join(left[:size])]
        left = left[size or 1 :]


async def _synonym(context: Context, text: str) -> Mood | None:
    cues = list(CUES)
    vectors = await encoded(context, [text, *cues])
    if vectors is None:
        return None
    cosines = vectors[1:] @ vectors[0]
    return CUES[cues[cosines.argmax()]] if cosines.max() >= SYNONYM else None


async def _its_own(context: Context, text: str) -> Mood | None:
    """Words that are none of our moods count as one if some film's summary or tags have them."""
    terms = telling_words(text)
    singulars = [term.removesuffix(ending) for term in terms for ending in ("s", "es") if term.endswith(ending)]
    if await find_stories(context, terms, None, ANY_FILM):
        return Mood(f"“{text}”", sounds=f"a {text} film", tags=" ".join(terms + singulars))
    return None
