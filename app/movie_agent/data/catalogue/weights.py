"""Learns how much liking one film says about liking another: EASE (Steck, 2019), cut to each film's strongest."""

import numpy as np

from movie_agent.data.catalogue.records import Catalogue

LIKED_ABOVE = 3.5
REGULARISATION = 200
KEPT = 100
# The dense part is raters × films. These bound it to 160 MB, whatever the size of the data.
MOST_RATERS, MOST_FILMS = 4000, 10000
BLOCK = 1000


def learn_weights(catalogue: Catalogue) -> dict[int, tuple[list[int], list[float]]]:
    """For each film's position, the positions and weights of the films that it speaks for, the strongest first."""
    likes = [np.asarray(rater.films)[np.asarray(rater.ratings) > LIKED_ABOVE] for rater in catalogue.raters.values()]
    likes = sorted(likes, key=len, reverse=True)[:MOST_RATERS]
    counts = np.bincount(np.concatenate([np.zeros(0, int), *likes]), minlength=len(catalogue.films))
    films = np.argsort(-counts, kind="stable")[: min(MOST_FILMS, np.count_nonzero(counts))]
    liked = np.zeros((len(likes), len(films)), np.float32)
    for row, positions in zip(liked, likes, strict=True):
        row[np.isin(films, positions)] = 1

    # By Woodbury's identity the inverse is raters × raters, not films × films. With S = Xᵀ(XXᵀ + λI)⁻¹X, the weight
    # from film i to film j is S[i, j] / (1 - S[j, j]).
    solved = np.linalg.solve(liked @ liked.T + REGULARISATION * np.eye(len(liked), dtype=np.float32), liked)
    scale = 1 - np.einsum("uf,uf->f", liked, solved)
    weights = {}
    for start in range(0, len(films), BLOCK):
        block = liked[:, start : start + BLOCK].T
        # Only pairs that somebody really liked together, so that "liked by people who liked" is true.
        for index, row in enumerate((block @ solved) / scale * (block @ liked > 0), start):
            row[index] = 0
            strongest = np.argpartition(-row, min(KEPT, len(row) - 1))[:KEPT]
            strongest = strongest[np.argsort(-row[strongest])[: np.count_nonzero(row[strongest] > 0)]]
            weights[int(films[index])] = films[strongest].tolist(), row[strongest].tolist()
    return weights
