"""Gathers the few hundred films that are worth scoring. Each source applies the conditions in the graph."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from movie_cypher import Row
from movie_tools.conditions import condition
from movie_tools.context import Context, Vectors
from movie_tools.moods import MOODS
from movie_tools.ranking.genres import RARITY
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.wish import Likes, Wish
from movie_tools.stories import Story, encoded, find_stories, well_liked

CO_RATED, NEAREST, OF_A_KIND, ON_A_TOPIC = 200, 80, 40, 80
BEST_LIKED, BEST_LIKED_BESIDES = 150, 40
"""With no other source of films, or under conditions that may rule out all of theirs; and otherwise."""
KIND_DEPTH = 5000
"""How far down the best-liked films to look for those of a seed's genres."""
SEEDS_FOR_PEOPLE, LEADS = 8, 3
ANY_MOOD, SHARED = [mood.sounds for mood in MOODS], 0.6


@dataclass
class Pool:
    films: list[Traits]
    cosines: dict[str, Vectors] = field(default_factory=dict)
    """To "mine", "theirs", "both", "mood" and "unlike", where that is known. NaN for a film with no vector."""
    stories: dict[str, Story] = field(default_factory=dict)
    """The matches for the topic."""
    mood_matches: dict[str, Story] = field(default_factory=dict)
    is_complete: bool = False
    """Whether it holds every film that fits."""


async def gather(context: Context, wish: Wish, q: Row) -> Pool:
    pool, towards = Pool([]), await _directions(context, wish)
    ids, near, people = list[str](), list[Vectors](), list[str]()
    if tags := [word for mood in wish.moods for word in mood.tags.split()]:
        pool.mood_matches = {story.id: story for story in await find_stories(context, tags, None, q)}
    if wish.topic:
        pool.stories = {story.id: story for story in (await find_stories(context, None, wish.topic, q))[:ON_A_TOPIC]}
        ids = list(pool.stories)
    else:
        is_open = bool(wish.mine.liked) and not q["is_narrowed"] and not wish.mine.from_ratings
        wanted = BEST_LIKED_BESIDES if is_open else BEST_LIKED
        ids = await well_liked(context, q, wanted)
        pool.is_complete = len(ids) < wanted
        if not pool.is_complete:
            ids += list(pool.mood_matches)[:NEAREST] + await _of_their_kinds(context, wish, q)
            ids += co_rated(wish.mine) + co_rated(wish.theirs)
            near = [vector for name, vector in towards.items() if name != "unlike"]
            people = _people(wish.mine) + _people(wish.theirs)

    sources = {"ids": ids, "near": [each.tolist() for each in near], "people": people, "each": NEAREST}
    asked = sources | {"conditions": q["conditions"], "towards": [each.tolist() for each in towards.values()]}
    rows = sorted(await context.run("films/candidates", q=asked), key=lambda row: row["traits"]["id"])
    pool.films = [Traits(**row["traits"]) for row in rows]
    for place, (name, vector) in enumerate(towards.items()):
        pool.cosines[name] = np.array([row["cosines"][place] for row in rows], np.float32) * np.linalg.norm(vector)
    return pool


async def _directions(context: Context, wish: Wish) -> dict[str, Vectors]:
    found = {"mine": wish.mine.centre(), "theirs": wish.theirs.centre()}
    for name, is_denied in (("mood", False), ("unlike", True)):
        texts = [mood.sounds for mood in wish.moods if mood.is_denied == is_denied]
        vectors = await encoded(context, texts + ANY_MOOD) if texts else None
        if vectors is not None:
            # Less what all moods share, or the films with the most adjectives would suit every one.
            found[name] = vectors[: len(texts)].mean(axis=0) - SHARED * vectors[len(texts) :].mean(axis=0)
    if (mine := found["mine"]) is not None and (theirs := found["theirs"]) is not None:
        found["both"] = mine + theirs
    return {name: vector for name, vector in found.items() if vector is not None and vector.any()}


def co_rated(likes: Likes) -> list[str]:
    own, summed = {seed.film.id for seed in likes.seeds}, likes.co_ratings()
    pulled = [id for id, weight in summed.items() if weight > 0 and id not in own]
    return sorted(pulled, key=summed.__getitem__, reverse=True)[:CO_RATED]


def _people(likes: Likes) -> list[str]:
    films = [seed.film for seed in likes.liked[:SEEDS_FOR_PEOPLE]]
    directors = [name for film in films for name in film.directors[:2]]
    # A name that is given twice counts twice, which puts a director's films before an actor's.
    return directors + directors + [name for film in films for name in film.actors[:LEADS]]


async def _of_their_kinds(context: Context, wish: Wish, q: Row) -> list[str]:
    """The best-liked films of the genres that matter most to each viewer."""
    kinds = [[condition("genre", wish.preferred_genres)]] if wish.preferred_genres else []
    mine, theirs = _telling_genres(wish.mine), wish.theirs.genres[:3] or _telling_genres(wish.theirs)
    if mine and theirs:
        kinds.append([condition("genre", mine[:1]), condition("genre", theirs[:1])])
    for genres in (mine, theirs):
        each = [condition("genre", [genre]) for genre in genres]
        kinds += [each[:size] for size in {1, len(each)} if each]
    ids = []
    for kind in kinds:
        ids += await well_liked(context, q | {"conditions": kind + q["conditions"]}, OF_A_KIND, KIND_DEPTH)
    return ids


def _telling_genres(likes: Likes) -> list[str]:
    weights = Counter[str]()
    for seed in likes.liked:
        weights.update({genre: round(100 * seed.pull * RARITY.get(genre, 0)) for genre in seed.film.genres})
    return [genre for genre, weight in weights.most_common(2) if weight]
