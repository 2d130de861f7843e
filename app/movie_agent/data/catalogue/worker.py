"""Loads in a process of its own, which gives its memory back."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from movie_agent.data.catalogue.wikidata import update_once
from movie_agent.settings import Settings
from movie_agent.terminal import console
from movie_cypher import Failure


class Worker:
    """One load. It ends with this process, however that ends."""

    def __init__(self, settings: Settings, *, behind: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(settings, behind, theirs))
        self._process.start()
        theirs.close()

    def wait(self) -> bool:
        """Returns whether there is more to load. Raises its failure, or says that it was killed."""
        try:
            result = self._pipe.recv()
        except (EOFError, ConnectionError):
            self._process.join()
            result = _ended_early(self._process.exitcode or 0)
        finally:
            self.kill()
            self._process.join()
            self._pipe.close()
        if isinstance(result, Exception):
            raise result
        return bool(result)

    def kill(self) -> None:
        self._process.kill()


def load_in_worker(settings: Settings) -> bool:
    """Loads what a first answer needs. Returns whether there is more to load."""
    return Worker(settings, behind=False).wait()


@contextmanager
def filling_behind(settings: Settings, *, load: bool) -> Iterator[None]:
    """Loads the rest, and then asks Wikidata. Both can be cut off anywhere, so nothing waits for them."""
    worker, leaving = Worker(settings, behind=True) if load else None, threading.Event()

    def fill() -> None:
        try:
            if worker:
                console.print("Loading the rest of the data meanwhile.")
                worker.wait()
        except (Failure, OSError) as error:
            if not leaving.is_set():
                console.print(f"Going on with the data that is loaded. {error}", style="yellow")
        if not leaving.is_set():
            asyncio.run(update_once(settings))

    threading.Thread(target=fill, daemon=True).start()
    try:
        yield
    finally:
        leaving.set()
        if worker:
            worker.kill()


def _ended_early(exit_code: int) -> Failure:
    if exit_code < 0:
        cause = f"was killed by {signal.Signals(-exit_code).name}, perhaps for lack of memory. Free some memory"
    else:
        cause = "failed with the error above. Fix that"
    return Failure("load_failed", f"The loader {cause} and start again; the load will be finished.")


def _work(settings: Settings, behind: bool, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and ends us.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    from movie_agent.data.catalogue.load import load, load_enough  # Here, so that the parent never imports it.

    try:
        if behind:
            os.nice(10)  # Answers come first.
        has_more = asyncio.run(load(settings) if behind else load_enough(settings))
    except Failure as failure:
        parent.send(Failure(failure.code, failure.message))
    except OSError as error:
        parent.send(error)
    else:
        parent.send(has_more)


def _end_with(parent: Connection) -> None:
    """The parent sends nothing, so this wait ends only when the system closes its end of the pipe."""
    parent.poll(None)
    os._exit(1)
