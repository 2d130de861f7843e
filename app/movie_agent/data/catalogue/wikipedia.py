"""Joins Wikipedia's articles to the films that we have, and adds the later and the well-known ones that we lack."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz

from movie_agent.data.catalogue.articles import OUR_GENRES, Article, read_articles
from movie_agent.data.catalogue.folders import File
from movie_agent.data.catalogue.matching import Spellings, is_retitled
from movie_agent.data.catalogue.records import Catalogue, Listing
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import commonness, key, words

ADDED_FROM = 2000
FILMS_OF_A_STAR = 25
FULL_CAST = 6


class Articles:
    """Finds a film's article among those that no film has taken yet."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._all = list({(article.href or id(article), key(article.title)): article for article in articles}.values())
        self._by_title: dict[str, list[Article]] = defaultdict(list)
        self._by_actor: dict[str, list[Article]] = defaultdict(list)
        self._taken: set[int] = set()
        for article in self._all:
            self._by_title[key(article.title)].append(article)
            for name in article.cast:
                self._by_actor[name].append(article)

    def take(self, article: Article) -> None:
        self._taken.add(id(article))

    def left(self) -> list[Article]:
        return self._free(self._all)

    def namesakes(self, film: Listing, years_apart: int) -> list[Article]:
        titles = dict.fromkeys(key(title) for title in film.titles)
        articles = [article for title in titles for article in self._by_title.get(title, [])]
        return self._free(article for article in articles if film.gap(article.year) <= years_apart)

    def by_title_and_people(self, film: Listing) -> list[Article]:
        """Title and year are not enough, or Il Postino would get the summary of The Postman."""
        return [article for article in self.namesakes(film, YEARS_APART) if article.names(film.actors + film.directors)]

    def by_people(self, film: Listing) -> list[Article]:
        return self._free(
            article
            for name in film.actors
            for article in self._by_actor.get(name, [])
            if is_retitled(film, article.title, article.first_year or article.year)
            and article.names(film.actors) >= 2
            and article.names(film.directors)
        )

    def by_title_alone(self, film: Listing) -> list[Article]:
        """GroupLens lists nobody, so the year and a genre must stand in, and there must be no rival."""
        if film.actors or film.directors:
            return []
        if film.year is None:
            namesakes = self._free(self._by_title.get(key(film.title), []))
            return namesakes if len(namesakes) == 1 and namesakes[0].year >= ADDED_FROM else []
        alike = [article for article in self.namesakes(film, YEARS_APART) if _agrees(article, film)]
        return alike if len({article.link for article in alike if article.link}) <= 1 else []

    def _free(self, articles: Iterable[Article]) -> list[Article]:
        return [article for article in articles if id(article) not in self._taken]


def join_wikipedia(files: list[File], catalogue: Catalogue, leading: set[str]) -> list[Listing]:
    """`leading` holds the ids of the leading folder's films. Any other film takes the id and title that its article
    would have as a film of its own, so that adding a source changes neither.

    Returns the films of the articles that were neither joined nor added.
    """
    catalogue.note_source("wikipedia")
    read = [article for file in files for article in read_articles(file)]
    articles, spellings = Articles(read), Spellings(catalogue.films)
    matches = _match([film for film in catalogue.films if film.id in leading], articles)
    for film in catalogue.films:
        if film.id in leading and film.id not in matches:
            # A namesake that could not be told from this film is better left out than listed twice.
            for namesake in articles.namesakes(film, 1):
                articles.take(namesake)
    matches |= _match([film for film in catalogue.films if film.id not in leading], articles)

    taken = {film.id for film in catalogue.films}
    for film in catalogue.films:
        if article := matches.get(film.id):
            _enrich(film, article, spellings)
            if "movielens" in catalogue.sources:
                _date(film, article)
            if film.id not in leading and article.year >= ADDED_FROM and article.film_id not in taken:
                others = [title for title in film.titles if title != article.title]
                film.id, film.title, film.other_titles = article.film_id, article.title, others
                taken.add(film.id)
    _add(articles.left(), catalogue, spellings)
    released = [
        (article.year, article.month) for article in read if article.year >= catalogue.ends[0] and not article.upcoming
    ]
    catalogue.ends = max([catalogue.ends, *released])
    links = {film.link for film in catalogue.films}
    return [_spare(article, spellings) for article in articles.left() if article.summary and article.link not in links]


