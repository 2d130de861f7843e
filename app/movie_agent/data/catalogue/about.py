"""Says what the catalogue holds, how new it is, and whom to credit."""

from datetime import date

from pydantic import BaseModel, Field

from movie_cypher import Row
from movie_tools.linking.lookup import month_and_year

IMDB_URL, WIKIDATA_URL = "https://datasets.imdbws.com", "https://query.wikidata.org/sparql"
MIN_VOTES = 2500
"""How many votes on IMDb a film needs to be added."""
MOVIELENS = "MovieLens, from GroupLens: for research and non-commercial use only."


class Source(BaseModel):
    name: str
    gives: str
    credit: str
    command: str = Field("movie-agent load", description="What brings it, or brings it up to date.")
    updated: date | None = Field(None, description="When it was loaded.")


SOURCES = [
    Source(name="movies", gives="films, casts and ratings", credit=MOVIELENS),
    Source(name="movielens", gives="years of first release, more films and tags", credit=MOVIELENS),
    Source(name="links", gives="IMDb ids", credit=MOVIELENS),
    Source(name="wikipedia", gives="summaries, fuller casts and later films", credit="Wikipedia, under CC BY-SA."),
    Source(
        name="oscars", gives="Oscars and nominations", credit="David Lu's oscar_data, under the BSD 2-Clause licence."
    ),
    Source(name="plots", gives="whole plots", credit="Wikipedia, under CC BY-SA."),
    Source(
        name="cmu",
        gives="lengths, languages, countries and kinds, to 2012",
        credit="The CMU Movie Summary Corpus, by Bamman, O'Connor and Smith, under CC BY-SA.",
    ),
    Source(
        name="notes",
        gives="what films are like, ages, cautions and kin",
        credit="Written by a language model for this project, and unchecked, apart from any that the owner added.",
    ),
    Source(
        name="imdb",
        gives="current films, lengths, characters, writers and composers",
        credit="Information courtesy of IMDb (https://www.imdb.com). Used with permission.",
        command="movie-agent update --imdb",
    ),
    Source(
        name="wikidata",
        gives="languages, countries, series, lengths and age ratings",
        credit="Wikidata, under CC0.",
        command="movie-agent update --wikidata",
    ),
]
CREDITS = {source.name: source.credit for source in SOURCES}
TERMS = {
    "imdb": "IMDb's data sets are for personal, non-commercial use, and may not be republished. A server for many "
    "people is outside those terms. Read them at https://developer.imdb.com/non-commercial-datasets/. "
    "The download is about 1.8 GB.",
    "wikidata": "Wikidata's facts are free to use, under CC0. Wikidata learns this computer's address and the "
    "catalogue's IMDb ids, and nothing about any user.",
}
"""Of the sources that an update brings."""


class About(BaseModel):
    films: int
    ends: str | None = Field(description='Such as "April 2023". Only Oscar nominees and your own films can be newer.')
    sources: list[Source] = Field(description="Those that are loaded.")
    missing: list[Source] = Field(description="Those that an update would add.")

    def lines(self) -> list[str]:
        """For a terminal."""
        ends = f", to {self.ends}" if self.ends else ""
        lines = [f"Catalogue: {self.films:,} films{ends}."]
        for source in self.sources:
            loaded = f", loaded {source.updated}" if source.updated else ""
            lines.append(f"  {source.name}{loaded}: {source.gives}. {source.credit}")
        return lines + [f"  `{source.command}` adds {source.gives}." for source in self.missing]


def describe(state: Row) -> About:
    """`state` is what `read_state` returns."""
    held = loaded_sources(state)
    sources = []
    for source in SOURCES:
        if source.name in held:
            day = state.get(f"{source.name}_on") or state.get("loaded_on")
            sources.append(source.model_copy(update={"updated": date.fromisoformat(day) if day else None}))
    return About(
        films=state.get("films", 0),
        ends=month_and_year(state.get("last_month"), state["last_year"]) if state.get("last_year") else None,
        sources=sources,
        missing=[source for source in SOURCES if source.name in TERMS and source.name not in held],
    )


def origin(state: Row) -> str:
    """Why the graph holds what it does: "default", "chosen", "starter", "adopted", or "" if it holds nothing."""
    return str(state.get("source", "")).partition(":")[0]


def loaded_sources(state: Row) -> list[str]:
    """Before schema 3 they were not recorded."""
    if "sources" in state:
        return list(state["sources"])
    known = ["movies"] if origin(state) in ("default", "chosen") else []
    return [*known, "wikipedia"] if state.get("has_plots") else known
