"""Runs the application on a socket."""

import asyncio
import gc
import socket

import uvicorn
from fastapi import FastAPI

from movie_agent.api.access import is_loopback
from movie_agent.api.app import create_app
from movie_agent.api.sse import DRAIN_SECONDS
from movie_agent.logs import start_logging
from movie_agent.settings import Settings
from movie_agent.terminal import console
from movie_cypher import Failure

FATAL = ("bad_query", "bad_graph", "schema_too_new")
"""Waiting fixes the rest."""


def listen(settings: Settings, port: int) -> socket.socket:
    """Taken before any slow step, so that a port in use is known at once."""
    host = settings.movie_agent_host
    if not (is_loopback(host) or settings.movie_agent_api_keys or settings.movie_agent_allow_open):
        remedy = "Set MOVIE_AGENT_API_KEYS, or MOVIE_AGENT_ALLOW_OPEN=true if something else keeps strangers out."
        raise Failure("open_to_all", f"On {host}, anyone who can reach this machine could read every thread. {remedy}")
    # With the protocol named, asyncio turns Nagle's algorithm off; without, each response waits 40 ms.
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()  # Until then, another program could bind the same port.
    except OSError as error:
        listener.close()
        raise Failure(
            "port_in_use", f"Cannot listen on {host}:{port}: {error.strerror}. Choose another with --port."
        ) from None
    return listener


def serve(settings: Settings, listener: socket.socket) -> None:
    start_logging()
    asyncio.run(_serve(create_app(settings), listener))


async def _serve(app: FastAPI, listener: socket.socket) -> None:
    try:
        await app.state.agent.database.catalogue()
    except Failure as failure:
        if failure.code in FATAL:
            await app.state.agent.__aexit__()
            raise
    host, port = listener.getsockname()[:2]
    console.print(
        f"movie-agent is at http://{f'[{host}]' if ':' in host else host}:{port}/  (Ctrl-C stops it)", style="bold"
    )
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=DRAIN_SECONDS, ws="none")
    gc.freeze()  # The libraries' objects last as long as we do, and each full collection would stop to walk them.
    await uvicorn.Server(config).serve([listener])
