"""Fits the tables of movie_tools/ranking/weights.py, and prints them with the scores of two folds.

    python benchmarks/fit_ranking.py wishes EVAL     while `movie-agent up` is running; EVAL is the sets' folder
    python benchmarks/fit_ranking.py memory EVAL     the same
    python benchmarks/fit_ranking.py ratings DATA    on a split of the ratings that recommendations.py trains on

It maximises the chance of drawing a right film, when each is drawn in proportion to exp(score). No message is read:
the wishes come from the marks of posts.txt, and from the titles in the dialogues.
"""

import asyncio
import re
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import recommendations
import requests_with_answers as sets
from common import with_vectors
from movie_agent import Agent, Settings
from movie_agent.evaluation.cases import read_cases
from movie_agent.stack import running
from movie_tools.context import Context
from movie_tools.ranking import weights
from movie_tools.ranking.likeness import likeness
from movie_tools.ranking.matrices import best_rows
from movie_tools.ranking.memory import recalls
from movie_tools.ranking.merits import Signals, merits
from movie_tools.ranking.reading import film_table
from movie_tools.ranking.scores import Aim, read_aim, scores
from movie_tools.ranking.wishes import Viewer, Wishes
from movie_tools.ranking.wording import answers
from requests_with_answers import Case, Ids

POOL, STEPS, SHRINKING = 1000, 8, 0.001
AGAINST = ("other audience", "sequel", "too new", "too old", "for children", "documentary")
"""Every other signal may only count for a film."""
SHARES = {"posts": 2, "their words": 1.5, "their films": 1.5, "dialogues": 0.6}
"""How much a case counts. People in the dialogues suggest famous films whatever they are asked."""
LAST_YEAR_OF_THE_DIALOGUES = 2018

Name = tuple[str, str]
"""Of a table, and of a signal in it."""


@dataclass
class Example:
    kind: str
    fold: int
    signals: dict[Name, np.ndarray]
    is_right: np.ndarray

    def matrix(self, names: list[Name]) -> np.ndarray:
        return np.stack([self.signals.get(name, np.zeros(len(self.is_right), np.float32)) for name in names], axis=1)


def signals_of(aim: Aim) -> dict[Name, np.ndarray]:
    def scaled(table: str, signals: Signals, share: float = 1) -> dict[Name, np.ndarray]:
        return {(table, name): share * values for name, values in signals.items() if name in getattr(weights, table)}

    if aim.wishes.is_a_memory:
        return scaled("MEMORY", recalls(aim.table, aim.wanted)) if aim.wanted else {}
    alike, its_own = likeness(aim.table, aim.tastes[0]), merits(aim.table)
    if aim.tastes[0].is_from_ratings:
        return scaled("RATINGS", alike) | scaled("MERITS_BY_RATINGS", its_own)
    signals = {}
    for table, each in (("EXAMPLES", alike), ("MERITS", its_own)):
        signals |= scaled(f"{table}_IF_BRIEF", each, 1 - aim.detail) | scaled(f"{table}_IF_DETAILED", each, aim.detail)
    share = weights.WORDS_BESIDE_EXAMPLES if aim.has_examples else 1
    return signals | (scaled("WORDS", answers(aim.table, aim.wanted), share) if aim.wanted else {})


async def example(context: Context, kind: str, number: int, wishes: Wishes, right: list[str]) -> Example:
    """The films that today's weights like best. Of a dialogue's time, and none that was named or rated."""
    table, viewer = await film_table(context), wishes.viewers[0]
    aim = await read_aim(context, table, wishes)
    scored = scores(aim)
    scored[table.rows_of([*viewer.films, *(rating["id"] for rating in viewer.ratings)])] = -np.inf
    if kind in ("suggestions", "dialogues"):
        scored[table.traits["year"] > LAST_YEAR_OF_THE_DIALOGUES] = -np.inf
    rows = best_rows(scored, min(POOL, np.isfinite(scored).sum() or 1))
    signals = {name: values[rows].astype(np.float32) for name, values in signals_of(aim).items()}
    return Example(kind, number % 2, signals, np.isin(rows, table.rows_of(right)))


