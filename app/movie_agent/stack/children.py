"""Child processes that end with us, or with the next start if we were killed."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from movie_agent.terminal import Report
from movie_cypher import Failure

START_SECONDS = 180
STOP_SECONDS = 20

Step = Callable[[str], AbstractContextManager[Report]]
"""Shows a long step under its title, as `terminal.step` does."""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Child:
    name: str
    process: subprocess.Popen[bytes]
    log: Path

    def wait_until(self, ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise self._failure()
            time.sleep(0.1)

    def finish(self) -> None:
        if self.process.wait() != 0:
            raise self._failure()

    def _failure(self) -> Failure:
        return failure_in(self.name, self.log.read_text(errors="replace"), self.log)


def failure_in(name: str, output: str, log: Path) -> Failure:
    lines = output.strip().splitlines() or ["no output"]
    # Java gives the root cause last.
    causes = [re.sub(r"^Caused by: ([\w.$]+: )*", "", line) for line in lines if line.startswith("Caused by: ")]
    cause = causes[-1] if causes else next((line for line in lines if "error" in line.lower()), lines[-1])
    return Failure("stack_failed", f"{name} failed: {cause[:300].rstrip('.')}. Its output is in {log}.")


def start(name: str, command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> Child:
    """Starts a command in a process group of its own, with its log and its pid file in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    log, pid_file = folder / f"{name.lower()}.log", folder / f"{name.lower()}.pid"
    stop(pid_file)
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env={**os.environ, **env},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    pid_file.write_text(f"{process.pid} {psutil.Process(process.pid).create_time()}")
    return Child(name, process, log)


def run(name: str, command: Sequence[str | Path], env: Mapping[str, str], folder: Path) -> None:
    """Runs a command to its end, or until we are interrupted."""
    try:
        start(name, command, env, folder).finish()
    finally:
        stop(folder / f"{name.lower()}.pid")


def stop(pid_file: Path, first: signal.Signals = signal.SIGTERM) -> None:
    """Ends the group that a pid file names. The start time tells our process from another that took its pid."""
    with suppress(OSError, ValueError, psutil.Error):
        pid, started = pid_file.read_text().split()
        process = psutil.Process(int(pid))
        if abs(process.create_time() - float(started)) < 2:
            os.killpg(process.pid, first)
            os.killpg(process.pid, signal.SIGCONT)
            deadline = time.monotonic() + STOP_SECONDS
            with suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                    time.sleep(0.05)
            os.killpg(process.pid, signal.SIGKILL)
            os.waitpid(process.pid, 0)  # Fails, harmlessly, where another command started it.
    pid_file.unlink(missing_ok=True)
