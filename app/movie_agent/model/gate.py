"""Stands before a model: fits a prompt to the window, answers from the cache, and queues what is left."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from cachetools import LRUCache

from movie_agent import metrics
from movie_agent.model.client import complete
from movie_agent.model.prompt import Call, Message, Prompt, assistant, digest, tokens, user
from movie_agent.model.servers import Server
from movie_agent.settings import Settings
from movie_cypher import Failure


class Queue:
    """Ollama lets any number of requests wait for a loaded model, so the bound has to be ours."""

    def __init__(self, settings: Settings) -> None:
        self._slots = asyncio.Semaphore(settings.movie_agent_model_slots)
        self._most, self._most_each = settings.movie_agent_queue, settings.movie_agent_queue_per_user
        self._places = Counter[str]()

    @asynccontextmanager
    async def place(self, user_id: str) -> AsyncIterator[None]:
        if self._places[user_id] >= self._most_each:
            raise Failure("too_many_turns", "You have too many questions waiting. Let one finish, then try again.")
        if self._places.total() >= self._most:
            raise Failure("busy", "The model has too many questions waiting. Try again in a few seconds.")
        self._places[user_id] += 1
        try:
            with metrics.QUEUE.track_inprogress():
                async with self._slots:
                    yield
        finally:
            self._places -= Counter([user_id])


@dataclass
class Flight:
    task: asyncio.Task[Call]
    waiting: int = 0


class Gate:
    def __init__(self, server: Server, name: str, queue: Queue, settings: Settings) -> None:
        self.name = name
        self._server, self._queue, self._window = server, queue, settings.movie_agent_context_tokens
        # At temperature 0 the same prompt gives the same reply, so this cache is exact.
        self._replies = LRUCache[str, Call](settings.movie_agent_decision_cache)
        self._flights: dict[str, Flight] = {}

    async def call(self, prompt: Prompt, user_id: str) -> Call:
        messages = self._fitted(prompt)
        key = digest([prompt.prefix.id, messages, prompt.schema, prompt.stop, prompt.max_tokens])
        shared = key in self._flights
        metrics.CACHE.labels("hit" if key in self._replies else "shared" if shared else "miss").inc()
        if key in self._replies:
            return _reused(self._replies[key])
        if not shared:
            self._flights[key] = Flight(asyncio.create_task(self._fly(key, prompt, messages, user_id)))
        flight = self._flights[key]
        flight.waiting += 1
        try:
            call = await asyncio.shield(flight.task)
        finally:
            flight.waiting -= 1
            if not flight.waiting:  # The last to leave closes the connection, which stops the model.
                del self._flights[key]
                flight.task.cancel()
        return _reused(call) if shared else call

    async def _fly(self, key: str, prompt: Prompt, messages: list[Message], user_id: str) -> Call:
        async with self._queue.place(user_id):
            call = await complete(self._server, self.name, prompt, messages)
        metrics.STAGES.labels("model").observe(call.seconds)
        metrics.TOKENS.inc(call.output_tokens)
        if self._replies.maxsize:
            self._replies[key] = call
        return call

    def _fitted(self, prompt: Prompt) -> list[Message]:
        """Ollama would cut an overlong prompt in silence, instructions first. We drop the oldest exchanges."""
        messages, room = prompt.messages, self._window - prompt.prefix.tokens - prompt.max_tokens
        if tokens(messages) > room:
            remedy = "Shorten it, or raise MOVIE_AGENT_CONTEXT_TOKENS."
            raise Failure("too_large", f"This message and its results do not fit the model's context window. {remedy}")
        for question, answer in reversed(prompt.history):
            longer = [user(question), assistant(answer or "…"), *messages]  # Mistral refuses an empty answer.
            if tokens(longer) > room:
                break
            messages = longer
        return messages


def _reused(call: Call) -> Call:
    return call.model_copy(update={"cached": True, "seconds": 0, "output_tokens": 0})
