"""Gathers the few hundred films that are worth scoring. Each source applies the conditions in the graph."""

from dataclasses import dataclass, field

import numpy as np

from movie_cypher import Row
from movie_tools.context import Context, Vectors
from movie_tools.ranking.kinds import kinds_for
from movie_tools.ranking.moods import direction_of
from movie_tools.ranking.stories import Story, find_stories
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.well_liked import well_liked
from movie_tools.ranking.wish import Likes, Wish

CO_RATED, NEAREST, BY_WORDS = 200, 60, 80
BEST_LIKED, BEST_LIKED_BESIDE_A_FILM = 150, 40
SEEDS_FOR_PEOPLE, LEADS = 8, 3


@dataclass
class Pool:
    films: list[Traits] = field(default_factory=list)
    cosines: dict[str, Vectors] = field(default_factory=dict)
    """To "mine", "theirs" and "mood", where that is known. NaN for a film with no vector."""
    on_the_topic: dict[str, Story] = field(default_factory=dict)
    in_the_mood: dict[str, Story] = field(default_factory=dict)
    is_complete: bool = True
    """Whether it holds every film that may be offered."""


async def gather(context: Context, wish: Wish, q: Row) -> Pool:
    pool, towards = Pool(), await _directions(context, wish)
    if tags := [word for mood in wish.moods for word in mood.tags.split()]:
        pool.in_the_mood = _by_id(await find_stories(context, tags, None, q))
    if wish.topic:
        pool.on_the_topic = _by_id(await find_stories(context, None, wish.topic, q))
        ids = list(pool.on_the_topic)[:BY_WORDS]
    else:
        wanted = _best_liked_wanted(wish, q)
        liked = await well_liked(context, q, wanted, kinds_for(wish))
        ids, pool.is_complete = liked.ids + liked.of_the_kinds, len(liked.ids) < wanted

    vectors = [vector.tolist() for vector in towards.values()]
    asked = {"ids": ids, "near": [], "people": [], "each": NEAREST, "towards": vectors, "conditions": q["conditions"]}
    if not pool.is_complete:
        ids += list(pool.in_the_mood)[:BY_WORDS] + co_rated(wish.mine) + co_rated(wish.theirs)
        asked |= {"ids": ids, "near": _between(towards), "people": _people(wish.mine) + _people(wish.theirs)}

    [found] = await context.run("films/candidates", q=asked)
    pool.films = [Traits(**traits) for traits in found["traits"]]
    for place, (name, vector) in enumerate(towards.items()):
        pool.cosines[name] = np.array([its[place] for its in found["cosines"]], np.float32) * np.linalg.norm(vector)
    return pool


def co_rated(likes: Likes) -> list[str]:
    summed = likes.co_ratings
    pulled = [id for id, weight in summed.items() if weight > 0]
    return sorted(pulled, key=lambda id: -summed[id])[:CO_RATED]


def _best_liked_wanted(wish: Wish, q: Row) -> int:
    """A named film brings enough candidates of its own, unless conditions may rule them all out."""
    if wish.mine.names_a_film and not q["is_narrowed"]:
        return BEST_LIKED_BESIDE_A_FILM
    return BEST_LIKED


async def _directions(context: Context, wish: Wish) -> dict[str, Vectors]:
    found = {
        "mine": wish.mine.centre(),
        "theirs": wish.theirs.centre(),
        "mood": await direction_of(context, wish.moods),
    }
    return {name: vector for name, vector in found.items() if vector is not None and vector.any()}


def _between(directions: dict[str, Vectors]) -> list[list[float]]:
    """One vector for them all, or none: a search of the vector index is the dearest step."""
    summed = np.sum([vector / np.linalg.norm(vector) for vector in directions.values()], axis=0)
    return [summed.tolist()] if summed.any() else []


def _people(likes: Likes) -> list[str]:
    films = [seed.film for seed in likes.liked[:SEEDS_FOR_PEOPLE]]
    directors = [name for film in films for name in film.directors[:2]]
    # A name that is given twice counts twice, which puts a director's films before an actor's.
    return directors + directors + [name for film in films for name in film.actors[:LEADS]]


def _by_id(stories: list[Story]) -> dict[str, Story]:
    return {story.id: story for story in stories}
