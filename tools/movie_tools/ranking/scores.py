"""Sums the signals to one score for each film."""

import asyncio
import zlib
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from movie_tools.context import Context, Vectors
from movie_tools.genres import genre_words
from movie_tools.ranking import weights
from movie_tools.ranking.feel import has_the_feel
from movie_tools.ranking.likeness import Taste, likeness, mainly, read_taste
from movie_tools.ranking.memory import read_memory, recalls
from movie_tools.ranking.merits import Signals, merits, shortfall
from movie_tools.ranking.table import Table, code
from movie_tools.ranking.terms import telling_words, terms_of
from movie_tools.ranking.vocabulary import in_our_words, is_a_feel
from movie_tools.ranking.weights import Weights
from movie_tools.ranking.wishes import Pulls, Wishes
from movie_tools.ranking.wording import (
    Wording,
    answers,
    borne_out,
    direction_of,
    has_every_word,
    matching,
    read_wording,
    without_titles,
)

BRIEF, DETAILED, A_SUBJECT = 1.5, 6.0, 2.0
"""In rare words. A film that is named counts as one."""
PLEASING = 0.9
LEADS = 3


@dataclass(frozen=True)
class Aim:
    """The wishes, with all that had to be looked up or encoded for them."""

    wishes: Wishes
    table: Table
    tastes: list[Taste]
    wanted: Wording | None
    subjects: Pulls = field(default_factory=dict)
    """The phrases that are wanted, and are no feel."""
    feel: Wording | None = None
    denied_subjects: Wording | None = None
    denied_feel: Wording | None = None
    of_the_genres: Vectors | None = None
    """How high each film stands in the themes of the genres, where nothing else is asked for."""

    @property
    def has_examples(self) -> bool:
        return any((taste.pulls > 0).any() and not taste.is_from_ratings for taste in self.tastes)

    @property
    def has_a_direction(self) -> bool:
        likes = any((taste.pulls > 0).any() or taste.viewer.genres for taste in self.tastes)
        return bool(likes or self.wanted or self.wishes.proposed)

    @property
    def detail(self) -> float:
        """From 0 for a title or a word alone, to 1 for a few sentences or a list of films."""
        wishes = self.wishes
        said = max((pull * sum(telling_words(text).values()) for text, pull in wishes.texts.items()), default=0)
        named = [*wishes.people.values(), *(pull for viewer in wishes.viewers for pull in viewer.films.values())]
        said += sum(pull >= 1 for pull in named) + A_SUBJECT * sum(self.subjects.values())
        return min(max((said - BRIEF) / (DETAILED - BRIEF), 0), 1)

    @property
    def is_a_search(self) -> bool:
        """Whether a subject is all that is asked for. Any film is more or less cosy, but few are about sharks."""
        return bool(self.subjects) and not (self.has_examples or self.wishes.proposed or self.wishes.texts)


async def read_aim(context: Context, table: Table, wishes: Wishes) -> Aim:
    if wishes.is_a_memory:
        told = " ".join(text for text, pull in [*wishes.texts.items(), *wishes.words.items()] if pull > 0)
        return Aim(wishes, table, [], await read_memory(context, table, " ".join([told, *wishes.people])))
    titles = [table.titles[row] for viewer in wishes.viewers for row in table.rows_of(viewer.films)]
    texts = without_titles({text: pull for text, pull in wishes.texts.items() if pull > 0}, titles)
    phrases = {in_our_words(table, phrase): pull for phrase, pull in wishes.words.items() if terms_of(phrase)}

    def those(sign: int, are_feels: bool) -> Pulls:
        signed = {phrase: sign * pull for phrase, pull in phrases.items() if sign * pull > 0}
        return {phrase: pull for phrase, pull in signed.items() if is_a_feel(table, phrase) == are_feels}

    subjects, feels = those(1, are_feels=False), those(1, are_feels=True)
    beside = {feel: pull * (weights.FEELS_BESIDE_EXAMPLES if titles else 1) for feel, pull in feels.items()}
    tastes = [read_taste(context, table, each, {} if at else wishes.people) for at, each in enumerate(wishes.viewers)]
    wanted, read_tastes = await asyncio.gather(
        read_wording(context, table, subjects | beside, texts), asyncio.gather(*tastes)
    )
    return Aim(
        wishes,
        table,
        read_tastes,
        wanted,
        subjects,
        feel=await read_wording(context, table, feels, {}),
        denied_subjects=await read_wording(context, table, those(-1, are_feels=False), {}),
        denied_feel=await read_wording(context, table, those(-1, are_feels=True), {}),
        of_the_genres=None if wanted or titles else await _of_the_genres(context, table, wishes.viewers[0].genres),
    )


async def _of_the_genres(context: Context, table: Table, genres: Pulls) -> Vectors | None:
    if not (wanted := [genre_words(genre) for genre, pull in genres.items() if pull >= 1]):
        return None
    phrase = {" ".join(wanted): 1.0}
    return table.themes.answering(await direction_of(context, phrase), phrase)


def scores(aim: Aim) -> Vectors:
    """Minus infinity for a film that is not to be offered."""
    table, wanted = aim.table, aim.wanted
    if aim.wishes.is_a_memory:
        total = summed(table, recalls(table, wanted), weights.MEMORY) if wanted else table.zeros()
        may_be_it = table.column(dict.fromkeys(aim.wishes.proposed, 1)) > 0
        total[~(may_be_it | matching(table, wanted) if wanted else may_be_it)] = -np.inf
        return total
    total = _suitability(aim)
    if wanted and aim.is_a_search:
        total[~matching(table, wanted)] = -np.inf
    return total


