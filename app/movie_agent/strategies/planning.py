"""The graph of the `plan` strategy, on LangGraph: plan, execute each step, then revise or conclude."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypedDict, cast

from langgraph.config import get_stream_writer
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from movie_agent.core.check import unfounded
from movie_agent.core.events import Event, Planned, PlanStep
from movie_agent.core.say import say
from movie_agent.core.turn import Turn
from movie_agent.model.prompt import Message, Prompt, Schema, assistant, exactly
from movie_agent.reading.reading import Reading, Span
from movie_agent.strategies.guided import Guided
from movie_agent.strategies.templates import read_prompt

MOST_STEPS, MOST_REPLANS = 6, 1
SHARE_OF_DEADLINE = 0.85
"""The plan stops here, which leaves time to report what it found."""

_TEXT = {"type": "string", "minLength": 1, "maxLength": 120}
_STEP = {"anyOf": [exactly({"ask": _TEXT}), exactly({"calculate": _TEXT})]}
STEPS = exactly({"steps": {"type": "array", "items": _STEP, "minItems": 1, "maxItems": 4}})
ANSWER = exactly({"answer": {"type": "string", "maxLength": 300}})


@dataclass
class Task:
    kind: str
    question: str
    status: str = "waiting"
    answer: str = ""
    value: str | None = None


@dataclass
class Run:
    turn: Turn
    executor: Guided
    planner: str | None
    tasks: list[Task] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    replans: int = 0
    conclusion: str | None = None

    @property
    def waiting(self) -> list[Task]:
        return [task for task in self.tasks if task.status == "waiting"]

    async def ask(self, messages: list[Message], schema: Schema) -> dict[str, Any]:
        """After the executor's prefix, so that the server keeps that in its one cache slot."""
        self.messages += messages
        call = await self.turn.ask(
            Prompt(self.executor.prefix, list(self.messages), schema, max_tokens=200), self.planner
        )
        self.messages.append(assistant(call.reply))
        try:
            reply = dict(json.loads(call.reply))
            steps = [Task(kind, str(text)[:200]) for step in reply.get("steps", []) for kind, text in step.items()]
        except (ValueError, TypeError, AttributeError):
            return {}
        # A step that was tried already is no progress.
        tried = [task.question for task in self.tasks]
        self.tasks += [step for step in steps if step.question not in tried][: MOST_STEPS - len(self.tasks)]
        return reply

    def show(self) -> None:
        get_stream_writer()(
            Planned(steps=[PlanStep(question=task.question, status=task.status) for task in self.tasks])
        )


class State(TypedDict):
    run: Run


async def _plan(state: State) -> None:
    run = state["run"]
    await run.ask(read_prompt("plan", run.executor.domain, request=run.turn.message), STEPS)
    if len(run.tasks) < 2:  # Nothing was split, so the user's own words are the safer ones.
        run.tasks = [Task("ask", run.turn.message)]


async def _execute(state: State) -> None:
    run = state["run"]
    task, turn = run.waiting[0], run.turn
    earlier = {f"#{number}": done.value for number, done in enumerate(run.tasks, 1)}
    task.question = re.sub(r"#\d+", lambda used: earlier.get(used[0]) or used[0], task.question)
    if re.search(r"#\d", task.question):
        task.status, task.answer = "gave_up", "Skipped, since a step that it needs found nothing."
        run.show()
        return
    task.status = "running"
    run.show()

    # The step shares the turn's lists. Only the user's own words consent to a write, so `consented` stays.
    before = len(turn.results)
    step = replace(turn, message=task.question, readings=[], names={}, attempts=[], left_out=[], unknown=[])
    # A sum may hold only what the user or a tool said: a planner's own "knowledge" would come back as a finding.
    sources = [turn.message, *(result.answer for result in turn.results), *sum(turn.state.exchanges, ())]
    if task.kind != "calculate":
        step.readings = await run.executor.domain.read(step)
    elif not unfounded(task.question, sources):
        whole = Span(label="sum", text=task.question, start=0)
        step.readings = [Reading(text=task.question, intent="calculate", spans=[whole], confidence=1)]
    if task.kind != "calculate" or step.readings:
        async for event in run.executor.run(step):
            get_stream_writer()(event)
    step.results = turn.results[before:]
    step.gave_up |= not step.results
    said = say(step)
    task.status, task.answer = said.status, said.answer
    if said.status == "answered":
        task.value = next(iter(step.results[-1].values), None)
    run.show()


async def _replan(state: State) -> None:
    run = state["run"]
    failed = any(task.status in ("not_found", "gave_up") for task in run.tasks)
    may_revise = failed and run.replans < MOST_REPLANS
    if may_revise or (len(run.tasks) > 1 and all(task.status == "answered" for task in run.tasks)):
        run.replans += 1
        findings = "\n".join(f"#{number}: {task.answer[:250]}" for number, task in enumerate(run.tasks, 1))
        reply = await run.ask(
            read_prompt("replan", run.executor.domain, findings=findings),
            {"anyOf": [STEPS, ANSWER]} if may_revise else ANSWER,
        )
        sources = [run.turn.message, *(task.answer for task in run.tasks)]
        if not failed and isinstance(answer := reply.get("answer"), str) and not unfounded(answer, sources):
            run.conclusion = answer


def _after_a_step(state: State) -> str:
    if any(task.status == "needs_clarification" for task in state["run"].tasks):
        return END
    return "execute" if state["run"].waiting else "replan"


@cache
def _graph() -> CompiledStateGraph[State]:
    graph = StateGraph(State)
    graph.add_node("plan", _plan).add_node("execute", _execute).add_node("replan", _replan)
    graph.add_edge(START, "plan").add_edge("plan", "execute")
    graph.add_conditional_edges("execute", _after_a_step)
    graph.add_conditional_edges("replan", lambda state: "execute" if state["run"].waiting else END)
    return graph.compile()


async def run_plan(run: Run, seconds: float) -> AsyncIterator[Event]:
    turn = run.turn
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds * SHARE_OF_DEADLINE):
            async for update in _graph().astream({"run": run}, stream_mode="custom"):
                yield cast(Event, update)
    turn.gave_up = not turn.results or any(task.status in ("running", "gave_up") for task in run.tasks[-1:])
    turn.gave_up |= bool(run.waiting) and all(task.status != "needs_clarification" for task in run.tasks)
    turn.text = _report(run) or None


def _report(run: Run) -> str:
    """Markdown. Apart from a checked conclusion, it is made of the tools' own sentences."""
    if len(run.tasks) == 1:
        return run.tasks[0].answer
    found = [task.answer.replace("\n", "\n  ") for task in run.tasks if task.status == "answered"]
    missed = [f"{task.question}: {task.answer or 'not tried.'}" for task in run.tasks if task.status != "answered"]
    sections = [
        f"**{title}**\n" + "".join(f"\n- {line}" for line in lines)
        for title, lines in (("Found", found), ("Not found", missed))
        if lines
    ]
    return "\n\n".join(filter(None, [run.conclusion, *sections]))
