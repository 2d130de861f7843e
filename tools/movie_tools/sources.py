"""The facts that only some sources bring."""

from dataclasses import dataclass

from movie_tools.context import Context


@dataclass(frozen=True)
class Fact:
    name: str
    plural: str
    sources: tuple[str, ...]
    remedy: str
    partly_from: str | None = None
    """A source that has it for a few films."""
    is_patchy: bool = True
    """Whether many films lack it even when its source is loaded."""

    def is_usable(self, context: Context) -> bool:
        return self.is_loaded(context) or self.partly_from in context.catalogue.sources

    def is_loaded(self, context: Context) -> bool:
        catalogue = context.catalogue
        loaded = dict.fromkeys(catalogue.sources, True) | {
            "library": catalogue.has_library,
            "text": catalogue.has_plots,
        }
        return any(loaded.get(source) for source in self.sources)

    @property
    def lack(self) -> str:
        return f"I have no {self.plural}"


IMDB = "`movie-agent update --imdb` brings more such facts."
WIKIDATA = "`movie-agent update --wikidata` brings more such facts."
ADD_LIBRARY = "Whoever runs this service can connect a film library: see Settings on its page."
DEFAULT = "They come with the default catalogue, which whoever runs this service can load in place of this one."
LENGTH = Fact("length", "film lengths", ("cmu", "imdb", "wikidata", "library"), WIKIDATA)
AGE_RATING = Fact("age rating", "age ratings", ("wikidata", "library"), WIKIDATA)
LANGUAGE = Fact("language", "film languages", ("cmu", "wikidata"), WIKIDATA)
COUNTRY = Fact("country", "countries of origin", ("cmu", "wikidata"), WIKIDATA)
SERIES = Fact("series", "names of series", ("wikidata",), WIKIDATA, is_patchy=False)
WRITERS = Fact("writers", "writing credits", ("imdb",), IMDB, partly_from="oscars")
COMPOSERS = Fact("composers", "music credits", ("imdb",), IMDB, partly_from="oscars")
CHARACTERS = Fact("characters", "character names", ("imdb",), IMDB, partly_from="oscars")
OSCARS = Fact("Oscars", "Oscar records", ("oscars",), DEFAULT, is_patchy=False)
LIBRARY = Fact("library", "records of what you own", ("library",), ADD_LIBRARY, is_patchy=False)
PLOTS = Fact("plot summary", "plot summaries", ("text",), DEFAULT, is_patchy=False)


def few_parts(context: Context) -> str:
    """Why a well-known character may be missing. Empty where that is not the reason."""
    are_few = CHARACTERS.is_usable(context) and not CHARACTERS.is_loaded(context)
    return "So far I know only the parts for which an actor was nominated for an Oscar." if are_few else ""
