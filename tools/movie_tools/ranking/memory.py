"""How likely each film is to be the one whose story someone half remembers."""

import asyncio
import re
from collections import Counter

import numpy as np

from movie_tools.context import Context, Vectors
from movie_tools.names import words
from movie_tools.ranking.genres import GENRES
from movie_tools.ranking.matrices import share_of_the_best
from movie_tools.ranking.merits import Signals, fame, how_telling
from movie_tools.ranking.table import Table
from movie_tools.ranking.terms import stem, telling_words
from movie_tools.ranking.wording import Wording, direction_of, term_weights, text_matches

MOST_WORDS, MATCHES = 80, 1000
PASSAGE, MOST_PASSAGES = 80, 4
"""In words, about as many as the encoder reads."""
RECALLING = """
actor actors actress ago aired anyway believe cable cant channel character characters clip color colour couldnt detail
details didnt dont dvd early end ending english exactly google guess hbo honestly im isnt language late lol looked main
memories memory mid might name netflix part plot possibly probably recall released remember remembered remembering
rented scene scenes searched searching seemed seems shown somehow someone somewhere sorry story television think thought
trailer tried tv vague vaguely vhs wasnt wrong youtube
"""
"""These are about the remembering, and not about the film."""
_RECALLING = frozenset(RECALLING.split())
DATE = re.compile(r"\b(?P<year>19[2-9]\d|20[0-2]\d)(?P<s>['’]?s)?\b|\b(?P<decade>\d0)['’]?s\b")
YEARS_LATER, YEARS_EARLIER = 4, 10
"""A film may be much older than the day on which it was seen, but cannot be newer."""
A_LINE = 8
"""In telling words. Whoever needs no more takes the film to be well known."""


async def read_memory(context: Context, table: Table, text: str) -> Wording | None:
    rarities = {word: rarity for word, rarity in telling_words(text).items() if word not in _RECALLING}
    if not rarities:
        return None
    told, counts = text.split()[: PASSAGE * MOST_PASSAGES], Counter(words(text))
    rarest = sorted(rarities, key=lambda word: -rarities[word])[:MOST_WORDS]
    passages = {
        " ".join(passage): len(passage) / len(told)
        for passage in (told[start : start + PASSAGE] for start in range(0, len(told), PASSAGE))
    }
    direction, (summaries, plots) = await asyncio.gather(
        direction_of(context, passages | {" ".join(list(rarities)[:PASSAGE]): 1}),
        text_matches(context, table, {word: rarities[word] ** 0.3 * counts[word] ** 0.6 for word in rarest}, MATCHES),
    )
    terms, themes = term_weights(table, {text: 1}, rarities), table.themes.answering(direction, passages)
    return Wording(text, direction, terms, summaries, plots, themes, strength=1)


def recalls(table: Table, memory: Wording) -> Signals:
    traits, said = table.traits, {stem(word) for word in words(memory.text)}
    stories = table.stories.cosines(memory.direction) * how_telling(traits)
    genres = [at for at, genre in enumerate(GENRES) if stem(words(genre)[0]) in said and genre != "Film-Noir"]
    brevity = A_LINE / max(len(telling_words(memory.text)), A_LINE)
    return _dates(memory.text, traits["year"]) | {
        "plot": _above_the_rest(memory.plots),
        "summary": _above_the_rest(memory.summaries),
        "terms": share_of_the_best(table.terms.by_row(memory.terms)),
        "story": stories,
        "note": table.notes.cosines(memory.direction, stories),
        "genre": traits["genres"][:, genres].any(axis=1).astype(np.float32),
        "in living memory": np.nan_to_num((traits["year"] - 1950) / 35).clip(0, 1),
        "themes, in a line": np.float32(brevity**2) * memory.themes,
        "fame, in a line": np.float32(brevity) * np.maximum(fame(traits), np.log1p(table.times_named) / 4),
    }


def _dates(text: str, years: Vectors) -> Signals:
    """How far each film is outside all the dates, whether they are of its making or of its being seen."""
    named = []
    for date in DATE.finditer(text):
        first = int(date["year"]) if date["year"] else 1930 + (int(date["decade"]) - 30) % 100
        named += [first, first + 9] if date["s"] or date["decade"] else [first]
    if not named:
        return {}
    return {
        "too new": np.nan_to_num(1 - np.exp(-(years - max(named)).clip(0) / YEARS_LATER)),
        "too old": np.nan_to_num(1 - np.exp(-(min(named) - years).clip(0) / YEARS_EARLIER)),
    }


def _above_the_rest(scores: Vectors) -> Vectors:
    """Only the best matches have a score, so the last of those is taken to be no better than the others."""
    floor = scores[scores > 0].min() if np.count_nonzero(scores) >= MATCHES // 2 else 0
    return share_of_the_best((scores - floor).clip(0))
