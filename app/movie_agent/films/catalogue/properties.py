"""Works out the properties that our queries rely on: name keys, fame, appeal and learnt weights."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from movie_agent.films.catalogue.records import Catalogue, Listing
from movie_agent.films.catalogue.weights import LIKED_ABOVE, learn_weights
from movie_cypher import Row
from movie_tools.names import person_keys, title_keys

UNRATED_FAME = 30
"""A catalogue with no ratings at all is taken to hold well-known films."""
SURNAME_FAME = 40


class Properties:
    def __init__(self, catalogue: Catalogue) -> None:
        self._films, size = catalogue.films, len(catalogue.films)
        self._weights = learn_weights(catalogue)
        self._votes, self._likes = np.zeros(size), np.zeros(size)
        for rater in catalogue.raters.values():
            self._votes[rater.films] += 1
            self._likes[rater.films] += np.asarray(rater.ratings) > LIKED_ABOVE
        # Fame is on the scale of the default data, where the best-known film has about 300 ratings.
        scale = 300 / max(300, self._votes.max(initial=0))
        self._votes, self._likes = self._votes * scale + UNRATED_FAME * (not catalogue.raters), self._likes * scale
        self._person_fame: dict[str, float] = {}
        for film, votes in zip(self._films, self._votes.tolist(), strict=True):
            for name in {*film.actors, *film.directors}:
                self._person_fame[name] = self._person_fame.get(name, 0) + votes + 1

    def people(self) -> list[Row]:
        acted = Counter(name for film in self._films for name in film.actors)
        directed = Counter(name for film in self._films for name in film.directors)
        return [
            {"name": name, "nameKeys": person_keys(name, fame >= SURNAME_FAME), "fame": fame}
            | {"acted": acted[name], "directed": directed[name]}
            for name, fame in self._person_fame.items()
        ]

    def films(self) -> Iterator[Row]:
        for position, film in enumerate(self._films):
            votes, likes = float(self._votes[position]), float(self._likes[position])
            alike, weights = self._weights.get(position, ([], []))
            fame = votes or self._fame_by_cast(film)
            ours = {
                "shownTitle": film.title,
                "nameKeys": title_keys(film.title, film.other_titles),
                "releaseYear": film.year,
                "genreNames": film.genres,
                "actorNames": film.actors,
                "directorNames": film.directors,
                "fame": fame,
                # Many likes and few dislikes: a high average from three raters counts for little.
                "appeal": likes * (likes / (votes + 5)) ** 2 + fame / 100,
                "alikeIds": [self._films[other].id for other in alike],
                "alikeWeights": weights,
            }
            extras = {"imdbId": film.imdb_id, "summary": film.summary, "summaryLink": film.link}
            extras["topics"] = ", ".join(film.topics)
            ours |= {name: value for name, value in extras.items() if value}
            theirs = {"id": film.id, "title": film.title, "released": film.released, "imdbRating": film.imdb_rating}
            yield theirs | {"ours": ours}

    def _fame_by_cast(self, film: Listing) -> float:
        """A guess for a film that nobody rated. It is generous only where the film is too new to have been rated."""
        best_known = sorted((self._person_fame[name] for name in film.actors[:8] + film.directors), reverse=True)[:4]
        return min(sum(best_known) / 800, 1) * (15 if film.id.startswith("wiki:") else 0.9)
