"""Runs cases, each as a user of its own who is forgotten afterwards."""

import uuid
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from movie_agent.core.agent import Agent
from movie_agent.core.events import Reply, Usage
from movie_agent.core.request import Question
from movie_agent.evaluation.cases import Case
from movie_agent.model.prompt import digest
from movie_agent.settings import StrategyName
from movie_agent.terminal import step
from movie_cypher import Failure, query

THE_CASES_FAULT = ("deadline", "too_large", "model_failed")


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
    like_an_example: bool = False


async def evaluate(
    agent: Agent, cases: list[Case], strategy: StrategyName | None, results: Path | None = None
) -> list[Outcome]:
    strategy = strategy or await agent.models.strategy()
    model, done = await agent.models.name(), {}
    for line in results.read_text("utf-8").splitlines() if results and results.exists() else []:
        with suppress(ValidationError):  # An interrupted run may have left half a line.
            done[Outcome.model_validate_json(line).key] = Outcome.model_validate_json(line)
    keyed = {digest([case.model_dump(), model, strategy]): case for case in cases}
    if todo := [key for key in keyed if key not in done]:
        with step(f"Warming {model} for {strategy}"):
            await agent.database.holdings()
            await agent.database.warm()
            await agent.warm(strategy)
    with step(f"Running {len(todo)} of {len(keyed)} cases") as report:
        for number, key in enumerate(todo, 1):
            done[key] = await run_case(agent, keyed[key], strategy, key)
            if results:
                with results.open("a", encoding="utf-8") as file:
                    file.write(f"\n{done[key].model_dump_json()}")
            report(number, len(todo))
    return [done[key] for key in keyed]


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
        films = await agent.graph.run(query("films/by_id"), ids=[film.id for film in reply.movies])
        rated = await agent.graph.run(query("ratings/list"), viewer=user_id)
        ratings = {row["movie"]["id"]: row["rating"] for row in rated}
        outcome.faults = list(case.expect.faults(replies, [row["film"] for row in films], ratings))
        outcome.answer, outcome.steps = reply.answer, [str(step) for step in reply.steps]
        outcome.like_an_example = not any(
            turn.calls for turn in (await agent.threads.read(user_id, reply.thread_id)).turns
        )
    except Failure as failure:
        if failure.code not in THE_CASES_FAULT:
            raise
        outcome.faults = [failure.message]
    finally:
        await agent.threads.forget_user(user_id)
    outcome.usage = [reply.usage for reply in replies]
    return outcome
