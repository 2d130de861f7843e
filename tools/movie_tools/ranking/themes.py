"""The themes: kinds of film that people ask for, each with the films that a well-read friend would name."""

import numpy as np

from movie_cypher import Row
from movie_tools.context import Vectors
from movie_tools.ranking.matrices import Cells, Meanings, best_rows, share_of_the_best
from movie_tools.ranking.terms import stem, telling_words, terms_of
from movie_tools.ranking.wishes import Pulls

HALVED_AT = 12
"""The place in a theme at which a film counts half as much as the first."""
BY_TERMS, A_PAIR, DESCRIBED = 0.45, 0.7, 0.6
"""What shared terms count beside the cosine, two words in a row beside one, and a description beside a name."""
NEAREST, FALL = 40, 0.1
"""How many themes count, and how much worse one must match to count a third as much."""
A_GOOD_MATCH = 0.6


class Themes:
    def __init__(self, themes: list[Row], film_rows: dict[str, int]) -> None:
        """Takes the rows of films/themes.cypher."""
        self._meanings = Meanings([theme["vector"] or b"" for theme in themes])
        self._vocabulary: dict[str, int] = {}
        films, terms = Cells(), Cells()
        for row, theme in enumerate(themes):
            held = [film_rows[id] for id in theme["films"] if id in film_rows]
            films.add(row, {film: 1 / (1 + place / HALVED_AT) for place, film in enumerate(held)})
            said = _terms(theme["wordings"]).items()
            terms.add(row, {self._vocabulary.setdefault(term, len(self._vocabulary)): weight for term, weight in said})
        self._films = films.matrix(len(themes), len(film_rows))
        self._terms = terms.matrix(len(themes), len(self._vocabulary))
        every = np.ones(len(themes), np.float32)
        self._rarities = 1 - np.log1p(self._terms.by_column(every)) / np.log(len(themes) + 2)
        self._times_listed = self._films.by_column(every)

    def answering(self, direction: Vectors, passages: Pulls) -> Vectors:
        """From 0 to 1, how high each film stands in the themes that are nearest to some words."""
        asked = sum(pull * self._term_weights(passage) for passage, pull in passages.items()) / sum(passages.values())
        matches = self._meanings.cosines(direction) + BY_TERMS * self._terms.by_row(np.asarray(asked))
        best, nearest = matches.max(initial=0), best_rows(matches, NEAREST)
        shares = np.zeros_like(matches)
        shares[nearest] = np.exp((matches[nearest] - best) / FALL) * (matches[nearest] > 0)
        return np.asarray(min(best / A_GOOD_MATCH, 1) * np.sqrt(share_of_the_best(self._films.by_column(shares))))

    def has_one_for(self, phrase: str) -> bool:
        """Whether one theme has all its words."""
        stems, asked = {stem(word) for word in telling_words(phrase)}, np.zeros(len(self._vocabulary), np.float32)
        asked[[self._vocabulary[each] for each in self._vocabulary.keys() & stems]] = 1
        return bool((self._terms.by_row(asked, at_most=DESCRIBED) > DESCRIBED * (len(stems) - 0.5)).any())

    def _term_weights(self, passage: str) -> Vectors:
        telling = {stem(word): rarity for word, rarity in telling_words(passage).items()}
        weights = np.zeros(len(self._vocabulary), np.float32)
        for term in self._vocabulary.keys() & terms_of(passage):
            rarity = max(telling.get(each, 0) for each in term.split())
            weights[self._vocabulary[term]] = A_PAIR * rarity if " " in term else rarity
        weights *= self._rarities
        return np.asarray(weights / (np.linalg.norm(weights) + 0.7), np.float32)

    def shared_with(self, pulls: Vectors) -> Vectors:
        """From 0 to 1. A theme that holds several of the examples says what they are examples of, and counts most.

        A film that is in many themes says less of each.
        """
        held = self._films.by_row((pulls / np.sqrt(self._times_listed + 3)).astype(np.float32)).clip(0)
        shared = self._films.by_column(held**2) / (self._times_listed + 8) ** 0.25
        return np.sqrt(share_of_the_best(np.where(pulls, 0, shared), 1e-4))


def _terms(wordings: str) -> Pulls:
    names, _, described = wordings.partition("|")
    return {stem(word): DESCRIBED for word in telling_words(described)} | dict.fromkeys(terms_of(names), 1)
