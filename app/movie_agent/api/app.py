"""Assembles the FastAPI application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi_offline import FastAPIOffline
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.routing import compile_path

from movie_agent.agent import Agent
from movie_agent.api import (
    chat,
    diary,
    films,
    household,
    imports,
    langserve,
    openai,
    page,
    shelf,
    stats,
    status,
    updates,
    users,
)
from movie_agent.api.chores import Chores
from movie_agent.api.errors import ErrorBody, respond
from movie_agent.api.guard import Guard
from movie_agent.api.mcp import mcp_server
from movie_agent.core.domain import Domain
from movie_agent.core.question import invalid
from movie_agent.core.upkeep import Upkeep
from movie_agent.data.posters import Posters
from movie_agent.settings import Settings
from movie_cypher import Failure


def create_app(settings: Settings | None = None, domain: Domain | None = None) -> FastAPI:
    """The whole service, for any ASGI server. It starts even while Neo4j or the model is away."""
    agent = Agent(settings, domain)
    upkeep, chores = Upkeep(agent), Chores(agent)
    mcp = StreamableHTTPSessionManager(mcp_server(agent), json_response=True, stateless=True)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with agent, mcp.run():
            background = [asyncio.create_task(upkeep.run()), asyncio.create_task(chores.run())]
            yield
            for task in background:
                task.cancel()
            app.state.updater.stop()

    errors = {"model": ErrorBody, "description": "The message names the cause and the remedy."}
    # This FastAPI serves the files of /docs itself, where the usual one has the browser fetch them from a CDN.
    app = FastAPIOffline(
        title="movie-agent",
        version=version("movie-agent"),
        lifespan=lifespan,
        redoc_url=None,
        responses={"4XX": errors, "5XX": errors},
        swagger_ui_parameters={"validatorUrl": None},
        dependencies=[Depends(HTTPBearer(auto_error=False))] if agent.settings.movie_agent_api_keys else [],
    )
    app.state.agent, app.state.upkeep, app.state.chores = agent, upkeep, chores
    app.state.posters = Posters(agent.settings, agent.graph)
    app.state.updater = updates.Updater(agent.settings)
    routers = [each.router for each in (chat, users, status, langserve, openai, page)]
    if not agent.settings.movie_agent_graph:
        for_films = imports, shelf, diary, stats, household, films, updates
        routers[2:2] = [users.ratings, *(each.router for each in for_films)]
    for router in routers:
        app.include_router(router)
    app.router.add_route("/mcp", StreamableHTTPASGIApp(mcp), ["POST"], include_in_schema=False)  # type: ignore[arg-type]
    app.mount("/static", page.Files(directory=page.FOLDER))
    for kind in (Failure, RequestValidationError, ValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard, settings=agent.settings)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    path = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    if isinstance(error, HTTPException):
        code = {404: "not_found", 405: "method_not_allowed"}.get(error.status_code, "bad_request")
        headers = dict(error.headers or {}) | (_allowed(request.app, path) if error.status_code == 405 else {})
        return respond(Failure(code, f"{error.detail}. The routes are described at /docs."), path, headers)
    assert isinstance(error, Failure | RequestValidationError | ValidationError)
    return respond(error if isinstance(error, Failure) else invalid(error.errors()), path)


def _allowed(app: FastAPI, path: str) -> dict[str, str]:
    """Starlette names only the methods of the first route that matches."""
    paths = app.openapi()["paths"]
    template = path if path in paths else next((each for each in paths if compile_path(each)[0].match(path)), None)
    return {"Allow": ", ".join(paths[template]).upper()} if template else {}