async def of_wishes(context: Context, folder: Path) -> AsyncIterator[Example]:
    ids = Ids(context)
    for number, case in enumerate(sets.posts()):
        for kind, wishes in (await _readings(ids, case.message)).items():
            yield await example(context, kind, number, wishes, await ids.of(case.right))
    for number, case in enumerate(sets.suggestions(folder, "train")):
        if liked := dict.fromkeys(await ids.of([case.message]), 1.0):
            yield await example(context, "suggestions", number, Wishes([Viewer(films=liked)]), await ids.of(case.right))
    for number, case in enumerate(sets.dialogues(folder, "train")[::2]):
        if (wishes := await _history(ids, case)).viewers[0].films:
            yield await example(context, "dialogues", number // 10, wishes, await ids.of(case.right))


async def _readings(ids: Ids, post: str) -> dict[str, Wishes]:
    """As a good reader and a poor one would have it, and cut down to its films or its words."""
    films = dict.fromkeys(await ids.of(re.findall(r"\{([^-].*?)\}", post)), 1.0)
    films |= dict.fromkeys(await ids.of(re.findall(r"\{-(.*?)\}", post)), -1.0)
    words, people = (dict.fromkeys(re.findall(mark, post), 1.0) for mark in (r"\[([^-].*?)\]", "<(.*?)>"))
    texts = {sets.MARK.sub("", re.sub(r"\{.*?\}|\[-.*?\]|<.*?>", "", post)): 1.0}
    readings = {
        "posts": Wishes([Viewer(films=films)], words, texts, people),
        "posts, with no phrase marked": Wishes([Viewer(films=films)], {}, texts, people),
    }
    if films:
        readings["their films"] = Wishes([Viewer(films=films)])
    elif words:
        readings["their words"] = Wishes([Viewer()], words)
    return readings


async def _history(ids: Ids, case: Case) -> Wishes:
    wishes = Wishes([Viewer()])
    for turns_ago, (asked, answered) in reversed(list(enumerate(reversed(case.history), 1))):
        pull = max(0.8**turns_ago, 0.3)
        for text, share in ((answered, 0.5), (asked, 1)):
            named = await ids.of([title for title in case.named if title in text])
            wishes.viewers[0].films |= dict.fromkeys(named, share * pull)
        wishes.texts[asked] = pull
    return wishes


async def of_memories(context: Context, folder: Path) -> AsyncIterator[Example]:
    ids, lines = Ids(context), read_cases(Path(__file__).with_name("descriptions-tuning.jsonl"))
    one_line = [Case(line.turns[0], line.expect.says[:1]) for line in lines]
    for kind, cases in (("remembered", sets.remembered(folder)), ("one line", one_line)):
        for number, case in enumerate(cases):
            wishes = Wishes([Viewer()], texts={case.message: 1}, is_a_memory=True)
            yield await example(context, kind, number, wishes, await ids.of(case.right))


async def of_ratings(context: Context, data: Path) -> AsyncIterator[Example]:
    training, targets = inner_split(data)
    for number, (user, right) in enumerate(targets.items()):
        rows = reversed(training[user])
        ratings = [{"id": row["movieId"], "stars": float(row["rating"]), "timestamp": row["timestamp"]} for row in rows]
        yield await example(context, "ratings", number, Wishes([Viewer(ratings=ratings)]), list(right))


def inner_split(data: Path) -> tuple[recommendations.Ratings, dict[str, set[str]]]:
    return recommendations.split(recommendations.split(recommendations.read_ratings(data))[0])


def fit(examples: list[Example], names: list[Name]) -> np.ndarray:
    """By Newton's method. A weight that takes the wrong sign is held at 0 from then on."""
    examples = [each for each in examples if each.is_right.any()]
    rows, sizes = np.concatenate([each.matrix(names) for each in examples]), [len(each.is_right) for each in examples]
    starts, shares = np.cumsum([0, *sizes[:-1]]), np.array([SHARES.get(each.kind, 1) for each in examples], np.float32)
    shares /= shares.sum()
    wanted = np.concatenate([each.is_right / each.is_right.sum() for each in examples])
    signs = np.array([-1 if name in AGAINST else 1 for _, name in names])
    fitted, shrinking = np.zeros(len(names)), np.full(len(names), SHRINKING)
    for step in range(2 * STEPS):
        odds = np.exp(rows @ fitted)
        drawn = (odds / np.repeat(np.add.reduceat(odds, starts), sizes)).astype(np.float32)
        means = np.add.reduceat(rows * drawn[:, None], starts)
        curvature = (rows.T * (drawn * np.repeat(shares, sizes))) @ rows - (means.T * shares) @ means
        slope = ((wanted - drawn) * np.repeat(shares, sizes)) @ rows - shrinking * fitted
        fitted += min(0.2 + step / STEPS, 1) * np.linalg.solve(curvature + np.diag(shrinking), slope)
        if step >= STEPS:
            shrinking[fitted * signs < 0] = 1e3
    return np.where(fitted * signs < 0, 0, fitted)


def report(examples: list[Example]) -> None:
    names = list(dict.fromkeys(name for each in examples for name in each.signals))
    by_fold = [fit([each for each in examples if each.fold != fold], names) for fold in (0, 1)]
    for kind in dict.fromkeys(each.kind for each in examples):
        its = [each for each in examples if each.kind == kind]
        ranked = [each.is_right[np.argsort(-each.matrix(names) @ by_fold[each.fold])] for each in its]
        hits = [f"{np.mean([each[:first].any() for each in ranked]):.3f} in the first {first}" for first in (5, 10)]
        precision = np.mean([each[:10].mean() for each in ranked])
        print(f"{kind}: {len(its)} cases, a right film for {' and '.join(hits)}, precision@10 {precision:.3f}")
    fitted = dict(zip(names, fit(examples, names).round(2).tolist(), strict=True))
    for table in dict.fromkeys(table for table, _ in names):
        print(f"{table}: Weights =", {name: weight for (its, name), weight in fitted.items() if its == table})


async def main(settings: Settings, kind: str, folder: Path) -> None:
    async with Agent(settings) as agent:
        await with_vectors(agent)
        gather = {"wishes": of_wishes, "memory": of_memories, "ratings": of_ratings}[kind]
        report([each async for each in gather(await agent.context("bench"), folder)])


if __name__ == "__main__":
    kind, folder = sys.argv[1], Path(sys.argv[2])
    if kind == "ratings":
        with recommendations.trained_on(folder, inner_split(folder)[0]) as settings:
            asyncio.run(main(settings, kind, folder))
    else:
        asyncio.run(main(running(Settings(movie_agent_no_model=True)), kind, folder))
