"""The agent: a question in, typed events out."""

import asyncio
import re
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from datetime import UTC, datetime
from typing import Any, Self

from movie_agent import metrics
from movie_agent.core import loop
from movie_agent.core.events import Action, Event, Observation, Reply, Started, Step, Token, Usage
from movie_agent.core.focus import Focus
from movie_agent.core.readiness import Database, Models
from movie_agent.core.request import LONGEST_MESSAGE, History, Question
from movie_agent.core.say import say
from movie_agent.core.threads import Recognised, Threads, TurnRecord
from movie_agent.core.turn import Mendable, Strategy, Turn
from movie_agent.grounding import ground
from movie_agent.model.prompt import Prompt, digest, user
from movie_agent.settings import Settings, StrategyName, read_settings
from movie_agent.strategies.guided import Guided
from movie_agent.strategies.native import Native
from movie_agent.strategies.react import ReactJson, ReactText
from movie_cypher import Failure
from movie_cypher.viewer import life_of
from movie_tools import Context, Result, load_tools

DEFAULT_USER = "default"
REPLAYED = 2
"""How many of a foreign history's last exchanges are run again, without writes, to learn what they were about."""


class Agent:
    """Use it as `async with Agent() as agent`. It keeps no state that a second one on the same database would need."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or read_settings()
        self.tools = load_tools(self.settings.movie_agent_tools)
        self.graph = self.settings.graph()
        self.database, self.models = Database(self.graph, self.tools), Models(self.settings)
        self.threads = Threads(self.graph)
        self._guided = Guided(self.tools)
        self._strategies: dict[StrategyName, Strategy] = {
            "guided": self._guided,
            "plan": self._guided,
            "react-json": ReactJson(self.tools),
            "react-text": ReactText(self.tools),
            "native": Native(self.tools),
        }

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.models.server.http.aclose()
        await self.graph.__aexit__(*error)

    async def ask(self, question: Question | str, history: History | None = None) -> Reply:
        """Runs one turn. Raises `Failure` if it cannot."""
        return await self._turn(question, history, lambda event: None)

    async def stream(self, question: Question | str, history: History | None = None) -> AsyncGenerator[Event]:
        """The same turn as events, the last of them the `Reply`. Closing the stream cancels the turn."""
        events: asyncio.Queue[Event | None] = asyncio.Queue()
        # In a task of its own, so that its deadline cannot fire inside the reader's code.
        running = asyncio.create_task(self._turn(question, history, events.put_nowait))
        running.add_done_callback(lambda _: events.put_nowait(None))
        try:
            while event := await events.get():
                yield event
            reply = running.result()
        finally:
            running.cancel()
        for piece in re.findall(r"\s*\S+(?: \S+){0,5}", reply.answer):
            yield Token(text=piece)
        yield reply

    async def run_tool(self, name: str, args: dict[str, Any], user_id: str = DEFAULT_USER) -> Result:
        """Runs one tool, without the model."""
        try:
            action = loop.validated(Action(tool=name, args=args), self.tools)
        except Mendable as mistake:
            code = "unknown_tool" if isinstance(mistake, loop.UnknownTool) else "bad_request"
            raise Failure(code, str(mistake)) from None
        tool = self.tools[action.tool]
        return await tool.call(tool.args_schema(**action.args), await self.context(user_id, writes=tool.writes))

    async def context(self, user_id: str, *, writes: bool = False) -> Context:
        """Work that writes says so before it starts. If the user is deleted meanwhile, its writes are refused."""
        context = Context(self.graph, user_id, await self.database.holdings())
        if writes:
            context.life = await life_of(self.graph, user_id)
        return context

    async def warm(self, strategy: StrategyName | None = None) -> None:
        """Has the server load the model and read a strategy's prefix, which on a CPU takes minutes."""
        prefix = self._strategies[strategy or await self.models.strategy()].prefix
        await (await self.models.gate()).call(Prompt(prefix, [user(uuid.uuid4().hex[:4])], max_tokens=1), user_id="")

    async def _turn(self, question: Question | str, history: History | None, emit: Callable[[Event], None]) -> Reply:
        question = Question(message=question) if isinstance(question, str) else question
        name, outcome = question.strategy or await self.models.strategy(), "cancelled"
        try:
            with metrics.STAGES.labels("turn").time():
                async with asyncio.timeout(seconds := self.settings.movie_agent_turn_seconds):
                    reply = await self._answer(question, name, history, emit)
            outcome = reply.status
            return reply
        except TimeoutError:
            outcome, remedy = "deadline", "Try again, use a faster model, or raise MOVIE_AGENT_TURN_SECONDS."
            raise Failure(outcome, f"The turn took more than {seconds:g} s. {remedy}") from None
        except Failure as failure:
            outcome = failure.code
            raise
        finally:
            metrics.TURNS.labels(name, outcome).inc()

    async def _answer(
        self, question: Question, name: StrategyName, history: History | None, emit: Callable[[Event], None]
    ) -> Reply:
        started, context = time.perf_counter(), await self.context(question.user_id or DEFAULT_USER, writes=True)
        known_id, focus = await self._recall(question, history, context)
        thread_id = known_id or uuid.uuid4().hex
        context.thread_id, context.turn_id, context.continues_thread = thread_id, uuid.uuid4().hex, bool(known_id)
        emit(Started(thread_id=thread_id, strategy=name))
        turn = await self._begin(question.message, focus, context)
        async for event in await self._events(turn, name):
            emit(event)

        for seen in turn.observations:
            metrics.STAGES.labels("tool").observe(seen.seconds)
        usage = Usage(
            model_calls=sum(not call.cached for call in turn.calls),
            output_tokens=sum(call.output_tokens for call in turn.calls),
            model_seconds=round(sum(call.seconds for call in turn.calls), 4),
            seconds=round(time.perf_counter() - started, 4),
        )
        steps = [Step(tool=seen.tool, args=seen.args, seconds=seen.seconds) for seen in turn.observations]
        reply = Reply(**dict(say(turn)), thread_id=thread_id, steps=steps, usage=usage)
        focus = focus.after(question.message, reply.answer, turn.observations)
        whole = None if history is None else _digest([*history, (question.message, reply.answer)])
        with metrics.STAGES.labels("store").time():
            await self.threads.append(context, _record(turn, name, reply), self._strategies[name].prefix, focus, whole)
        reply.usage.seconds = round(time.perf_counter() - started, 4)
        return reply

    async def _begin(self, message: str, focus: Focus, context: Context, read_only: bool = False) -> Turn:
        with metrics.STAGES.labels("ground").time():
            grounded = await ground(message, focus, context)
        model, steps = await self.models.gate(), self.settings.movie_agent_max_steps
        return Turn(grounded, focus, context, self.tools, model, steps, asked=grounded, read_only=read_only)

    async def _events(self, turn: Turn, name: StrategyName) -> AsyncIterator[Event]:
        if name != "plan":
            return loop.run(turn, self._strategies[name])
        from movie_agent.strategies.plan import run_plan  # LangGraph is a second of start-up, so only when it is used.

        planner = await self.models.gate(self.settings.movie_agent_planner_model)
        return run_plan(turn, self._guided, planner, self.settings.movie_agent_turn_seconds)

    async def _recall(self, question: Question, history: History | None, context: Context) -> tuple[str | None, Focus]:
        """The stored thread that this turn continues, if any, and what a follow-up may refer to."""
        if question.thread_id:
            return question.thread_id, await self.threads.focus(context.user_id, question.thread_id)
        if history and (known := await self.threads.continuing(context.user_id, _digest(history))):
            return known
        history = history or []
        focus = Focus()
        for number, (message, answer) in enumerate(history, 1 - len(history)):
            observations = []
            if number > -REPLAYED and message.strip():
                turn = await self._begin(message[:LONGEST_MESSAGE], focus, context, read_only=True)
                observations = [event async for event in loop.run(turn, self._guided) if isinstance(event, Observation)]
            focus = focus.after(message, answer, observations)
        if history:  # The user read the client's answer, which need not be the one that we would give.
            said = await ground(history[-1][1][:LONGEST_MESSAGE], Focus(), context)
            if films := [mention.names[0].film for mention in said.of("film") if mention.names]:
                focus.films, focus.film = films, films[0] if len(films) == 1 else focus.film
        return None, focus


def _digest(history: History) -> str:
    return digest([" ".join(text.split()) for exchange in history for text in exchange])


def _record(turn: Turn, strategy: str, reply: Reply) -> TurnRecord:
    recognised = [
        Recognised(text=m.text, kind=m.kind, meaning=", ".join(map(str, m.names[:6] or m.values.values())))
        for m in turn.grounded.mentions
    ]
    return TurnRecord(
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        message=turn.grounded.message,
        strategy=strategy,
        masked=turn.grounded.masked,
        recognised=recognised,
        calls=turn.calls,
        observations=turn.observations,
        reply=reply,
    )
