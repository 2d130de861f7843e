"""How like some films each film is. Every signal has a value for each film of the table, mostly from 0 to 1."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from movie_cypher import Row
from movie_tools.context import Context, Vectors
from movie_tools.ranking.genres import AUDIENCES, GENRES, NICHES
from movie_tools.ranking.matrices import Rows, share_of_the_best, unit
from movie_tools.ranking.merits import Signals, how_telling
from movie_tools.ranking.table import A_STORY, Table, code
from movie_tools.ranking.wishes import Pulls, Viewer

MOST_SEEDS = 100
HALF_TRUSTED = 40
"""The number of ratings at which a film's co-ratings count half."""
YEARS_OF_AN_ERA = 12
FILMS_OF_A_PERSON = 8
A_DISLIKE = 0.5
"""It says less than a like: people dislike films of the very kind that they ask for."""


@dataclass(frozen=True)
class Taste:
    """One viewer's."""

    viewer: Viewer
    rows: Rows
    """Of the films that it is known by."""
    pulls: Vectors
    co_ratings: Vectors
    is_from_ratings: bool


async def read_taste(context: Context, table: Table, viewer: Viewer, people: Pulls) -> Taste:
    """Films and people that are named take the place of ratings, unless they only say what is disliked."""
    named = {id: pull if pull > 0 else A_DISLIKE * pull for id, pull in viewer.films.items()}
    named = _films_of(table, people) | named
    is_from_ratings = bool(viewer.ratings) and not any(pull > 0 for pull in named.values())
    given = weigh(viewer.ratings) | named if is_from_ratings else named
    strongest = sorted((id for id in given if given[id] and id in table.rows), key=lambda id: -abs(given[id]))
    pulls = {id: given[id] for id in strongest[:MOST_SEEDS]}
    co_ratings = await _co_ratings(context, table, pulls) if pulls else table.zeros()
    return Taste(viewer, table.rows_of(pulls), np.array([*pulls.values()], np.float32), co_ratings, is_from_ratings)


def weigh(ratings: list[Row]) -> Pulls:
    """Likes pull and dislikes push, and the latest count most. Ratings of one date, as in an import, count alike."""
    pulls: Pulls = {}
    for _, group in groupby(ratings, key=lambda rating: rating["timestamp"]):
        together = list(group)
        places = range(len(pulls), len(pulls) + len(together))
        recency = 0.05 + 0.95 * sum(0.5 ** (place / 3) for place in places) / len(together)
        pulls |= {rating["id"]: recency * _liking(rating["stars"]) for rating in together}
    return pulls


def _liking(stars: float) -> float:
    if stars > 3.5:
        return 1
    return 0.5 if stars >= 3 else -A_DISLIKE


def _films_of(table: Table, people: Pulls) -> Pulls:
    """The best-known films of each, which stand for their kind of film."""
    pulls: Pulls = {}
    for name, pull in people.items():
        theirs = np.flatnonzero(made_by(table.traits, name))
        best = theirs[np.argsort(-(table.times_named + table.traits["fame"] / 10)[theirs])][:FILMS_OF_A_PERSON]
        pulls |= {table.ids[row]: pull * (2 if pull > 0 else A_DISLIKE) / FILMS_OF_A_PERSON for row in best}
    return pulls


def made_by(traits: NDArray[Any], name: str) -> NDArray[np.bool_]:
    return np.asarray((traits["directors"] == code(name)).any(axis=1) | (traits["actors"] == code(name)).any(axis=1))


async def _co_ratings(context: Context, table: Table, pulls: Pulls) -> Vectors:
    strongest = max(map(abs, pulls.values()))
    asked = [{"id": id, "weights": round(20 + 200 * abs(pull) / strongest)} for id, pull in pulls.items()]
    [found] = await context.run("films/seeds", seeds=asked)
    summed: Pulls = {}
    doubt = 1.0
    for seed in found["seeds"]:
        doubt *= HALF_TRUSTED / (seed["raters"] + HALF_TRUSTED)
        for id, weight in zip(seed["alike_ids"], seed["alike_weights"], strict=True):
            if id not in pulls:
                summed[id] = summed.get(id, 0) + pulls[seed["id"]] * weight
    return np.float32(1 - doubt) * share_of_the_best(table.column(summed))


def likeness(table: Table, taste: Taste) -> Signals:
    if not len(taste.rows):
        return {}
    traits, seeds = table.traits, table.traits[taste.rows]
    shares = taste.pulls / np.abs(taste.pulls).sum()
    audience = shares @ seeds["genres"][:, AUDIENCES]
    abroad = shares * seeds["is_from_abroad"]
    signals = _by_meaning(table, taste) | _by_kin(table, taste)
    if not taste.is_from_ratings:  # Beside ratings, they have no weight.
        signals["themes"] = table.themes.shared_with(_spread(table, taste))
    signals |= {
        "co-ratings": taste.co_ratings,
        "genres": table.genres @ (shares @ table.genres[taste.rows]),
        "other audience": traits["genres"][:, AUDIENCES] @ (shares.sum() - 2 * audience) + audience.sum(),
        "director": _shared(traits["directors"], seeds["directors"], shares),
        "cast": _shared(traits["actors"], seeds["actors"], shares / 2),
        "era": _nearness(traits["year"], seeds["year"], shares, YEARS_OF_AN_ERA),
        "both from abroad": traits["is_from_abroad"] * abroad.sum(),
        "same language": _shared(traits["language"][:, None], seeds["language"][:, None], abroad),
    }
    strength = np.float32(1 if taste.is_from_ratings else min(taste.pulls.clip(0).sum() ** 0.5 or A_DISLIKE, 1))
    return {name: strength * values for name, values in signals.items()}


