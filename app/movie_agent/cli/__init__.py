"""The command line. Each command imports what it needs, so that `--help` is quick."""

import signal
import sys

from pydantic import ValidationError

from movie_agent.cli.commands import app
from movie_agent.core.question import invalid
from movie_agent.terminal import console
from movie_cypher import Failure


def main() -> None:
    for ending in (signal.SIGTERM, signal.SIGHUP):  # As an exception, so that child processes are stopped.
        signal.signal(ending, lambda number, frame: sys.exit(0))
    run(sys.argv[1:])


def run(args: list[str]) -> None:
    """Runs one command, and exits. An error that a person can act on is one sentence, with no traceback."""
    try:
        app(args)
    except (Failure, OSError, ValidationError) as error:
        console.print(str(invalid(error.errors()) if isinstance(error, ValidationError) else error), style="red")
        sys.exit(1)
