"""How well each film answers some words: by its themes, its note, its summary and its plot."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from movie_tools.context import Context, Vectors
from movie_tools.ranking.genres import GENRES
from movie_tools.ranking.matrices import WIDTH, Rows, best_rows, share_of_the_best, unit
from movie_tools.ranking.merits import SHORTEST_STORY, Signals, how_telling
from movie_tools.ranking.table import A_STORY, Table
from movie_tools.ranking.terms import stem, telling_words, terms_of
from movie_tools.ranking.vocabulary import synonyms_in
from movie_tools.ranking.wishes import Pulls

ANY_REQUEST = "I am looking for some good movies to watch. Any recommendations?"
SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\s*\n\s*")
MOST_SENTENCES, MOST_PHRASES, MOST_WORDS, LONGEST_SENTENCE = 8, 12, 16, 400
IMPLIED = 0.7
"""What the synonym of some words in a message counts."""
FIRST_SENTENCE = 1.5
"""It is often a heading, which says in short what is wanted."""
TELLING = 3.0
"""A text counts in full from about so many rare words."""
MATCHES, CLOSEST = 500, 15
HAS_A_TERM = 0.4
"""From this value, a film has a term in full."""
CLOSE_ENOUGH = 0.4
"""The cosine from which a film matches although it has none of the words."""
OF_THE_THEME = 0.5


@dataclass(frozen=True)
class Wording:
    """Words that are all wanted, or all denied."""

    text: str
    direction: Vectors
    terms: Vectors
    """A weight for each term of the table's vocabulary."""
    summaries: Vectors
    plots: Vectors
    themes: Vectors
    strength: float


async def read_wording(context: Context, table: Table, phrases: Pulls, texts: Pulls) -> Wording | None:
    """None if they say nothing of any film, as "thanks, any more?" does."""
    sentences = _sentences(texts)
    implied = {ours: IMPLIED * pull for text, pull in texts.items() for ours in synonyms_in(text).values()}
    phrases = _strongest(implied | phrases, MOST_PHRASES)
    if not (passages := _mixed(phrases, sentences)):
        return None
    weights: Pulls = {}
    for passage, pull in passages.items():
        for word, rarity in (telling_words(passage) or dict.fromkeys(terms_of(passage)[:1], 1.0)).items():
            weights[word] = weights.get(word, 0) + pull * rarity
    # A plot that has the word "light" is no lighter for it.
    searched = {word: pull for word, pull in weights.items() if stem(word) not in table.feel_terms}
    direction, (summaries, plots) = await asyncio.gather(
        direction_of(context, passages), text_matches(context, table, _strongest(searched, MOST_WORDS), MATCHES)
    )
    strength = min(max([*phrases.values(), sum(sentences.values())]), 1)
    terms, themes = term_weights(table, passages, weights), table.themes.answering(direction, passages)
    return Wording(" ".join(passages), direction, terms, summaries, plots, themes, strength)


def without_titles(texts: Pulls, titles: Iterable[str]) -> Pulls:
    """Gone Girl is no wish for films about girls."""
    spelt = sorted({re.escape(title.removeprefix("The ")) for title in titles if len(title) > 3}, key=len, reverse=True)
    pattern = re.compile(rf"\b(the )?({'|'.join(spelt)})(?!\w)( \(\d{{4}}\))?", re.IGNORECASE)
    return {pattern.sub("", text): pull for text, pull in texts.items()} if spelt else texts


def _sentences(texts: Pulls) -> Pulls:
    """The most telling, each by how much it says. One vector for a long text would blur them, and miss its end."""
    weights: Pulls = {}
    for text, pull in texts.items():
        for place, sentence in enumerate(SENTENCE_END.split(text.strip())):
            for start in range(0, len(sentence), LONGEST_SENTENCE):
                part = sentence[start : start + LONGEST_SENTENCE]
                if telling := min(sum(telling_words(part).values()) / TELLING, 1):
                    weights[part] = pull * telling * (1 if place else FIRST_SENTENCE)
    return _strongest(weights, MOST_SENTENCES)


def _strongest(pulls: Pulls, how_many: int) -> Pulls:
    return dict(sorted(pulls.items(), key=lambda entry: -entry[1])[:how_many])


def _mixed(phrases: Pulls, sentences: Pulls) -> Pulls:
    """The phrases together count as much as the sentences, unless either are weak."""
    mixed: Pulls = {}
    for passages in (phrases, sentences):
        total = max(sum(passages.values()), 1)
        mixed |= {passage: mixed.get(passage, 0) + pull / total for passage, pull in passages.items()}
    return mixed


