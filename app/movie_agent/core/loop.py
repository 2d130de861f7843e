"""The bounded loop of a strategy whose model decides each step, and the running of one decision."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from pydantic import ValidationError

from movie_agent.core.check import checked_answer
from movie_agent.core.consent import objection, question_for, with_what_the_user_said
from movie_agent.core.domain import Domain
from movie_agent.core.events import Acting, Action, Event, Observation
from movie_agent.core.turn import Attempt, Decision, Finish, Mistake, Turn
from movie_tools import Result, Tool
from movie_tools.names import is_named, key
from movie_tools.results import Unanswered, not_used, sentences

LONGEST_OBSERVATION = 800
"""Characters of an answer that a model is shown. What was not applied reaches the user whatever the model writes."""
WRITE_SECONDS = 30
"""How long a turn that is cancelled waits for its write."""


class UnknownTool(Mistake):
    pass


async def run(
    turn: Turn, domain: Domain, decide: Callable[[Turn], Awaitable[Decision | Finish]]
) -> AsyncIterator[Event]:
    """`decide` raises a `Mistake` if the model should try again."""
    for _ in range(turn.max_steps):
        try:
            decision = await decide(turn)
            if isinstance(decision, Finish):
                turn.text = checked_answer(decision.text, turn, domain)
                return
            decision.actions = [validated(action, turn.tools) for action in decision.actions]
        except Mistake as mistake:
            repeated = turn.attempts[-2:] == [Attempt([], str(mistake))] * 2
            turn.attempts.append(Attempt([], str(mistake)))
            if repeated:
                break
            continue
        done = [action for attempt in turn.attempts for action in attempt.actions]
        decision.actions = [a for i, a in enumerate(decision.actions) if a not in done + decision.actions[:i]]
        if not decision.actions:  # It is going round in circles, and the tools have said all that they will.
            return
        async for event in carry_out(turn, decision):
            yield event
        if turn.results[-1].status == "answered":
            turn.results[:] = [result for result in turn.results if not _is_a_dead_end(result, turn)]
        if turn.results[-1].status == "needs_clarification":
            return
    turn.gave_up = True


def _is_a_dead_end(result: Result, turn: Turn) -> bool:
    """Whether it only says that we lack a name which the model made up. Once that is put right, it helps nobody."""
    return result.missing is not None and not is_named(result.missing, turn.message)


async def carry_out(turn: Turn, decision: Decision) -> AsyncIterator[Event]:
    if decision.instead:
        turn.record(decision.instead, next(iter(decision.actions), None))
        return
    if decision.is_an_offer:
        for action in decision.actions:
            with suppress(Unanswered):
                turn.offer.append((action, (await question_for(action, turn)).answer))
        return
    answers = []
    for action in decision.actions:
        yield Acting(id=len(turn.observations) + 1, tool=action.tool, args=action.args)
        observing = _observe(action, decision, turn)
        seen = await (_seen_through(observing) if turn.tools[action.tool].writes else observing)
        answers.append(sentences(seen.result.answer[:LONGEST_OBSERVATION], not_used(seen.result.not_applied)))
        yield seen
    turn.attempts.append(Attempt(decision.actions, "\n".join(answers)))


async def _observe(action: Action, decision: Decision, turn: Turn) -> Observation:
    number, started = len(turn.observations) + 1, time.perf_counter()
    turn.context.request = turn.state.open_request
    result = await objection(action, turn, decision.is_doubtful)
    result = result or await _result(action, decision, turn)
    seconds = round(time.perf_counter() - started, 4)
    seen = Observation(id=number, **action.model_dump(), seconds=seconds, result=result, queries=turn.context.queries)
    turn.context.queries = []
    turn.observations.append(seen)
    turn.record(result, action)
    return seen


async def _seen_through(write: Awaitable[Observation]) -> Observation:
    """Of a write that is cancelled midway, nobody would know whether it was stored."""
    running = asyncio.ensure_future(write)
    try:
        return await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.wait([running], timeout=WRITE_SECONDS)
        running.cancel()
        raise


async def _result(action: Action, decision: Decision, turn: Turn) -> Result:
    tool = turn.tools[action.tool]
    if not decision.work:
        return await tool.call(tool.args_schema(**with_what_the_user_said(action, turn)), turn.context)
    try:
        return await decision.work(turn.context)
    except Unanswered as stop:
        return stop.result


def validated(action: Action, tools: dict[str, Tool]) -> Action:
    tool = next((tool for name, tool in tools.items() if key(name) == key(action.tool)), None)
    if not tool:
        raise UnknownTool(f"There is no tool called {action.tool[:40]}. The tools are {', '.join(tools)}.")
    try:
        args = tool.args_schema.model_validate(action.args)
    except ValidationError as error:
        problems = "; ".join(
            f"{str(e['loc'][0])[:40] if e['loc'] else 'input'}: {e['msg']}" for e in error.errors()[:3]
        )
        raise Mistake(f"{problems}. {tool.name} takes {', '.join(tool.fields) or 'no arguments'}.") from None
    return Action(tool=tool.name, args=args.model_dump(mode="json", exclude_unset=True))
