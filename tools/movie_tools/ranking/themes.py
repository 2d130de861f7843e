"""The themes: kinds of film that people ask for, each with the films that a well-read friend would name."""

import numpy as np

from movie_cypher import Row
from movie_tools.ranking.matrices import Cells, Meanings
from movie_tools.ranking.terms import terms_of

HALVED_AT = 12
"""The place in a theme at which a film counts half as much as the first."""


class Themes:
    def __init__(self, themes: list[Row], film_rows: dict[str, int]) -> None:
        """Takes the rows of films/themes.cypher."""
        self.names = [theme["wordings"].partition(";")[0] for theme in themes]
        self.wordings = [theme["wordings"] for theme in themes]
        self.meanings = Meanings([theme["vector"] or b"" for theme in themes])
        self.vocabulary: dict[str, int] = {}
        films, terms = Cells(), Cells()
        for row, theme in enumerate(themes):
            held = [film_rows[id] for id in theme["films"] if id in film_rows]
            films.add(row, {film: 1 / (1 + place / HALVED_AT) for place, film in enumerate(held)})
            said = terms_of(theme["wordings"])
            terms.add(row, {self.vocabulary.setdefault(term, len(self.vocabulary)): 1 for term in said})
        self.films = films.matrix(len(themes), len(film_rows))
        self.terms = terms.matrix(len(themes), len(self.vocabulary))
        self.times_listed = self.films.by_column(np.ones(len(themes), np.float32))
