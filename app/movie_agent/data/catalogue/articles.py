"""Reads Wikipedia's articles, and what can be told from their text."""

import calendar
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated
from urllib.parse import quote, unquote

from pydantic import AfterValidator, BaseModel, TypeAdapter, ValidationError

from movie_agent.data.catalogue.countries import countries_in
from movie_agent.data.catalogue.folders import File
from movie_agent.data.catalogue.genres import genres_among
from movie_agent.data.catalogue.matching import Spellings
from movie_agent.data.table import tidy
from movie_cypher import Failure
from movie_tools.genres import GENRES
from movie_tools.names import commonness, key, words

OUR_GENRES = {genre: genre for genre in GENRES} | {
    "Animated": "Animation",
    "Family": "Children",
    "Noir": "Film-Noir",
    "Science Fiction": "Sci-Fi",
    "Suspense": "Thriller",
}
WORD = r"(?:[A-Z]\.|Jr\.|[A-ZÀ-ÞĀ-Ž][\w'’-]+)"
NAME = rf"{WORD}(?: ?(?:(?:de|del|van|von|der|la|le|di|da|du) )*{WORD}){{0,3}}"
# What comes before a trade describes the person: "directed by South Korean film director Kim Jee-woon".
TRADE = r"(?:[A-Z][\w-]+ ){1,3}(?:film |music video )?(?:director|filmmaker|actor|actress|artist|writer|animator) "
DIRECTED_BY = re.compile(
    rf"\bdirected(?:,? (?:and )?(?:co-)?(?:written|produced|edited))*,? by (?:{TRADE})?(?:[a-z-]+ )*?"
    rf"({NAME})(?: and ({NAME})(?=[,.]))?"
)
# A name can run on from a nationality, or into the next sentence: "Swedish-Italian Erik Gandini", "Louis C.K. It".
AROUND_A_NAME = re.compile(
    r"^\w+(?:ish|an|ese)-\w+(?:ish|an|ese) (?=\S+ )|(?<=\.) (?:It|The|Based|Adapted|Set|Starring)$"
)
YEARS_LATE = 3
MONTHS = list(calendar.month_name)
WAS_RELEASED = re.compile(rf"\bwas (?:\w+ )?released[^.]*? on ({'|'.join(MONTHS[1:])}) \d\d?, (\d{{4}})")
SCRAPS = {"the", "voices", "voice", "cast", "director", "narrator", "narrated", "various", "himself", "herself"}
Name = Annotated[str, AfterValidator(tidy)]


class Article(BaseModel):
    title: Name
    year: int
    cast: list[Name] = []
    genres: list[Name] = []
    href: str | None = None
    extract: str | None = None
    thumbnail: str | None = None

    @cached_property
    def text(self) -> str:
        """The cast and the extract, for finding whole names in."""
        return f" {' '.join(words(' '.join([*self.cast, self.summary or ''])))} "

    @cached_property
    def summary(self) -> str | None:
        """The extract, if it is about this film. Some links lead to the novel, the series or another film."""
        opening = (self.extract or "")[: 170 + len(self.title)]
        years = [int(year) for year in re.findall(r"\b(?:19|20)\d\d\b", opening)]
        is_film = re.search(
            r"\b(?:is|was) an? (?:(?!novel|series|franchise).)*?\b(?:film|documentary|comedy)\b", opening
        )
        # A film can reach America years late. Then an actor must show that the text is not about its original.
        names_an_actor = any(" " in name and name in (self.extract or "") for name in self.cast)
        first = self.year - (YEARS_LATE if names_an_actor and opening.startswith(f"{self.title} ") else 1)
        return self.extract if self.href and is_film and any(first <= year <= self.year + 1 for year in years) else None

    @property
    def film_id(self) -> str:
        return f"wiki:{'-'.join(words(self.title))}-{self.year}"

    @property
    def link(self) -> str | None:
        page = quote(unquote(self.href or ""), safe="_:,/")
        return f"https://en.wikipedia.org/wiki/{page}" if self.summary else None

    @property
    def upcoming(self) -> bool:
        return "upcoming" in (self.extract or "")[:200]

    @property
    def our_genres(self) -> list[str]:
        return list(dict.fromkeys(OUR_GENRES[genre] for genre in self.genres if genre in OUR_GENRES))

    @property
    def described_genres(self) -> list[str]:
        """Those that its opening calls it by. The files' own were guessed, and find War in "Stewart"."""
        listed = [genre for genre in self.our_genres if genre != "War" or not self.summary or " war " in self.text]
        called = re.search(r"\b(?:is|was) an? (\d{4} .{0,80}?\bfilm)\b", (self.summary or "")[:300])
        stated = genres_among([called[1]] if called else [])
        is_for_children = "Children" in listed and "Children" not in stated  # An opening seldom says so.
        return stated + ["Children"] * is_for_children if stated else listed

    @property
    def first_year(self) -> int | None:
        """The files list a film under the year of its American release. Its text begins with the first."""
        stated = re.search(r"\b(?:is|was) an? ((?:19|20)\d\d)\b", (self.summary or "")[: 170 + len(self.title)])
        return int(stated[1]) if stated else None

    @property
    def countries(self) -> list[str]:
        """Those that its opening calls it by: "is a 2016 British-French drama"."""
        called = re.search(r"\b(?:is|was) an? \d{4} ((?:[A-Z][\w-]+[ ,–/]+|and )+)", (self.summary or "")[:250])
        return countries_in(called[1]) if called else []

    @property
    def month(self) -> int:
        """That of its release in the listed year, or 0."""
        releases = WAS_RELEASED.findall(self.summary or "")
        return min((MONTHS.index(month) for month, year in releases if int(year) == self.year), default=0)

    @property
    def directors(self) -> list[str]:
        match = DIRECTED_BY.search(self.summary or "")
        names = [AROUND_A_NAME.sub("", name) for name in match.groups() if name and " " in name] if match else []
        return [name for name in names if not name.endswith(" University")]  # Its students did.

    def names(self, people: Iterable[str]) -> int:
        """How many of these it mentions."""
        return sum(f" {' '.join(words(name))} " in self.text for name in people)

    def actors(self, spellings: Spellings) -> list[str]:
        """Casts hold scraps such as "Voices of" and "writer)" beside real one-word names."""
        return [name for name in self.cast if self._is_a_person(name, name in spellings)]

    def _is_a_person(self, name: str, known: bool) -> bool:
        if " " not in name:
            stage_name = name in (self.summary or "") and commonness(key(name)) < 3
            return bool(re.fullmatch(WORD, name)) and (known or stage_name)
        plain = re.sub(r' "[^"]+"', "", name).replace(", Jr.", " Jr.")
        return known or (bool(re.fullmatch(NAME, plain)) and not SCRAPS & set(words(plain)))


def read_articles(file: File) -> list[Article]:
    try:
        articles = TypeAdapter(list[Article]).validate_json(file.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Failure("bad_file", f"{file} is not UTF-8 text. Save it as UTF-8.") from error
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f", {part}" if isinstance(part, str) else f", film {part + 1}" for part in problem["loc"])
        raise Failure("bad_file", f"{file}{place}: {problem['msg']}. Download it again.") from None
    return [article for article in articles if article.title]
