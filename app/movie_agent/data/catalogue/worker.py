"""Loads in a process of its own, which gives its memory back."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from movie_agent.data.catalogue.wikidata import update_once
from movie_agent.settings import Settings
from movie_agent.terminal import console, watchers
from movie_cypher import Failure

Job = Callable[[], Coroutine[Any, Any, bool | None]]


class Progress(NamedTuple):
    step: str
    share: float | None


class Worker:
    """One load or update. It ends with this process, however that ends."""

    def __init__(self, job: Job, *, behind: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(job, behind, theirs))
        self._process.start()
        theirs.close()

    def wait(self, on_progress: Callable[[Progress], None] = lambda progress: None) -> bool:
        """Returns whether there is more to load. Raises its failure, or says that it was killed."""
        try:
            while isinstance(result := self._pipe.recv(), Progress):
                on_progress(result)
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
    return Worker(partial(_load, settings, whole=False), behind=False).wait()


@contextmanager
def filling_behind(settings: Settings, *, load: bool) -> Iterator[None]:
    """Loads the rest, and then asks Wikidata. Both can be cut off anywhere, so nothing waits for them."""
    worker = Worker(partial(_load, settings, whole=True), behind=True) if load else None
    leaving = threading.Event()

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


def updating_behind(settings: Settings, **options: Any) -> Worker:
    """The options are those of `update`."""
    return Worker(partial(_update, settings, **options), behind=True)


async def _load(settings: Settings, *, whole: bool) -> bool | None:
    from movie_agent.data.catalogue.load import load, load_enough  # Here, so that the parent never imports it.

    return await (load(settings) if whole else load_enough(settings))


async def _update(settings: Settings, **options: Any) -> None:
    from movie_agent.data.catalogue.update import update

    await update(settings, **options)


def _ended_early(exit_code: int) -> Failure:
    if exit_code < 0:
        cause = f"was killed by {signal.Signals(-exit_code).name}, perhaps for lack of memory. Free some memory"
    else:
        cause = "failed with the error above. Fix that"
    return Failure("load_failed", f"The loader {cause} and start again; the load will be finished.")


def _work(job: Job, behind: bool, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and ends us.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    watchers.append(lambda step, share: parent.send(Progress(step, share)))
    try:
        if behind:
            os.nice(10)  # Answers come first.
        has_more = asyncio.run(job())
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
