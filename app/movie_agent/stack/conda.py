"""Installs programs from conda-forge into the cache, with no root."""

import asyncio
from pathlib import Path

from filelock import FileLock

from movie_agent import terminal
from movie_agent.stack.children import Step
from movie_cypher import Failure

DONE = "installed"  # A prefix cannot be renamed into place: its files hold its path.


def is_installed(name: str, cache: Path) -> bool:
    return (cache / name.lower() / DONE).exists()


def install(name: str, specs: list[str], cache: Path, step: Step = terminal.step) -> Path:
    """Returns the prefix that holds the packages. Each program has its own, as Ollama and llama.cpp clash in one."""
    prefix = cache / name.lower()
    with FileLock(cache / f"{prefix.name}.lock"):
        if not is_installed(name, cache):
            with step(f"Installing {name} from conda-forge"):
                try:
                    asyncio.run(_install(specs, prefix, cache / "packages"))
                except Exception as error:  # rattler's errors share no base class.
                    remedy = f"Check the network and run this again, or put {name} on PATH."
                    raise Failure("install_failed", f"Could not install {name}: {error}. {remedy}") from error
            (prefix / DONE).touch()
    return prefix


async def _install(specs: list[str], prefix: Path, packages: Path) -> None:
    import rattler

    gateway = rattler.Gateway(cache_dir=packages)
    records = await rattler.solve(["conda-forge"], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, cache_dir=packages, show_progress=False)
