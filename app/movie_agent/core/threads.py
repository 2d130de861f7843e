"""Conversations, kept in Neo4j as a plain log of turns."""

import json
import uuid
from typing import Any

from pydantic import BaseModel

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.record import TurnRecord
from movie_agent.model.prompt import Prefix, compact
from movie_cypher import Failure, Graph, Row, query
from movie_cypher.schema import ensure_users
from movie_cypher.viewer import deleted_meanwhile
from movie_tools import Context

TITLE_LENGTH = 80
DELETION_SECONDS = 600
"""A deletion may have to wait for an import, and then remove all of it."""


class Transcript(BaseModel):
    thread_id: str
    user_id: str
    turns: list[TurnRecord]
    prefixes: dict[str, Any]
    """The fixed start of each call's prompt, by the id that the call gives."""


class Threads:
    """What may come before any turn first upgrades an older database, and refuses a newer one."""

    def __init__(self, graph: Graph, state_type: type[DialogueState]) -> None:
        self._graph, self._state_type = graph, state_type
        self._stored_prefixes: set[str] = set()

    async def state(self, user_id: str, thread_id: str) -> DialogueState:
        rows = await self._read("threads/dialogue_state", viewer=user_id, thread=thread_id)
        return self._state_type.model_validate_json(_found(rows)[0]["focus"])

    async def continuing(self, user_id: str, history: str) -> tuple[str, DialogueState] | None:
        """The thread whose whole conversation has this digest."""
        rows = await self._read("threads/dialogue_state_by_history", viewer=user_id, history=history)
        return (rows[0]["thread"], self._state_type.model_validate_json(rows[0]["focus"])) if rows else None

    async def append(
        self, context: Context, record: TurnRecord, prefix: Prefix, state: DialogueState, history: str | None
    ) -> None:
        """Raises if the user or the thread was deleted during the turn."""
        if record.calls and prefix.id not in self._stored_prefixes:
            messages = compact({"messages": prefix.messages, "tools": prefix.tools})
            await self._graph.run(query("threads/store_prefix"), id=prefix.id, messages=messages)
            self._stored_prefixes.add(prefix.id)
        turn = {
            "viewer": context.user_id,
            "life": context.life,
            "continues": context.continues_thread,
            "thread": record.reply.thread_id,
            "turn": uuid.uuid4().hex,
            "title": record.message[:TITLE_LENGTH],
            "record": record.model_dump_json(exclude_none=True),
            "focus": state.model_dump_json(exclude_none=True),
            "history": history,
        }
        if not await self._graph.run(query("threads/append"), q=turn):
            raise deleted_meanwhile()

    async def read(self, user_id: str | None, thread_id: str) -> Transcript:
        """With no user, any user's thread."""
        await ensure_users(self._graph)
        rows = _found(await self._read("threads/read", viewer=user_id, thread=thread_id))
        turns = [TurnRecord.model_validate_json(row["record"]) for row in rows]
        ids = list({call.prefix for turn in turns for call in turn.calls})
        prefixes = {
            row["id"]: json.loads(row["messages"]) for row in await self._graph.run(query("threads/prefixes"), ids=ids)
        }
        return Transcript(thread_id=thread_id, user_id=rows[0]["viewer"], turns=turns, prefixes=prefixes)

    async def of(self, user_id: str) -> list[Row]:
        await ensure_users(self._graph)
        return await self._read("threads/list", viewer=user_id)

    async def delete(self, user_id: str, thread_id: str) -> None:
        await ensure_users(self._graph)
        _found(await self._remove("threads/delete", viewer=user_id, thread=thread_id))

    async def forget_user(self, user_id: str) -> None:
        await ensure_users(self._graph)
        await self._remove("threads/forget_viewer", viewer=user_id)

    async def expire(self, days: float) -> None:
        await ensure_users(self._graph)
        while (await self._graph.run(query("threads/expire"), days=days))[0]["expired"]:
            pass

    async def _read(self, name: str, **parameters: str | None) -> list[Row]:
        """Reads take no lock, so what is being deleted can arrive with nulls. It is left out."""
        return [row for row in await self._graph.run(query(name), **parameters) if None not in row.values()]

    async def _remove(self, name: str, **parameters: str) -> list[Row]:
        return await self._graph.transact(lambda run: run(query(name), **parameters), DELETION_SECONDS)


def _found(rows: list[Row]) -> list[Row]:
    """Another user's thread is as unknown as one that never was."""
    if not rows:
        raise Failure(
            "unknown_thread", "This user has no such thread. Check the id, or leave it out to start a new one."
        )
    return rows
