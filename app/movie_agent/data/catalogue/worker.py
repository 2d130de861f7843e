"""Loads in a process of its own, which gives its memory back."""

import asyncio
import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection

from movie_agent.settings import Settings
from movie_cypher import Failure


def load_in_worker(settings: Settings) -> None:
    """The worker ends with this process, however that ends. Raises its failure, or says that it was killed."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_work, args=(settings, theirs))
    worker.start()
    theirs.close()
    try:
        failure = ours.recv()
    except (EOFError, ConnectionError):
        worker.join()
        failure = _ended_early(worker.exitcode or 0)
    finally:
        worker.kill()
        worker.join()
        ours.close()
    if failure:
        raise failure


def _ended_early(exit_code: int) -> Failure:
    if exit_code < 0:
        cause = f"was killed by {signal.Signals(-exit_code).name}, perhaps for lack of memory. Free some memory"
    else:
        cause = "failed with the error above. Fix that"
    return Failure("load_failed", f"The loader {cause} and start again; the load will be finished.")


def _work(settings: Settings, parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and ends us.
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    from movie_agent.data.catalogue.load import load  # Here, so that the parent never imports it.

    try:
        asyncio.run(load(settings))
    except Failure as failure:
        parent.send(Failure(failure.code, failure.message))
    except OSError as error:
        parent.send(error)
    else:
        parent.send(None)


def _end_with(parent: Connection) -> None:
    """The parent sends nothing, so this wait ends only when the system closes its end of the pipe."""
    parent.poll(None)
    os._exit(1)
