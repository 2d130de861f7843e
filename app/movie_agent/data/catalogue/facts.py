"""What Wikidata says of a film, and the file that keeps it."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ValidationError

from movie_agent.data.catalogue.countries import ENGLISH, own_languages
from movie_cypher import Failure, Row

FILE = "wikidata.jsonl"
Certificate = Literal["G", "PG", "PG-13", "R", "NC-17"]
NO_SERIES = re.compile(r"^list of|\b(studios?|animation|feature|greatest|canon)\b", re.IGNORECASE)
"""Wikidata classes some studios' output and some polls as series."""


class Facts(BaseModel):
    """One line of the file. A film that Wikidata lacks has one too, so that it is not asked for again."""

    imdb_id: str
    asked: float = 0
    """When, in seconds since 1970."""
    minutes: int | None = None
    certificate: Certificate | None = None
    languages: list[str] = []
    countries: list[str] = []
    series: str | None = None

    @property
    def own_languages(self) -> list[str]:
        return own_languages(self.languages, self.countries, from_abroad=ENGLISH not in self.languages)

    @property
    def series_name(self) -> str | None:
        return None if NO_SERIES.search(self.series or "") else self.series

    def properties(self) -> Row:
        """Those that are known, by their names in the graph."""
        values = self.model_dump(include={"minutes", "certificate", "countries"})
        values |= {"languages": self.own_languages, "seriesName": self.series_name}
        return {name: value for name, value in values.items() if value}


def read_facts(lines: Iterable[bytes], file: str) -> dict[str, Facts]:
    """By IMDb id. A later line replaces an earlier one."""
    found = {}
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                facts = Facts.model_validate_json(line)
                found[facts.imdb_id] = facts
        except ValidationError as error:
            cause = error.errors()[0]["msg"]
            raise Failure("bad_file", f"{file}, line {number}: {cause}. Correct the line, or delete it.") from None
    return found
