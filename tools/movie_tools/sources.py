"""The facts that only some sources bring, and what to do with a condition on one that is not loaded."""

from dataclasses import dataclass
from typing import TypeVar

from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.results import Result, Unanswered, listing, sentences

AnyFilters = TypeVar("AnyFilters", bound=Filters)


@dataclass(frozen=True)
class Fact:
    name: str
    plural: str
    fields: tuple[str, ...]
    """The conditions that need it."""
    sources: tuple[str, ...]
    remedy: str
    partly_from: str | None = None
    """A source that has it for a few films."""

    def is_usable(self, context: Context) -> bool:
        return self.is_loaded(context) or self.partly_from in context.holdings.sources

    def is_loaded(self, context: Context) -> bool:
        holdings = context.holdings
        loaded = dict.fromkeys(holdings.sources, True) | {"library": holdings.has_library, "plots": holdings.has_plots}
        return any(loaded.get(source) for source in self.sources)

    @property
    def lack(self) -> str:
        return f"I have no {self.plural}"


IMDB = "Run `movie-agent update --imdb` to get them."
WIKIDATA = "Run `movie-agent update --wikidata` to get them."
ADD_LIBRARY = "Run `movie-agent library add` to connect a library."
DEFAULT = "They come with the default catalogue, which `movie-agent load --replace` loads in place of this one."
LENGTH = Fact("length", "film lengths", ("min_minutes", "max_minutes"), ("imdb", "wikidata", "library"), WIKIDATA)
AGE_RATING = Fact("age rating", "age ratings", ("certificates",), ("wikidata", "library"), WIKIDATA)
LANGUAGE = Fact("language", "film languages", ("language", "not_language"), ("wikidata",), WIKIDATA)
COUNTRY = Fact("country", "countries of origin", ("country",), ("wikidata",), WIKIDATA)
SERIES = Fact("series", "names of series", (), ("wikidata",), WIKIDATA)
WRITERS = Fact("writers", "writing credits", ("writers",), ("imdb",), IMDB, partly_from="oscars")
COMPOSERS = Fact("composers", "music credits", ("composers",), ("imdb",), IMDB, partly_from="oscars")
CHARACTERS = Fact("characters", "character names", ("character",), ("imdb",), IMDB, partly_from="oscars")
OSCARS = Fact("Oscars", "Oscar records", ("award", "award_category"), ("oscars",), DEFAULT)
LIBRARY = Fact("library", "records of what you own", ("owned",), ("library",), ADD_LIBRARY)
PLOTS = Fact("plot summary", "plot summaries", (), ("plots",), DEFAULT)

PATCHY = {
    LENGTH: "minutes",
    AGE_RATING: "certificate",
    LANGUAGE: "languages",
    COUNTRY: "countries",
    WRITERS: "writerNames",
    COMPOSERS: "composerNames",
    CHARACTERS: "characterNames",
}
"""Those that many films lack even when the source is loaded, each with its name in schema/tally.cypher."""


def patchy_facts(filters: Filters) -> list[Fact]:
    return [fact for fact in PATCHY if filters.sets(*fact.fields)]


def applicable(filters: AnyFilters, context: Context, asks_more: bool) -> tuple[AnyFilters, str]:
    """The request without the conditions that no loaded source can test, and the sentences that say so.

    If that leaves nothing, and the tool was asked nothing more, the tool ends with those sentences.
    """
    needed = [fact for fact in (*PATCHY, OSCARS, LIBRARY) if filters.sets(*fact.fields)]
    missing = [fact for fact in needed if not fact.is_usable(context)]
    if not missing:
        return filters, ""
    fields = [field for fact in missing for field in fact.fields]
    rest = filters.dropping(*fields)
    if AGE_RATING in missing and set(filters.certificates) <= {"G", "PG"} and "Children" not in rest.genres:
        rest.genres = ["Children", *rest.genres]  # Whoever asks for those is probably choosing for a child.

    lack = f"I have no {listing([fact.plural for fact in missing], 'or')}"
    remedy = sentences(*dict.fromkeys(fact.remedy for fact in missing))
    if not (asks_more or rest.conditions()):
        answer = f"{lack}, so I can't look for {filters.describe()}. {remedy}"
        raise Unanswered(Result(status="unsupported", answer=answer))
    left_out = [f"“{text}”" for names, text in filters.conditions().items() if names[0] in fields]
    return rest, sentences(f"{lack}, so I could not apply {listing(left_out, 'or')}.", remedy)
