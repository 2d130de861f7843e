"""Sees to the chat model, in one of three ways: by waiting for it, behind the API, or only if it is at hand."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from movie_agent import terminal
from movie_agent.model.arrival import arrival
from movie_agent.settings import Settings
from movie_agent.stack.children import Step, is_listening
from movie_agent.stack.models import present_model, provide_model
from movie_agent.stack.ollama import is_installed, start_ollama
from movie_agent.terminal import Report, console
from movie_cypher import Failure

PROGRESS_SECONDS = 10
RETRY_SECONDS = 3

log = logging.getLogger("movie_agent")


@dataclass
class Supply:
    settings: Settings
    url: str
    private_port: int | None = None

    def wait(self, step: Step = terminal.step) -> str:
        """Installs and downloads whatever is missing. Returns the model's name."""
        home, cache = self.settings.movie_agent_home, self.settings.movie_agent_cache
        if self.private_port:
            start_ollama(home, cache, self.private_port, step)
        name = provide_model(self.url, self.settings.ollama_model, cache, step)
        if planner := self.settings.movie_agent_planner_model:
            provide_model(self.url, planner, cache, step)
        console.print(f"Model: {name}. Set OLLAMA_MODEL to use another.")
        return name

    def at_hand(self) -> str | None:
        """Installs and downloads nothing. Returns the model's name if it is there."""
        home, cache = self.settings.movie_agent_home, self.settings.movie_agent_cache
        name, cause = None, "`movie-agent pull` downloads one."
        try:
            if self.private_port and is_installed(cache):
                start_ollama(home, cache, self.private_port)
            if not self.private_port or is_listening(self.private_port):
                name = present_model(self.url, self.settings.ollama_model)
        except Failure as failure:
            cause = failure.message
        if not name:
            console.print(f"Going on without a chat model. {cause}", style="yellow")
        return name

    @contextmanager
    def behind(self) -> Iterator[None]:
        """Does what `wait` does in another process, which gives its memory back. `arrival` tells how it goes."""
        context = multiprocessing.get_context("spawn")
        listening, telling = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(self, telling), daemon=True)
        worker.start()
        telling.close()
        arrival.doing, arrival.failure = "Looking for the model", None
        leaving = threading.Event()
        listener = threading.Thread(target=_listen, args=(listening, worker, leaving), daemon=True)
        listener.start()
        try:
            yield
        finally:
            leaving.set()
            worker.kill()
            listener.join()
            arrival.doing = arrival.failure = None


def _listen(news: Connection, worker: BaseProcess, leaving: threading.Event) -> None:
    last_stage, logged = None, 0.0
    with news, suppress(EOFError):
        while True:
            match news.recv():
                case Failure() as failure:
                    _fail(failure)
                case title, share:
                    arrival.doing = title if share is None else f"{title}: {share:.0%}"
                    arrival.failure = None
                    stage = title, share is not None
                    if stage != last_stage or time.monotonic() - logged > PROGRESS_SECONDS:
                        last_stage, logged = stage, time.monotonic()
                        log.info(arrival.doing)
                case None:
                    arrival.doing = arrival.failure = None
    worker.join()
    if worker.exitcode and not leaving.is_set():
        cause = f"Its download stopped with status {worker.exitcode}, perhaps for lack of memory."
        _fail(Failure("model_missing", f"The chat model did not arrive. {cause} Run `movie-agent pull`."))


def _fail(failure: Failure) -> None:
    if str(failure) != str(arrival.failure):
        log.warning("Going on without a chat model. %s", failure)
    arrival.failure, arrival.doing = failure, None


def _work(supply: Supply, news: Connection) -> None:
    """Sends each step's title and share done, any failure, and None once the model is there."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends us.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            supply.wait(partial(_told_step, news))
            return news.send(None)
        except OSError as error:
            return news.send(Failure("model_missing", f"The chat model did not arrive: {error}."))
        except Failure as failure:
            news.send(failure)
            if failure.code != "model_unavailable" or supply.private_port:
                return None
        time.sleep(RETRY_SECONDS)  # The user's Ollama may start later than we do.


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _told_step(news: Connection, title: str) -> Iterator[Report]:
    news.send((title, None))
    yield lambda done, total: news.send((title, min(done / total, 1) if total else None))
