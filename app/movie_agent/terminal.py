"""Progress on standard error, which leaves standard output to results."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)

Report = Callable[[float, float | None], None]
"""Takes the amount done and the total, if it is known."""
watchers: list[Callable[[str, float | None], None]] = []
"""Each is told the title of the running step and, if it is known, the share of it that is done."""


@contextmanager
def step(title: str) -> Iterator[Report]:
    """Shows a long step: a live bar on a terminal, and a line every ten seconds in a log."""
    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    started = logged = time.monotonic()
    live = console.is_terminal
    with Progress(*columns, TimeElapsedColumn(), console=console, transient=True, disable=not live) as progress:
        task = progress.add_task(title, total=None)

        def report(done: float, total: float | None) -> None:
            nonlocal logged
            progress.update(task, completed=done, total=total)
            for watcher in watchers:
                watcher(title, round(done / total, 2) if total else None)
            if total and not live and time.monotonic() - logged > 10:
                logged = time.monotonic()
                console.print(f"  {done / total:.0%}")

        if not live:
            console.print(f"{title}…")
        report(0, None)
        yield report
    console.print(f"✓ {title} ({time.monotonic() - started:.1f} s)", style="green")