def _by_meaning(table: Table, taste: Taste) -> Signals:
    """A film's story stands in for the note and the kin that it lacks."""
    rows, pulls = taste.rows, taste.pulls
    told = table.stories.of(rows) * how_telling(table.traits[rows])[:, None]
    circles = np.where(table.circles.is_known[rows, None], table.circles.of(rows), told)
    stories = table.stories.cosines(_centre(pulls, told)) * how_telling(table.traits)
    terms = table.terms.by_column(_spread(table, taste)) * table.rarities**2
    alike = table.terms.by_row(terms)
    alike[rows] = 0
    return {
        "circle": table.circles.cosines(_centre(pulls, circles), A_STORY * stories),
        "story": stories,
        "feel": table.feels.cosines(_centre(pulls, table.feels.of(rows))),
        "terms": share_of_the_best(alike),
    }


def _centre(pulls: Vectors, vectors: Vectors) -> Vectors:
    """Their mean, as long as they are on average: that of many films is short, but tells no less."""
    weights = np.abs(pulls)
    return np.asarray(unit(pulls @ vectors) * (weights @ np.linalg.norm(vectors, axis=1)) / weights.sum(), np.float32)


def _by_kin(table: Table, taste: Taste) -> Signals:
    seeds = _spread(table, taste) / np.linalg.norm(taste.pulls)
    damping = 1 / np.sqrt(table.times_named + 4)
    named, naming = table.kin.by_column(seeds), table.kin.by_row(2 * seeds * np.sqrt(damping / 2))
    near = (named + naming) * np.sqrt(damping)
    further = table.kin.both_ways(near) * np.sqrt(damping)
    further[taste.rows] = 0
    return {"kin": named, "names it as kin": naming, "kin of kin": _root(share_of_the_best(further))}


def _spread(table: Table, taste: Taste) -> Vectors:
    pulls = table.zeros()
    pulls[taste.rows] = taste.pulls
    return pulls


def _shared(names: np.ndarray, theirs: np.ndarray, shares: Vectors) -> Vectors:
    """The shares of the seeds with which each film has a name in common."""
    distinct, places = np.unique(theirs, return_inverse=True)
    pulls = np.bincount(places.ravel(), np.repeat(shares, theirs.shape[1])) * (distinct > 0)
    rows, columns = np.nonzero(np.isin(names, distinct[distinct > 0]))
    summed = np.bincount(rows, pulls[distinct.searchsorted(names[rows, columns])], len(names))
    return _root(summed.clip(-1, 1).astype(np.float32))  # One film of thirty still counts.


def _nearness(values: Vectors, theirs: Vectors, shares: Vectors, scale: float) -> Vectors:
    """Of whole numbers from 0. One that is not known is fairly far from all."""
    every = np.append(np.arange(np.nanmax(values, initial=0) + 1), np.nan)
    nearness = np.nan_to_num(np.exp(-np.abs(every[:, None] - theirs) / scale), nan=0.4) @ shares
    return np.asarray(nearness[np.nan_to_num(values, nan=-1).astype(int).clip(-1)], np.float32)


def _root(values: Vectors) -> Vectors:
    return np.asarray(np.sign(values) * np.sqrt(np.abs(values)), np.float32)


def mainly(table: Table, genres: Pulls) -> Vectors:
    """How far each film is of the genres. Pulp Fiction is listed as a comedy, but few of its kin are."""
    has, total = table.traits["genres"], table.zeros()
    pulls = {GENRES.index(genre): pull for genre, pull in genres.items() if genre in GENRES}
    wanted = [column for column, pull in pulls.items() if pull > 0]
    if wanted:
        share = has[:, wanted].sum(axis=1) / has.sum(axis=1).clip(1)
        kin = table.kin.by_row(np.ones_like(total))
        for column in wanted:
            of_its_kin = (table.kin.by_row(has[:, column].astype(np.float32)) + share) / (kin + 1)
            total += pulls[column] / len(wanted) * has[:, column] * (0.3 + 0.2 * share + 0.5 * of_its_kin)
        if "Children" not in genres:
            total[has[:, [GENRES.index(genre) for genre in NICHES if genre not in genres]].any(axis=1)] *= 0.7
    return np.asarray(total + has @ np.array([min(pulls.get(at, 0), 0) for at in range(len(GENRES))]), np.float32)