async def direction_of(context: Context, passages: Pulls) -> Vectors:
    """Their meaning, less what they share with any request. Zeros while there is nothing to compare it with."""
    texts = [ANY_REQUEST, *(passage.replace("cosy", "cozy") for passage in passages)]
    vectors = await context.encode(texts) if context.encode and context.catalogue.vector_films else None
    if vectors is None:
        return np.zeros(WIDTH, np.float32)
    direction = np.array([*passages.values()], np.float32) @ vectors[1:]
    return unit(direction - (direction @ vectors[0]) * vectors[0])


async def text_matches(context: Context, table: Table, words: Pulls, each: int) -> tuple[Vectors, Vectors]:
    """The BM25 scores of summaries and of plots."""
    if not words:
        return table.zeros(), table.zeros()
    asked = " ".join(f"{word}^{weight:.3f}" for word, weight in words.items())
    rows = await context.run("films/plot", words=asked, each=each)
    summaries, plots = (table.column(dict(zip(row["ids"], row["scores"], strict=True))) for row in rows)
    return summaries, plots


def term_weights(table: Table, passages: Pulls, words: Pulls) -> Vectors:
    weights = np.zeros(len(table.vocabulary), np.float32)
    pairs = [(term, pull) for passage, pull in passages.items() for term in set(terms_of(passage)) if " " in term]
    for term, weight in [*((stem(word), weight) for word, weight in words.items()), *pairs]:
        if term in table.vocabulary:
            weights[table.vocabulary[term]] += weight
    return np.asarray(weights**0.75 * table.rarities, np.float32)


def answers(table: Table, wording: Wording) -> Signals:
    stories = table.stories.cosines(wording.direction) * how_telling(table.traits)
    notes = table.notes.cosines(wording.direction, A_STORY * stories)
    terms = share_of_the_best(table.terms.by_row(wording.terms))
    signals = {
        "themes": wording.themes,
        "note": notes,
        "story": stories,
        "feel": table.feels.cosines(wording.direction),
        "circle": table.circles.cosines(wording.direction, A_STORY * stories),
        "terms": np.sqrt(terms),
        "terms of its kin": table.kin.both_ways(terms) / (table.kin.both_ways(np.ones_like(terms)) + 2),
        "summary": share_of_the_best(wording.summaries),
        "plot": share_of_the_best(wording.plots),
        "for children": table.traits["genres"][:, GENRES.index("Children")].astype(np.float32),
        "documentary": table.traits["genres"][:, GENRES.index("Documentary")].astype(np.float32),
    }
    signals |= _like_the_closest(table, (3 * notes + stories + terms) * table.traits["is_noted"], terms > 0)
    return {name: np.float32(wording.strength) * values for name, values in signals.items()}


def has_every_word(table: Table, phrases: Pulls) -> Vectors:
    """A future Los Angeles is neither any future nor any Los Angeles."""
    total = table.zeros()
    for phrase, pull in _strongest(phrases, MOST_PHRASES).items():
        columns = [table.vocabulary.get(stem(word)) for word in telling_words(phrase)]
        asked = np.zeros(len(table.vocabulary), np.float32)
        asked[[at for at in columns if at is not None]] = 1 / max(len(columns), 1)
        total += pull * table.terms.by_row(asked, at_most=HAS_A_TERM) ** 3 / HAS_A_TERM**3
    return total / np.float32(max(sum(phrases.values()), 1))


def borne_out(table: Table, wording: Wording, examples: Rows) -> Vectors:
    """Of all that a message says, the words that its examples have too are what they are examples of."""
    are_examples = table.zeros()
    are_examples[examples] = 1 / len(examples)
    asked = wording.terms * table.terms.by_column(are_examples)
    return np.float32(wording.strength) * share_of_the_best(table.terms.by_row(asked, at_most=HAS_A_TERM), 0.05)


def _like_the_closest(table: Table, match: Vectors, has_a_term: np.ndarray) -> Signals:
    """The films whose notes match best show what the words mean, and name others of the kind."""
    match = match + 0.1 * np.log1p(table.times_named) * (has_a_term | (match > 0))
    rows, closest = best_rows(match, CLOSEST), table.zeros()
    shares = match[rows].clip(0) ** 3
    closest[rows] = shares = shares / max(shares.sum(), 1e-6)
    return {
        "kin of the closest": np.sqrt(share_of_the_best(table.kin.both_ways(closest), 0.15)),
        "circle of the closest": table.circles.cosines(shares @ table.circles.of(rows)),
    }


def matching(table: Table, wording: Wording) -> NDArray[np.bool_]:
    """The films that have one of the words, or are close to them in meaning."""
    stories = table.stories.cosines(wording.direction) * (table.traits["story_words"] >= SHORTEST_STORY)
    is_close = np.maximum(stories, table.notes.cosines(wording.direction)) >= CLOSE_ENOUGH
    is_close |= wording.themes >= OF_THE_THEME
    return np.asarray(is_close | (table.terms.by_row(wording.terms) + wording.summaries + wording.plots > 0))
