"""Runs cases, each as a user of its own who is forgotten afterwards."""

import re
import uuid
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from movie_agent.agent import Agent
from movie_agent.core.events import Reply, Usage
from movie_agent.core.question import Question
from movie_agent.data.vectors.fill import fill_vectors
from movie_agent.evaluation.cases import Case
from movie_agent.films.domain import Films
from movie_agent.films.reader.examples.wordings import is_a_known_wording
from movie_agent.model.prompt import digest
from movie_agent.settings import StrategyName
from movie_agent.terminal import step
from movie_cypher import Failure, query
from movie_tools.shelving import latest_entries

FAILS_ONE_CASE = ("deadline", "too_large", "model_failed")
"""Any other failure ends the run."""
ADMISSION = re.compile(r"I couldn.t apply|I could not apply|so I can.t|I can.t tell|I wasn.t sure")
MOST_ENTRIES = 200


class Outcome(BaseModel):
    key: str
    """The case, the model and the strategy. A run resumes only from outcomes with its own keys."""
    id: str
    kind: str
    turns: list[str]
    faults: list[str]
    answer: str = ""
    steps: list[str] = []
    usage: list[Usage] = []
    labelled: str = ""
    like_an_example: bool = False
    says_so: bool = True
    """Whether the reply asks, declines or admits that it left something out. If it is wrong, it then misleads less."""


async def evaluate(
    agent: Agent, cases: list[Case], strategy: StrategyName | None, results: Path | None = None
) -> list[Outcome]:
    strategy = strategy or await agent.models.strategy()
    has_a_model = await agent.needs_a_model(strategy) or not agent.settings.movie_agent_no_model
    model = await agent.models.name() if has_a_model else "no chat model"
    done = _earlier_outcomes(results) if results and results.exists() else {}
    keyed = {digest([case.model_dump(), model, strategy]): case for case in cases}
    if todo := [key for key in keyed if key not in done]:
        if isinstance(agent.domain, Films):
            with step("Reading the films") as report:
                await fill_vectors(agent.settings, agent.graph, report)
        with step(f"Warming up {strategy}, with {model}"):
            await agent.database.catalogue()
            await agent.database.warm()
            await agent.domain.prepare()
            if has_a_model:
                await agent.warm(strategy)
    with step(f"Running {len(todo)} of {len(keyed)} cases") as report:
        for number, key in enumerate(todo, 1):
            done[key] = await run_case(agent, keyed[key], strategy, key)
            if results:
                with results.open("a", encoding="utf-8") as file:
                    file.write(f"\n{done[key].model_dump_json()}")
            report(number, len(todo))
    return [done[key] for key in keyed]


def _earlier_outcomes(results: Path) -> dict[str, Outcome]:
    """By key."""
    outcomes = []
    for line in results.read_bytes().splitlines():
        with suppress(ValidationError):  # An interrupted run may have left half a line, or half a character.
            outcomes.append(Outcome.model_validate_json(line))
    return {outcome.key: outcome for outcome in outcomes}


async def run_case(agent: Agent, case: Case, strategy: StrategyName, key: str = "") -> Outcome:
    user_id, replies = f"eval-{uuid.uuid4().hex}", list[Reply]()
    outcome = Outcome(key=key, id=case.id, kind=case.kind, turns=case.turns, faults=[])
    try:
        for message in case.turns:
            thread_id = replies[-1].thread_id if replies else None
            replies.append(
                await agent.ask(Question(message=message, user_id=user_id, thread_id=thread_id, strategy=strategy))
            )
        reply = replies[-1]
        films, entries = [], []
        if isinstance(agent.domain, Films):
            films = await agent.graph.run(query("films/by_id"), ids=[film.id for film in reply.movies])
            entries = await latest_entries(await agent.context(user_id), "all", 0, MOST_ENTRIES)
        outcome.faults += case.expect.faults(replies, [row["film"] for row in films])
        outcome.faults += case.expect.faults_on_the_shelf(entries)
        outcome.says_so = reply.status != "answered" or bool(ADMISSION.search(reply.answer))
        outcome.answer, outcome.steps = reply.answer, [str(step) for step in reply.steps]
        last = (await agent.threads.read(user_id, reply.thread_id)).turns[-1]
        outcome.labelled = " ".join([*(f"{each.intent} {each.confidence}:" for each in last.readings), last.masked])
        outcome.like_an_example = isinstance(agent.domain, Films) and is_a_known_wording(last.masked)
    except Failure as failure:
        if failure.code not in FAILS_ONE_CASE:
            raise
        outcome.faults = [failure.message]
    finally:
        await agent.threads.forget_user(user_id)
    outcome.usage = [reply.usage for reply in replies]
    return outcome