def _match(films: list[Listing], articles: Articles) -> dict[str, Article]:
    """The surest rule is tried on every film first, so that no film takes the article of its sequel."""
    matches: dict[str, Article] = {}
    for rule in (articles.by_title_and_people, articles.by_people, articles.by_title_alone):
        for film in films:
            found = [] if film.id in matches else rule(film)
            if found:
                matches[film.id] = _best(film, found)
        for article in matches.values():
            articles.take(article)
    return matches


def _best(film: Listing, articles: list[Article]) -> Article:
    people = film.actors + film.directors
    return max(articles, key=lambda a: (a.names(people), -film.gap(a.year), fuzz.ratio(a.title, film.title)))


def _agrees(article: Article, film: Listing) -> bool:
    """For a film of the article's title that lists nobody."""
    originals = [title for title in film.other_titles if not {*words(film.title)} & {*words(title)}]
    if article.names([*film.writers, *film.composers, *originals]):
        return True
    gap = min(film.gap(article.year), film.gap(article.first_year or article.year))
    shares_a_genre = bool({*article.our_genres} & {*film.genres})
    rare_title = len(words(film.title)) >= 3 or any(commonness(word) < 3.5 for word in words(film.title))
    if rare_title:
        return gap <= 1 or shares_a_genre or not article.summary
    if originals and "American" in (article.summary or "")[:150]:  # Then the film is foreign, and this one is not.
        return False
    return gap == 0 or article.year == film.oscar_year or (gap == 1 and shares_a_genre)


def _add(articles: list[Article], catalogue: Catalogue, spellings: Spellings) -> None:
    taken = {film.id for film in catalogue.films}
    links = {film.link for film in catalogue.films if film.link}
    years_by_title: dict[str, list[int]] = defaultdict(list)
    for film in catalogue.films:
        for title in film.titles:
            years_by_title[key(title)] += film.years
    parts = Counter(name for film in catalogue.films if film.imdb_rating for name in film.actors)
    stars = {name for name, count in parts.items() if count >= FILMS_OF_A_STAR}
    for article in articles:
        if article.year < ADDED_FROM:
            held = any(abs(year - article.year) <= YEARS_APART for year in years_by_title[key(article.title)])
            if held or not _is_well_known(article, stars):
                continue
        if article.upcoming or article.film_id in taken or article.link in links:
            catalogue.skipped["Wikipedia films that are unreleased or listed twice"] += 1
            continue
        film = Listing(article.film_id, article.title, [], article.year, [])
        _enrich(film, article, spellings)
        if "movielens" in catalogue.sources:
            _date(film, article)
        catalogue.films.append(film)
        taken.add(film.id)
        if article.link:
            links.add(article.link)


def _spare(article: Article, spellings: Spellings) -> Listing:
    film = Listing(article.film_id, article.title, [], article.year, [])
    _enrich(film, article, spellings)
    _date(film, article)
    return film


def _is_well_known(article: Article, stars: set[str]) -> bool:
    """The Library of Congress keeps it, or it has two stars."""
    if not article.summary:
        return False
    return "National Film Registry" in article.summary or len(stars & {*article.cast}) >= 2


def _date(film: Listing, article: Article) -> None:
    """Only beside GroupLens's years, which are first releases too. Those stand, unless the Academy disagrees too."""
    if not article.first_year or not film.year:
        return
    is_earlier = article.first_year < film.year and not film.year_is_first
    if is_earlier or article.first_year == film.oscar_year:
        film.first_released_in(article.first_year)


def _enrich(film: Listing, article: Article, spellings: Spellings) -> None:
    cast = [spellings.of(name, film.actors) for name in article.actors(spellings)]
    film.actors = list(dict.fromkeys(cast[:3] + film.actors + cast))  # Wikipedia lists the leads first.
    film.full_cast = len(cast) >= FULL_CAST
    film.topics += [genre.lower() for genre in article.genres if genre not in OUR_GENRES]
    film.genres = film.genres or article.described_genres
    film.add_title(article.title)
    film.add_year(article.year)
    if article.summary and not article.upcoming:
        film.summary, film.link, film.poster = article.summary, article.link, article.thumbnail
        film.countries = article.countries or film.countries
        film.directors = film.directors or [spellings.of(name) for name in article.directors]
