"""Runs `update` for the owner of a service that nobody else can reach."""

import asyncio
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from movie_agent.api.access import is_the_owner
from movie_agent.api.dependencies import TheAgent
from movie_agent.api.errors import as_failure
from movie_agent.data.catalogue.about import SOURCES, TERMS
from movie_agent.data.catalogue.worker import Progress, Worker, updating_behind
from movie_agent.settings import Settings
from movie_cypher import Failure

router = APIRouter(tags=["status"])

COMMANDS = {source.name: source.command for source in SOURCES}


class Order(BaseModel):
    source: Literal["imdb", "wikidata"]
    accept_terms: Literal[True]


class Run(BaseModel):
    source: str
    status: Literal["running", "done", "failed"] = "running"
    step: str = "Starting"
    share: float | None = Field(None, description="How much of this step is done, from 0 to 1, if that is known.")
    cause: str | None = Field(None, description="Why it failed.")


class Updates(BaseModel):
    may_run: bool = Field(description="Whether this caller may start one.")
    terms: dict[str, str] = Field(description="By source.")
    latest: Run | None = Field(description="The latest that this process ran.")


class Updater:
    """One at a time. It goes on when the page is closed, and ends with the service."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._following: asyncio.Task[None] | None = None
        self.options: dict[str, Any] = {}
        """Further ones for `update`, such as a mirror's address."""
        self.latest: Run | None = None

    def start(self, source: str) -> None:
        if self.latest and self.latest.status == "running":
            raise Failure("busy", "An update is running. Let it finish first.")
        worker = updating_behind(self._settings, **self.options | {source: True})
        self.latest = Run(source=source)
        self._following = asyncio.create_task(_follow(worker, self.latest))

    def stop(self) -> None:
        if self._following:
            self._following.cancel()


async def _follow(worker: Worker, run: Run) -> None:
    def note(progress: Progress) -> None:
        run.step, run.share = progress

    try:
        await asyncio.to_thread(worker.wait, note)
        run.status = "done"
    except Exception as error:
        run.status, run.cause = "failed", str(error) if isinstance(error, OSError) else as_failure(error).message
    finally:
        worker.kill()


@router.get("/update", response_model_exclude_none=True)
async def read_updates(request: Request, agent: TheAgent) -> Updates:
    """The terms of each source, and how the latest update stands."""
    may_run = not agent.settings.movie_agent_api_keys and is_the_owner(agent.settings, request)
    return Updates(may_run=may_run, terms=TERMS, latest=request.app.state.updater.latest if may_run else None)


@router.post("/update", status_code=202, response_model_exclude_none=True)
async def start_update(order: Order, request: Request, agent: TheAgent) -> Updates:
    """Starts `movie-agent update` for one source. Only on a service that listens on loopback alone, and has no keys."""
    if not (await read_updates(request, agent)).may_run:
        raise Failure("forbidden", f"Others can reach this service. Run `{COMMANDS[order.source]}` on its machine.")
    request.app.state.updater.start(order.source)
    return await read_updates(request, agent)
