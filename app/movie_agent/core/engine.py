"""A question in, typed events out, for any domain and any strategies."""

import asyncio
import re
import time
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from typing import Any, Self

from movie_agent import metrics
from movie_agent.core import loop
from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action, Event, Reply, Started, Step, Token, Usage
from movie_agent.core.pending import resumed
from movie_agent.core.question import LONGEST_MESSAGE, History, Question
from movie_agent.core.readiness import Database
from movie_agent.core.record import record_of
from movie_agent.core.say import new_advice, say
from movie_agent.core.threads import Threads
from movie_agent.core.turn import Mistake, Strategy, Turn
from movie_agent.model.models import Models
from movie_agent.model.prompt import Prompt, digest, user
from movie_agent.settings import Settings, StrategyName
from movie_cypher import Failure
from movie_cypher.viewer import life_of
from movie_tools import Context, Result

DEFAULT_USER = "default"
REPLAYED = 15_000
"""How many characters at the end of a foreign history are read again, to learn what it was about."""
SHORTEST_EXCHANGE = 300
"""A shorter one takes about as long to read."""
CUT_SHORT = "I was interrupted, and did nothing more."


class Engine:
    """It keeps no state that a second one on the same database would need."""

    def __init__(self, settings: Settings, domain: Domain, strategies: Mapping[StrategyName, Strategy]) -> None:
        self.settings, self.domain, self.tools, self._strategies = settings, domain, domain.tools, strategies
        self.graph = settings.graph()
        self.store = settings.threads_graph() or self.graph
        self.database, self.models = Database(self.graph, self.store, domain), Models(settings)
        self.threads = Threads(self.store, domain.state_type)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.models.server.http.aclose()
        for graph in {self.graph, self.store}:
            await graph.__aexit__(*error)

    async def ask(self, question: Question | str, history: History | None = None) -> Reply:
        """Runs one turn. Raises `Failure` if it cannot."""
        return await self._turn(question, history, lambda event: None)

    async def stream(self, question: Question | str, history: History | None = None) -> AsyncGenerator[Event]:
        """The same turn as events, the last of them the `Reply`. Closing the stream cancels the turn."""
        events: asyncio.Queue[Event | None] = asyncio.Queue()
        # In a task of its own, so that its deadline cannot fire inside the caller's code.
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
        except Mistake as mistake:
            code = "unknown_tool" if isinstance(mistake, loop.UnknownTool) else "bad_request"
            raise Failure(code, str(mistake)) from None
        tool = self.tools[action.tool]
        result = await tool.call(tool.args_schema(**action.args), await self.context(user_id, writes=tool.writes))
        return result.model_copy(update={"answer": result.in_full()})

    async def context(self, user_id: str, *, writes: bool = False) -> Context:
        """Work that writes says so before it starts. If the user is deleted meanwhile, its writes are refused."""
        context = Context(self.graph, user_id, await self.database.catalogue(), encode=self.domain.encode)
        context.has_keys = bool(self.settings.movie_agent_api_keys)
        if writes:
            context.life = await life_of(self.store, user_id)
        return context

    async def needs_a_model(self, strategy: StrategyName | None = None) -> bool:
        return (strategy or await self.models.strategy()) != "guided" or not self.domain.has_trained_reader

    async def warm(self, strategy: StrategyName | None = None) -> None:
        """Has the server load the model and read a strategy's prefix, which on a CPU takes a minute or more."""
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
        known_id, state = await self._recall(question, history, context)
        thread_id = known_id or uuid.uuid4().hex
        context.thread_id, context.turn_id, context.continues_thread = thread_id, uuid.uuid4().hex, bool(known_id)
        emit(Started(thread_id=thread_id, strategy=name))
        turn = self._begin(question.message, state, context)
        turn.tap = question.tap
        try:
            async for event in self._run(turn, name):
                emit(event)
        except (asyncio.CancelledError, Failure):
            if turn.has_written:  # The write stands, so the thread must tell of it.
                turn.notes.append(CUT_SHORT)
                await self._conclude(turn, name, started, history)
            raise
        concluding = self._conclude(turn, name, started, history)
        return await (asyncio.shield(concluding) if turn.has_written else concluding)

    async def _conclude(self, turn: Turn, name: StrategyName, started: float, history: History | None) -> Reply:
        """Composes the reply, and adds the turn to its thread."""
        state, context = turn.state, turn.context
        for seen in turn.observations:
            metrics.STAGES.labels("tool").observe(seen.seconds)
        reply = Reply(
            **dict(say(turn)),
            thread_id=context.thread_id,
            steps=[Step(tool=seen.tool, args=seen.args, seconds=seen.seconds) for seen in turn.observations],
            usage=Usage.of(turn.calls, time.perf_counter() - started),
            request=self.domain.conditions(state) or None,
            next_steps=self.domain.next_steps(turn),
        )
        state.advised += new_advice(turn)
        state.offer = [] if state.has_a_question else [action for action, _ in turn.offer]
        state.remember(turn.message, reply.answer)
        whole = None if history is None else _digest([*history, (turn.message, reply.answer)])
        with metrics.STAGES.labels("store").time():
            await self.threads.append(
                context, record_of(turn, name, reply), self._strategies[name].prefix, state, whole
            )
        reply.usage.seconds = round(time.perf_counter() - started, 4)
        return reply

    def _begin(self, message: str, state: DialogueState, context: Context, is_replayed: bool = False) -> Turn:
        steps = self.settings.movie_agent_max_steps
        return Turn(message, state, context, self.tools, self.models, steps, is_replayed)

    async def _run(self, turn: Turn, name: StrategyName) -> AsyncIterator[Event]:
        try:
            with metrics.STAGES.labels("ground").time():
                turn.readings = await self.domain.read(turn)
        except Failure as failure:
            # Where a model decides, a reading only spares the user a question before each write.
            if failure.code != "encoder_missing" or not await self.needs_a_model(name):
                raise
        if answered := await resumed(turn, self.domain):
            events = loop.carry_out(turn, answered)
        else:
            turn.consented = await self.domain.consented(turn)
            events = self._strategies[name].run(turn)
        async for event in events:
            yield event
        if not turn.results:
            turn.state.begin_turn()

    async def _recall(
        self, question: Question, history: History | None, context: Context
    ) -> tuple[str | None, DialogueState]:
        """The stored thread that this turn continues, if any, and what a follow-up may refer to."""
        if question.thread_id:
            return question.thread_id, await self.threads.state(context.user_id, question.thread_id)
        if history and (known := await self.threads.continuing(context.user_id, _digest(history))):
            return known
        state = self.domain.state_type()
        for message, answer in _latest(history or []):
            turn = self._begin(message, state, context, is_replayed=True)
            if message.strip():
                async for _ in self._run(turn, "guided"):
                    pass
            # The user read the client's answer, which need not be the one that we would give.
            await self.domain.overhear(answer, turn)
            state.remember(message, answer)
        context.queries = []
        return None, state


def _latest(history: History) -> History:
    latest, room = History(), REPLAYED
    for message, answer in reversed(history):
        exchange = message[:LONGEST_MESSAGE], answer[:LONGEST_MESSAGE]
        room -= max(len("".join(exchange)), SHORTEST_EXCHANGE)
        if room < 0:
            break
        latest.insert(0, exchange)
    return latest


def _digest(history: History) -> str:
    return digest([" ".join(text.split()) for exchange in history for text in exchange])
