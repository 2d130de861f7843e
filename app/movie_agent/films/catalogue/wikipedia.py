"""Joins Wikipedia's films to a catalogue: summaries, fuller casts, and the films from 2000 on that it lacks."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import quote, unquote

from pydantic import BaseModel, TypeAdapter, ValidationError
from rapidfuzz import fuzz

from movie_agent.films.catalogue.movielens import Source
from movie_agent.films.catalogue.records import Catalogue, Listing
from movie_cypher import Failure
from movie_tools.filters import GENRES
from movie_tools.lookup import YEARS_APART
from movie_tools.names import commonness, key, words

ADDED_FROM = 2000
OUR_GENRES = {genre: genre for genre in GENRES} | {
    "Animated": "Animation",
    "Family": "Children",
    "Noir": "Film-Noir",
    "Science Fiction": "Sci-Fi",
    "Suspense": "Thriller",
}
WORD = r"(?:[A-Z]\.|Jr\.|[A-ZÀ-ÞĀ-Ž][\w'’-]+)"
NAME = rf"{WORD}(?: ?(?:(?:de|del|van|von|der|la|le|di|da|du) )*{WORD}){{0,3}}"
DIRECTED_BY = re.compile(
    rf"\bdirected(?:,? (?:and )?(?:co-)?(?:written|produced|edited))*,? by (?:[a-z-]+ )*?"
    rf"({NAME})(?: and ({NAME})(?=[,.]))?"
)


class Article(BaseModel):
    title: str
    year: int
    cast: list[str] = []
    genres: list[str] = []
    href: str | None = None
    extract: str | None = None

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
        return self.extract if self.href and is_film and any(abs(year - self.year) <= 1 for year in years) else None

    def names(self, people: Iterable[str]) -> int:
        return sum(f" {' '.join(words(name))} " in self.text for name in people)


def join_wikipedia(files: list[Source], catalogue: Catalogue) -> None:
    articles = {(article.href or id(article), key(article.title)): article for f in files for article in _read(f)}
    by_title: dict[str, list[Article]] = defaultdict(list)
    by_actor: dict[str, list[Article]] = defaultdict(list)
    for (_, title), article in articles.items():
        by_title[title].append(article)
        for name in article.cast:
            by_actor[name].append(article)

    spellings = {key(name): name for film in catalogue.films for name in film.actors + film.directors}
    accounted_for = set()
    for film in catalogue.films:
        titles = {key(title) for title in (film.title, *film.other_titles)}
        namesakes = [a for title in titles for a in by_title.get(title, []) if _gap(a, film) <= YEARS_APART]
        if match := _match(film, namesakes, by_actor):
            _enrich(film, match, spellings)
        # A namesake that could not be told from this film is better left out than listed twice.
        accounted_for |= {id(a) for a in ([match] if match else [a for a in namesakes if _gap(a, film) <= 1])}

    taken = {film.id for film in catalogue.films}
    links = {film.link for film in catalogue.films}
    for article in articles.values():
        if article.year >= ADDED_FROM and id(article) not in accounted_for:
            film = _listing(article, spellings)
            if "upcoming" in (article.extract or "")[:200] or film.id in taken or (film.link and film.link in links):
                catalogue.skipped["Wikipedia films that are unreleased or listed twice"] += 1
            else:
                taken.add(film.id)
                links.add(film.link)
                catalogue.films.append(film)


def _read(file: Source) -> list[Article]:
    try:
        return TypeAdapter(list[Article]).validate_json(file.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Failure("bad_file", f"{file} is not UTF-8 text. Save it as UTF-8.") from error
    except ValidationError as error:
        problem = error.errors()[0]
        place = "".join(f", {part}" if isinstance(part, str) else f", film {part + 1}" for part in problem["loc"])
        raise Failure("bad_file", f"{file}{place}: {problem['msg']}. Download it again.") from None


def _gap(article: Article, film: Listing) -> int:
    return abs(article.year - (film.year or 0))


def _match(film: Listing, namesakes: list[Article], by_actor: dict[str, list[Article]]) -> Article | None:
    """Title and year are not enough, or Il Postino would get the summary of The Postman. People must agree too."""
    people = film.actors + film.directors
    if not people:  # GroupLens lists nobody, so the main title, the very year and a genre must stand in.
        alike = [a for a in namesakes if key(a.title) == key(film.title) and a.year == film.year]
        alike = [a for a in alike if {OUR_GENRES.get(genre) for genre in a.genres} & set(film.genres)]
        return alike[0] if len(alike) == 1 and not film.other_titles else None
    found = [article for article in namesakes if article.names(people)] or [
        article
        for name in film.actors
        for article in by_actor.get(name, [])
        if _gap(article, film) <= 1
        and fuzz.token_set_ratio(" ".join(words(article.title)), " ".join(words(film.title))) >= 70
        and article.names(film.actors) >= 2
        and article.names(film.directors)
    ]
    return max(found, key=lambda a: (a.names(people), -_gap(a, film), fuzz.ratio(a.title, film.title)), default=None)


def _enrich(film: Listing, article: Article, spellings: dict[str, str]) -> None:
    cast = [_spelt(name, spellings, film.actors) for name in article.cast if _is_a_person(name, article, spellings)]
    film.actors = list(dict.fromkeys(cast[:3] + film.actors + cast))  # Wikipedia lists the leads first.
    film.topics += [genre.lower() for genre in article.genres if genre not in OUR_GENRES]
    film.other_titles += [article.title] * (key(article.title) != key(film.title))
    if article.summary:
        film.summary = article.summary
        film.link = f"https://en.wikipedia.org/wiki/{quote(unquote(article.href or ''), safe='_:,/')}"
        if not film.directors and (match := DIRECTED_BY.search(article.summary)):
            film.directors = [_spelt(name, spellings, []) for name in match.groups() if name and " " in name]


def _listing(article: Article, spellings: dict[str, str]) -> Listing:
    genres = list(dict.fromkeys(OUR_GENRES[genre] for genre in article.genres if genre in OUR_GENRES))
    film = Listing(f"wiki:{'-'.join(words(article.title))}-{article.year}", article.title, [], article.year, genres)
    _enrich(film, article, spellings)
    return film


def _is_a_person(name: str, article: Article, spellings: dict[str, str]) -> bool:
    """Casts hold scraps such as "Voices of" and "writer)" beside real one-word names."""
    if " " not in name:
        stage_name = name in (article.summary or "") and commonness(key(name)) < 3
        return bool(re.fullmatch(WORD, name)) and (key(name) in spellings or stage_name)
    plain = re.sub(r' "[^"]+"', "", name).replace(", Jr.", " Jr.")
    scraps = {"the", "voices", "voice", "cast", "director", "narrator", "narrated", "various", "himself", "herself"}
    return key(name) in spellings or (bool(re.fullmatch(NAME, plain)) and not scraps & set(words(plain)))


def _spelt(name: str, spellings: dict[str, str], cast: list[str]) -> str:
    """Our spelling of the name, so that one person does not become two."""
    name = re.sub(r' "[^"]+"', "", name)
    near = next((ours for ours in cast if fuzz.token_set_ratio(ours, name) >= 88), None)
    return spellings.get(key(name)) or near or spellings.setdefault(key(name), name)
