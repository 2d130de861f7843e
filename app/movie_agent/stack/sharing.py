"""A private server is shared by all the commands that need it, and the last of them to leave stops it.

Each holds a shared lock on the server's port file. The system releases it even after a `kill -9`.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from filelock import FileLock, Timeout

from movie_agent.stack.children import free_port, stop
from movie_agent.terminal import console


@contextmanager
def alone(lock_file: Path) -> Iterator[None]:
    lock = FileLock(lock_file)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        console.print(f"Waiting for another movie-agent command, which is using {lock_file.parent}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def share(home: Path, name: str) -> Iterator[int]:
    """Yields the server's port. If nothing listens there, it is for the caller to start the server."""
    port_file, pid_file = home / f"{name}.port", home / "logs" / f"{name}.pid"
    with port_file.open("a") as held:
        with alone(home / "stack.lock"):
            _stop_leftovers(home)
            if _is_unused(held):
                port_file.write_text(str(free_port()))
            fcntl.flock(held, fcntl.LOCK_SH)
        try:
            yield int(port_file.read_text())
        finally:
            with alone(home / "stack.lock"):
                if _is_unused(held):
                    stop(pid_file)
                fcntl.flock(held, fcntl.LOCK_UN)


def shared_port(home: Path, name: str) -> int | None:
    """The port of a server that other commands are using, if any is."""
    with suppress(FileNotFoundError), (home / f"{name}.port").open() as file, alone(home / "stack.lock"):
        unused = _is_unused(file)
        fcntl.flock(file, fcntl.LOCK_UN)
        return None if unused else int(file.read())
    return None


def _stop_leftovers(home: Path) -> None:
    """Stops any server whose commands were all killed, whether or not it is needed again."""
    for port_file in home.glob("*.port"):
        with port_file.open() as file:
            if _is_unused(file):
                stop(home / "logs" / f"{port_file.stem}.pid")


def _is_unused(file: TextIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