def _suitability(aim: Aim) -> Vectors:
    table = aim.table
    total = _for_the_viewers(aim) + summed(table, merits(table), _merit_weights(aim))
    if aim.wanted:
        total += _by_words(aim, aim.wanted)
    if aim.of_the_genres is not None:
        total += weights.THEMES_OF_A_GENRE * aim.of_the_genres
    total += _by_feel(aim) + weights.KIN_OF_A_SHOW * np.sqrt(table.column(aim.wishes.kin))
    for name, pull in aim.wishes.people.items():
        total += weights.WITH_AN_ADMIRED_STAR * pull * (table.traits["actors"][:, :LEADS] == code(name)).any(axis=1)
    if aim.denied_subjects:
        total -= summed(table, answers(table, aim.denied_subjects), weights.DENIED).clip(0)
    if not aim.has_a_direction:
        total += weights.LUCK * np.random.default_rng(zlib.crc32(aim.wishes.seed.encode())).random(len(table))
    return total


def _by_words(aim: Aim, wanted: Wording) -> Vectors:
    closeness = summed(aim.table, answers(aim.table, wanted), weights.WORDS)
    has_them = has_every_word(aim.table, aim.subjects)
    if aim.has_examples:
        examples = np.concatenate([taste.rows[taste.pulls > 0] for taste in aim.tastes if not taste.is_from_ratings])
        share = 1 if aim.subjects else max(aim.wishes.texts.values(), default=1)
        return np.asarray(
            share * weights.WORDS_BESIDE_EXAMPLES * (closeness + has_them)
            + weights.BORNE_OUT * borne_out(aim.table, wanted, examples)
            - share * weights.OFF_THE_SUBJECT * wanted.strength * aim.detail * shortfall(closeness),
            np.float32,
        )
    more = 0 if any(map(aim.table.themes.has_one_for, aim.subjects)) else (1 - aim.detail) * weights.WITHOUT_A_THEME
    return closeness + np.float32(weights.EVERY_WORD + more) * has_them


def _by_feel(aim: Aim) -> Vectors:
    """A feel may lead away from an example, but should stay within a subject."""
    total = aim.table.zeros()
    if aim.feel:
        total += _weight_of_a_feel(aim) * aim.feel.strength * has_the_feel(aim.table, aim.feel)
    if aim.denied_feel:
        total -= weights.DENIED_FEEL * aim.denied_feel.strength * has_the_feel(aim.table, aim.denied_feel)
    return total * np.float32(1 - (1 - weights.FEELS_BESIDE_A_SUBJECT) * max(aim.subjects.values(), default=0))


def _weight_of_a_feel(aim: Aim) -> float:
    weight = weights.FEEL - aim.detail * weights.LESS_IF_DETAILED
    if aim.has_examples and aim.wishes.texts:  # In prose, a feel mostly describes the examples.
        weight *= weights.FEEL_IN_PROSE
    return max(weight, weights.FEEL_THAT_STEERS) if aim.wishes.is_steered else weight


def summed(table: Table, signals: Signals, weighting: Weights) -> Vectors:
    total = table.zeros()
    for name, values in signals.items():
        total += weighting.get(name, 0) * values
    return total


def _blended(aim: Aim, brief: Weights, detailed: Weights) -> Weights:
    detail = aim.detail
    return {name: (1 - detail) * brief[name] + detail * detailed[name] for name in brief}


def _merit_weights(aim: Aim) -> Weights:
    if aim.has_examples or aim.wanted or len(aim.tastes) > 1:
        return _blended(aim, weights.MERITS_IF_BRIEF, weights.MERITS_IF_DETAILED)
    return weights.MERITS_BY_RATINGS if any((taste.pulls > 0).any() for taste in aim.tastes) else weights.MERITS_ALONE


def _for_the_viewers(aim: Aim) -> Vectors:
    each = [suits for taste in aim.tastes if (suits := _suits(aim, taste)).any()]
    if len(each) < 2:
        return each[0] if each else aim.table.zeros()
    standings = np.array([_standing(suits) for suits in each])
    return np.asarray(weights.LEAST_PLEASED * standings.min(0) + weights.ALL_VIEWERS * standings.mean(0), np.float32)


def pleased(aim: Aim) -> dict[str, NDArray[np.bool_]]:
    """For each viewer of whom anything is known, which films are among the best for them."""
    each = {taste.viewer.name: _suits(aim, taste) for taste in aim.tastes}
    return {name: suits > np.quantile(suits, PLEASING) for name, suits in each.items() if suits.any()}


def _suits(aim: Aim, taste: Taste) -> Vectors:
    table = aim.table
    by_examples = _blended(aim, weights.EXAMPLES_IF_BRIEF, weights.EXAMPLES_IF_DETAILED)
    suits = summed(table, likeness(table, taste), weights.RATINGS if taste.is_from_ratings else by_examples)
    if taste.is_from_ratings and aim.wanted:
        suits *= 1 - (1 - weights.RATINGS_BESIDE_WORDS) * aim.wanted.strength
    by_genre = np.float32(weights.MAINLY * (1 - aim.detail / 2))
    return suits + by_genre * mainly(table, taste.viewer.genres) if taste.viewer.genres else suits


def _standing(values: Vectors) -> Vectors:
    """From 0 to 1, by a film's place among all, so that the scores of two viewers can be compared."""
    as_good = len(values) - np.sort(values).searchsorted(values)
    standing = np.log((1.02 * len(values)) / (as_good + 0.02 * len(values)))
    return np.asarray(standing / max(standing.max(), 1e-6), np.float32)
