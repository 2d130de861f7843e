"""`plan`: plan-and-execute on LangGraph. Each step runs through `guided`, on the same loop as any turn."""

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

from movie_agent.core import loop
from movie_agent.core.check import unfounded
from movie_agent.core.consent import resumed
from movie_agent.core.events import Action, Event, Planned, PlanStep
from movie_agent.core.say import say
from movie_agent.core.turn import Act, Turn
from movie_agent.grounding import ground
from movie_agent.model.gate import Gate
from movie_agent.model.prompt import Message, Prompt, Schema, assistant, exactly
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
    planner: Gate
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
    await run.ask(read_prompt("plan", request=run.turn.grounded.text), STEPS)
    if len(run.tasks) < 2:  # Nothing was split, so the user's own words are the safer ones.
        run.tasks = [Task("ask", run.turn.grounded.text)]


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

    focus, before = turn.focus.after("", "", turn.observations), len(turn.observations)
    grounded = await ground(task.question, focus, turn.context)
    step = replace(turn, grounded=grounded, focus=focus.model_copy(update={"options": []}), attempts=[], notes=[])
    # A step may name only what the user or a tool did: a planner's own "knowledge" would come back as a finding.
    sources = [turn.asked.text, *(seen.result.answer for seen in turn.observations), *sum(turn.focus.exchanges, ())]
    if task.kind == "calculate":
        events = loop.act(step, Act([Action(tool="Calculator", args={"expression": task.question})]))
    else:
        events = loop.run(step, run.executor)
    if task.kind != "calculate" or not unfounded(task.question, sources):
        async for event in events:
            get_stream_writer()(event)
    step.observations, step.asked = turn.observations[before:], grounded
    step.gave_up |= not step.observations
    said = say(step)
    task.status, task.answer = said.status, said.answer
    if said.status == "answered":
        task.value = next(iter(step.observations[-1].result.values), None)
    run.show()


async def _replan(state: State) -> None:
    run = state["run"]
    failed = any(task.status in ("not_found", "gave_up") for task in run.tasks)
    may_revise = failed and run.replans < MOST_REPLANS
    if may_revise or (len(run.tasks) > 1 and all(task.status == "answered" for task in run.tasks)):
        run.replans += 1
        findings = "\n".join(f"#{number}: {task.answer[:250]}" for number, task in enumerate(run.tasks, 1))
        reply = await run.ask(
            read_prompt("replan", findings=findings), {"anyOf": [STEPS, ANSWER]} if may_revise else ANSWER
        )
        sources = [run.turn.asked.text, *(task.answer for task in run.tasks)]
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


async def run_plan(turn: Turn, executor: Guided, planner: Gate, seconds: float) -> AsyncIterator[Event]:
    if resumed(turn):
        async for event in loop.run(turn, executor):
            yield event
        return
    run = Run(turn, executor, planner)
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds * SHARE_OF_DEADLINE):
            async for update in _graph().astream({"run": run}, stream_mode="custom"):
                yield cast(Event, update)
    turn.gave_up = not turn.observations or any(task.status in ("running", "gave_up") for task in run.tasks[-1:])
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
