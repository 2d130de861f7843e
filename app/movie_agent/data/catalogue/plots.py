"""Joins Wikipedia's whole plots, which come with a film's people and where it is from."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from movie_agent.data.catalogue.articles import NAME
from movie_agent.data.catalogue.countries import BY_ADJECTIVE, SPOKEN_IN
from movie_agent.data.catalogue.folders import File, unpacked
from movie_agent.data.catalogue.matching import Spellings, has_one_of, is_retitled
from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.titles import Titles
from movie_agent.data.table import Line, read_table, tidy
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import key, split_title

MARK = re.compile(r"\[(?:\d+|[a-z]|(?:N|nb|note|Note) ?\d+|[a-z ]+ needed)\]")
WIKIPEDIA = re.compile(r"https://\w+\.wikipedia\.org/wiki/\S+")
CAPTION = re.compile(r"^.*\bthumb\|.*$", re.MULTILINE)
WHOLE_ARTICLE = re.compile(r"\{\{Infobox|\A[^.]{0,100} is an? 20\d\d [^.]*film")
DISAMBIGUATED = re.compile(r"(.+) \((?:(\d{4}) )?[^()]*film\)")
SORT_KEY = re.compile(r"^.+? !(?=\w)|^.+, (The|An?)(?: .*?:)?(?=\1 )")
UNDATED_FROM = 2020
"""The file that has no column of years holds films of the 2020s, under the titles of their articles."""


def read_plots(file: File) -> list[Listing]:
    with unpacked(file) as data:
        lines = read_table(data, str(file), [("Title", "Plot")])
        return [_listing(line) for line in lines if line.text("title") and _is_a_plot(line.text("plot"))]


def join_plots(entries: Sequence[Listing], films: Sequence[Listing], spellings: Spellings) -> list[Listing]:
    """Returns the entries that are of none of these films. The surest rule is tried on every film first."""
    plots, taken = Plots(entries, films), set[int]()
    for rule in (plots.by_title_and_people, plots.by_people, plots.by_title_alone, plots.undated):
        for film in films:
            found = [] if film.plot else [entry for entry in rule(film) if id(entry) not in taken]
            if found:
                taken |= set(map(id, found))  # A film can be listed under two countries.
                _enrich(film, min(found, key=lambda entry: film.gap(entry.year or 0)), spellings)
    return [entry for entry in entries if id(entry) not in taken]


class Plots:
    """The rules by which a film finds its plot."""

    def __init__(self, entries: Sequence[Listing], films: Sequence[Listing]) -> None:
        self._titles = Titles(entries)
        self._by_director: dict[str, list[Listing]] = defaultdict(list)
        self._undated: dict[str, list[Listing]] = defaultdict(list)
        self._recent_titles = [key(film.title) for film in films if max(film.years, default=0) >= UNDATED_FROM]
        for entry in entries:
            for name in entry.directors:
                self._by_director[key(name)].append(entry)
            if not entry.year:
                self._undated[key(entry.title)].append(entry)

    def by_title_and_people(self, film: Listing) -> list[Listing]:
        return [entry for entry in self._titles.namesakes(film, YEARS_APART) if has_one_of(film, entry.people)]

    def by_people(self, film: Listing) -> list[Listing]:
        theirs = [entry for name in film.directors for entry in self._by_director.get(key(name), [])]
        alike = [entry for entry in theirs if entry.year and is_retitled(film, entry.title, entry.year)]
        return alike if len({key(entry.title) for entry in alike}) == 1 and alike[0].year in film.years else []

    def by_title_alone(self, film: Listing) -> list[Listing]:
        """Where the people cannot be compared, nothing else may differ, and there must be no rival."""
        found = [
            entry
            for entry in self._titles.namesakes(film, 1)
            if not (film.directors and entry.directors)
            and not (len(film.actors) > 2 and len(entry.actors) > 2)
            and (
                {*film.countries} & {*entry.countries}
                if film.countries and entry.countries
                else entry.year in film.years
            )
        ]
        return found if len({entry.plot for entry in found}) == 1 else []

    def undated(self, film: Listing) -> list[Listing]:
        """Its films are American, so one that neither the American lists nor the Academy has is a namesake."""
        found = self._undated.get(key(film.title), [])
        if len(found) != 1 or not (film.summary or film.nominations) or max(film.years, default=0) < UNDATED_FROM:
            return []
        return found if self._recent_titles.count(key(film.title)) == 1 else []


def _enrich(film: Listing, entry: Listing, spellings: Spellings) -> None:
    film.plot, film.plot_link = entry.plot, entry.plot_link or film.link
    film.directors = film.directors or spellings.of_all(entry.directors, film.people)
    film.actors = film.actors or spellings.of_all(entry.actors, film.people)
    film.topics = film.topics or entry.topics
    film.countries, film.languages = film.countries or entry.countries, film.languages or entry.languages


def _is_a_plot(text: str) -> bool:
    return bool(text) and not WHOLE_ARTICLE.search(text)


def _listing(line: Line) -> Listing:
    """A title can have its sort key run on, "Heat, TheThe Heat", or be an article's, "Dune (2021 film)"."""
    heading, year = tidy(MARK.sub("", line.text("title"))), line.whole("releaseyear", low=1800, high=2200)
    title = SORT_KEY.sub("", heading)
    if article := DISAMBIGUATED.fullmatch(title):
        title, year = article[1], year or (int(article[2]) if article[2] else None)
    film = Listing("", *split_title(title), year, [])
    film.directors = list(_people(line.text("director")))
    film.actors = list(_people(re.sub(r"^Directors?:.*?(?=Cast:|\n|$)", "", line.text("cast"))))
    film.topics = [kind for kind in [tidy(line.text("genre")).lower()] if kind not in ("", "unknown")]
    film.plot = "\n".join(filter(None, map(tidy, CAPTION.sub("", MARK.sub("", line.text("plot"))).splitlines())))
    if WIKIPEDIA.fullmatch(line.text("wikipage")):
        film.plot_link = line.text("wikipage")
    elif "releaseyear" not in line.cells:
        film.plot_link = f"https://en.wikipedia.org/wiki/{quote(heading.replace(' ', '_'), safe='_:,/')}"
    origin = line.text("originethnicity").title().replace("Bollywood", "Hindi")
    if origin in BY_ADJECTIVE:
        film.countries = [BY_ADJECTIVE[origin]]
    elif origin in SPOKEN_IN["India"]:
        film.countries, film.languages = ["India"], [origin]
    return film


def _people(cell: str) -> Iterator[str]:
    """Cells hold scraps of their tables: "Director: Ann Lee", and a sort key run on, as in "Lee, AnnAnn Lee"."""
    for part in re.split(r",|&|/|;|\n| and ", re.sub(r"Directors?:|Cast:|\(.*?\)|\[.*?\]", "", cell)):
        name = re.sub(r"^(.{2,})\1", r"\1", tidy(part))
        if " " in name and re.fullmatch(NAME, name) and not re.search(r"[a-z]{3}[A-Z]", name):
            yield name
