"""Finds films by what they are about: their summaries' words, through the full-text index, and their vectors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.conditions import Condition
from movie_tools.context import Context, Vectors
from movie_tools.names import commonness, words
from movie_tools.ranking.well_liked import well_liked

MOST_WORDS = 40
TOO_COMMON = 5.95
TOPIC_WORDS = 3
"""Up to this many words are a topic, whose conditions are meant. More are a memory, which is often partly wrong."""
EACH = 100
"""How many films the words bring, the vector, and the conditions."""
CLOSE_ENOUGH = 0.4
"""The cosine from which a film matches although it has none of the words."""
BY_WORDS, BY_MEANING, BY_FAME, BY_A_MISSED_HINT = 0.4, 2.0, 0.12, 0.2
"""The first three were chosen on benchmarks/descriptions-tuning.jsonl."""
SHORTEST_STORY, FULL_STORY = 15, 40
"""In words. With fewer than the first, a summary only says what kind of film it is."""
WITHOUT_A_STORY = 0.75
MOSTLY = 0.9


@dataclass(frozen=True)
class Story:
    id: str
    wording: float
    """How well its words match, from 0 to 1 for the best."""
    relevance: float
    """By words and meaning together."""
    likelihood: float
    """That it is the film meant: people half remember well-known films far more often than obscure ones."""


def telling_words(text: str) -> list[str]:
    """Lower-case letters and digits only, so that nothing in them is Lucene's syntax."""
    distinct = dict.fromkeys(word for word in words(text.replace("'s", "")) if commonness(word) < TOO_COMMON)
    return [word for word in distinct if 1 < len(word) < 40][:MOST_WORDS]


def how_telling(story_words: int) -> float:
    """How much a film's cosine counts. A vector of little more than a title and genres is near to everything."""
    return min(max(story_words / FULL_STORY, 0.3), 1)


async def encoded(context: Context, texts: Sequence[str]) -> Vectors | None:
    """None while there is nothing to compare them with."""
    return await context.encode(texts) if texts and context.encode and context.holdings.vector_films else None


def still_reading(context: Context) -> str:
    """What to say beside a search by meaning."""
    held, films = context.holdings.vector_films, context.holdings.films
    if held >= MOSTLY * films:
        return ""
    return f"I can search {held:,} of {films:,} films by meaning so far; a running service adds the rest by itself."


async def find_stories(
    context: Context, terms: list[str] | None, text: str | None, q: Row, hints: Sequence[Condition] = ()
) -> list[Story]:
    """Those that meet the conditions of `q`, the most relevant first. Without `terms`, they are taken from the text."""
    terms = terms or telling_words(text or "")
    if not terms:
        return []
    is_a_topic = len(terms) <= TOPIC_WORDS
    vectors = await encoded(context, [f"a film about {text}" if is_a_topic else text] if text else [])
    near = [] if vectors is None else vectors.tolist()
    # The nearest films may all fail the conditions, so some that meet them are compared too.
    ids = (await well_liked(context, q, EACH)).ids if near and q["is_narrowed"] else []
    verbatim = [term.removesuffix("s") for term in terms] if is_a_topic else []
    asked = {"words": " ".join(terms), "verbatim": verbatim, "near": near, "ids": ids, "each": EACH}
    [found] = await context.run("films/plot", q=asked | {"conditions": q["conditions"], "hints": list(hints)})
    return sorted(_stories(found["films"]), key=lambda story: (-story.relevance, story.id))


def _stories(rows: list[Row]) -> list[Story]:
    rows = [row for row in rows if row["score"] or (_has_a_story(row) and row["cosine"] >= CLOSE_ENOUGH)]
    # The index holds stems, in which boxing and the box office are one, so a word as it was typed counts more.
    wordings = [row["score"] * (1 + row["verbatim"]) for row in rows]
    best_wording = max(wordings, default=0) or 1
    best_cosine = max((row["cosine"] or 0 for row in rows), default=0) or CLOSE_ENOUGH
    stories = []
    for row, wording in zip(rows, wordings, strict=True):
        wording /= best_wording
        # A film that has no vector yet is taken to be as close in meaning as it is in words.
        cosine = wording * best_cosine if row["cosine"] is None else row["cosine"]
        relevance = BY_WORDS * wording + BY_MEANING * cosine * (1 if _has_a_story(row) else WITHOUT_A_STORY)
        likelihood = relevance + BY_FAME * math.log1p(row["fame"]) - BY_A_MISSED_HINT * row["missed"]
        stories.append(Story(row["id"], wording, relevance, likelihood))
    return stories


def _has_a_story(row: Row) -> bool:
    return row["cosine"] is not None and row["story_words"] >= SHORTEST_STORY
