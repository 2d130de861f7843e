"""Joins the CMU Movie Summary Corpus: lengths, languages, countries, kinds and years of first release, to 2012."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from movie_agent.data.catalogue.countries import own_languages, plain_names
from movie_agent.data.catalogue.folders import File, unpacked
from movie_agent.data.catalogue.genres import genres_among
from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.titles import Titles
from movie_agent.data.table import Line, read_table, tidy
from movie_cypher import Failure
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import key, words

COLUMNS = ("wikipedia", "freebase", "title", "date", "revenue", "minutes", "languages", "countries", "genres")
FIRST_YEAR, LONGEST = 1880, 1000
SILENT = "Silent film"
SAME_TITLE = 80
MADE_IN = 2012
"""Films that were still to come then have working titles and planned years."""


def read_cmu(metadata: File, ids: File | None) -> list[Listing]:
    imdb_ids = dict(_imdb_ids(ids)) if ids else {}
    return [_listing(line, imdb_ids.get(line.text("wikipedia"))) for line in _lines(metadata)]


def join_cmu(entries: Sequence[Listing], films: Sequence[Listing]) -> list[Listing]:
    """Returns the entries that are of none of these films. The surest rule is tried on every film first."""
    corpus, taken, joined = Corpus(entries), set[int](), set[str]()
    for rule in (corpus.by_id_and_year, corpus.by_title_and_year, corpus.by_id_and_title):
        claimed = set(taken)  # Within a rule, a film that the catalogue lists twice gets its entry twice.
        for film in films:
            found = [] if film.id in joined else [entry for entry in rule(film) if id(entry) not in claimed]
            if len(found) == 1:
                taken.add(id(found[0]))
                joined.add(film.id)
                _enrich(film, found[0])
    return [entry for entry in entries if id(entry) not in taken]


class Corpus:
    """The rules by which a film finds its entry.

    One IMDb id in fifty is a remake's or a game's. So an id alone joins nothing, and no film is given one.
    """

    def __init__(self, entries: Sequence[Listing]) -> None:
        self._titles = Titles(entries)
        self._by_imdb_id: dict[str | None, list[Listing]] = defaultdict(list)
        for entry in entries:
            if entry.imdb_id:
                self._by_imdb_id[entry.imdb_id].append(entry)

    def by_id_and_year(self, film: Listing) -> list[Listing]:
        """Another title may be a translation, unless the genres differ too."""
        near = [entry for entry in self._by_imdb_id[film.imdb_id] if entry.year and film.gap(entry.year) <= 1]
        return [entry for entry in near if _same_title(entry, film)] or [e for e in near if _may_be_alike(e, film)]

    def by_title_and_year(self, film: Listing) -> list[Listing]:
        """The corpus lists nobody, so the country and the genres must stand in."""
        found = [
            entry
            for entry in self._titles.namesakes(film, 0 if film.imdb_id else 1)
            if _may_be_alike(entry, film)
            and (not film.countries or not entry.countries or {*entry.countries} & {*film.countries})
        ]
        return [entry for entry in found if entry.year in film.years] or found

    def by_id_and_title(self, film: Listing) -> list[Listing]:
        """Our year can be that of a release in America, decades late."""
        first = 0 if film.released and not film.year_is_first else (film.year or 0) - YEARS_APART
        last = max(film.years, default=9999) + YEARS_APART
        found = [entry for entry in self._by_imdb_id[film.imdb_id] if _same_title(entry, film)]
        return [entry for entry in found if not entry.year or first <= entry.year <= last]


def _same_title(entry: Listing, film: Listing) -> bool:
    theirs = " ".join(words(entry.title))
    return any(
        key(title) == key(entry.title) or fuzz.ratio(" ".join(words(title)), theirs) >= SAME_TITLE
        for title in film.titles
    )


def _may_be_alike(entry: Listing, film: Listing) -> bool:
    genres = genres_among(entry.kinds)
    return not genres or not film.genres or bool({*genres} & {*film.genres})


def _enrich(film: Listing, entry: Listing) -> None:
    film.minutes = film.minutes or entry.minutes
    film.kinds, film.languages = entry.kinds, entry.languages
    film.countries = entry.countries or film.countries
    if entry.year and entry.year < MADE_IN:
        film.add_title(entry.title)
        if not film.year or (entry.year < film.year and not film.year_is_first):
            film.first_released_in(entry.year)


def _listing(line: Line, imdb_id: str | None) -> Listing:
    year = re.search(r"\d{4}", line.text("date"))
    film = Listing("", tidy(line.text("title")), [], int(year[0]) if year and int(year[0]) > FIRST_YEAR else None, [])
    minutes = round(line.decimal("minutes", low=0, high=10**7) or 0)
    film.imdb_id, film.minutes = imdb_id, minutes if 0 < minutes <= LONGEST else None
    film.kinds, film.countries = _names(line, "genres"), plain_names(_names(line, "countries"))
    spoken = plain_names(name for name in _names(line, "languages") if name != SILENT)
    film.languages = own_languages(spoken, film.countries, from_abroad="World cinema" in film.kinds)
    return film


def _names(line: Line, column: str) -> list[str]:
    try:
        return [tidy(name) for name in json.loads(line.text(column) or "{}").values()]
    except (ValueError, AttributeError, TypeError):
        raise line.fault(f"{column} is “{line.text(column)[:40]}”, which is not a JSON object of names") from None


def _lines(file: File) -> Iterator[Line]:
    """It has no header, and its quotation marks are JSON's."""
    with unpacked(file) as data:
        for number, raw in enumerate(data, 1):
            try:
                cells = [cell.strip() for cell in raw.decode("utf-8-sig").split("\t")]
            except UnicodeDecodeError:
                raise Failure("bad_file", f"{file} is not UTF-8 text. Download it again.") from None
            line = Line(str(file), number, dict(zip(COLUMNS, cells, strict=False)))
            if any(cells) and len(cells) != len(COLUMNS):
                raise line.fault(f"it has {len(cells)} values where the corpus has {len(COLUMNS)}, split by tabs")
            if line.text("title"):
                yield line


def _imdb_ids(file: File) -> Iterator[tuple[str, str]]:
    with file.open("rb") as data:
        for line in read_table(data, str(file), [("wikipedia", "imdb")]):
            if re.fullmatch(r"tt[0-9]+", line.text("imdb").lower()):
                yield str(line.whole("wikipedia", low=0, high=10**12)), line.text("imdb").lower()
