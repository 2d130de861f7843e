"""Works out the properties that our queries rely on: name keys, fame, appeal and learnt weights."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from movie_agent.data.catalogue.records import Catalogue, Listing, Namesake
from movie_agent.data.catalogue.weights import LIKED_ABOVE, learn_weights
from movie_cypher import Row
from movie_tools.linking.tables import nicknames_of
from movie_tools.names import person_keys, title_keys

TOP_FAME = 300
"""Fame is on the scale of the default data, where the best-known film has about this many ratings."""
VOTES_A_RATING = 8000
"""IMDb's votes for each of those ratings."""
UNRATED_FAME = 30
"""A catalogue with no ratings at all is taken to hold well-known films."""
SURNAME_FAME, SURNAME_FILMS, STAR_FAME = 40, 4, 400
RATINGS_THIN_FROM = 2016
KNOWN_BY_INITIALS = 40


class Properties:
    def __init__(self, catalogue: Catalogue) -> None:
        self._films, self._namesakes = catalogue.films, catalogue.namesakes
        self._weights = learn_weights(catalogue)
        votes, likes = np.zeros(len(self._films)), np.zeros(len(self._films))
        for rater in catalogue.raters.values():
            votes[rater.films] += 1
            likes[rater.films] += np.asarray(rater.ratings) > LIKED_ABOVE
        scale = TOP_FAME / max(TOP_FAME, votes.max(initial=0))
        unrated = 0 if catalogue.raters or "imdb" in catalogue.sources else UNRATED_FAME
        self._votes: list[float] = (votes * scale + unrated).tolist()
        self._likes: list[float] = (likes * scale).tolist()
        self._person_fame: dict[str, float] = {}
        for position, film in enumerate(self._films):
            self._count_imdb_votes(position, film)
            starring = {*film.actors, *film.directors}
            for name in dict.fromkeys(film.people):
                share = 1 if name in starring else 0.25
                self._person_fame[name] = self._person_fame.get(name, 0) + share * (self._votes[position] + 1)

    def people(self) -> list[Row]:
        acted = Counter(name for film in self._films for name in film.actors)
        directed = Counter(name for film in self._films for name in film.directors)
        named = Counter[str]()  # Few raters have seen Ingmar Bergman's films, but many notes name them.
        for film in self._films:
            named.update(dict.fromkeys(film.directors, film.times_named))
        rows = []
        for name, by_ratings in self._person_fame.items():
            fame = by_ratings + named[name]
            person = self._namesakes.get(name) or Namesake(name, "")
            is_well_known = fame >= SURNAME_FAME or directed[name] >= SURNAME_FILMS
            keys = person_keys(person.name, is_well_known, person.note, fame >= STAR_FAME, nicknames_of(name))
            rows.append(
                {"name": name, "nameKeys": keys, "namesakeNote": person.note, "fame": round(fame, 2)}
                | {"acted": acted[name], "directed": directed[name]}
            )
        return rows

    def films(self) -> Iterator[Row]:
        """Each film's properties, without those that are unknown."""
        for position, film in enumerate(self._films):
            known = {name: value for name, value in _facts(film).items() if value}
            if film.black_and_white is not None:
                known["blackAndWhite"] = film.black_and_white
            standing = self._standing(position, film)
            yield known | _names(film, standing["fame"]) | _awards(film) | standing

    def _count_imdb_votes(self, position: int, film: Listing) -> None:
        votes = round((film.votes or 0) / VOTES_A_RATING, 2)
        if votes > self._votes[position]:
            liking = min(max(((film.imdb_rating or 0) - 5) / 4, 0), 1)  # 5 of 10: nobody's favourite. 9: everybody's.
            self._votes[position], self._likes[position] = votes, votes * liking

    def _standing(self, position: int, film: Listing) -> Row:
        votes, likes = self._votes[position], self._likes[position]
        alike, weights = self._weights.get(position, ([], []))
        fame = votes if film.votes else max(votes, self._guess_fame(film))
        return {
            "fame": round(fame, 4),
            # Many likes and few dislikes: a high average from three raters counts for little.
            "appeal": round(likes * (likes / (votes + 5)) ** 2 + fame / 100, 4),
            "alikeIds": [self._films[other].id for other in alike],
            "alikeWeights": [round(weight, 6) for weight in weights],
        }

    def _guess_fame(self, film: Listing) -> float:
        """From its people, its Oscars and the notes. It is generous only where the film is too new to be rated."""
        best_known = sorted((self._person_fame[name] for name in film.actors[:8] + film.directors), reverse=True)[:4]
        honours = sum(3 if nomination.won else 1 for nomination in film.nominations or [])
        standing = min(sum(best_known) / 800, 1) + min(honours / 8, 2) + min(film.times_named / 8, 2)
        return standing * (15 if (film.year or 0) >= RATINGS_THIN_FROM else 0.9)


def _names(film: Listing, fame: float) -> Row:
    nicknames = nicknames_of(film.title, film.year) if film.year else []
    return {
        "id": film.id,
        "title": film.title,
        "shownTitle": film.title,
        "nameKeys": title_keys(
            film.title, film.other_titles, film.foreign_titles, fame >= KNOWN_BY_INITIALS, nicknames
        ),
        "genreNames": film.genres,
        "actorNames": film.actors,
        "directorNames": film.directors,
        "fullCast": film.full_cast,
    }


def _facts(film: Listing) -> Row:
    return {
        "releaseYear": film.year,
        "released": film.released,
        "otherYears": film.other_years,
        "otherTitles": film.other_titles,
        "imdbId": film.imdb_id,
        "imdbRating": film.imdb_rating,
        "votes": film.votes,
        "minutes": film.minutes,
        "summary": film.summary,
        "summaryLink": film.link,
        "plot": film.plot,
        "plotLink": film.plot_link,
        "kinds": film.kinds,
        "languages": film.languages,
        "countries": film.countries,
        "certificate": film.certificate,
        "seriesName": film.series,
        "posterUrl": film.poster,
        "topics": ", ".join(film.topics),
        "writerNames": film.writers,
        "composerNames": film.composers,
        "characterNames": [character for character, _ in film.characters],
        "characterActors": [actor for _, actor in film.characters],
        "oscarYear": film.oscar_year,
    }


def _awards(film: Listing) -> Row:
    """A category is listed once for each nomination in it, so that the lists can be counted."""
    if film.nominations is None:
        return {}
    return {
        "oscarsWon": [each.category for each in film.nominations if each.won],
        "oscarNominations": [each.category for each in film.nominations],
        "oscarDetails": [
            f"{'won' if each.won else 'nominated'}|{each.category}|{name}"
            for each in film.nominations
            for name in each.nominees or [""]
        ],
    }
