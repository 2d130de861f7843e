"""Installs programs from conda-forge into the cache, with no root."""

import asyncio
from pathlib import Path

from filelock import FileLock

from movie_agent.terminal import step
from movie_cypher import Failure


def install(name: str, specs: list[str], cache: Path) -> Path:
    """Returns the prefix that holds the packages. Each program has its own, as Ollama and llama.cpp clash in one."""
    prefix = cache / name.lower()
    done = prefix / "installed"  # A prefix cannot be renamed into place: its files hold its path.
    with FileLock(cache / f"{prefix.name}.lock"):
        if not done.exists():
            with step(f"Installing {name} from conda-forge"):
                try:
                    asyncio.run(_install(specs, prefix, cache / "packages"))
                except Exception as error:  # rattler's errors share no base class.
                    remedy = f"Check the network and run this again, or put {name} on PATH."
                    raise Failure("install_failed", f"Could not install {name}: {error}. {remedy}") from error
            done.touch()
    return prefix


async def _install(specs: list[str], prefix: Path, packages: Path) -> None:
    import rattler

    gateway = rattler.Gateway(cache_dir=packages)
    records = await rattler.solve(["conda-forge"], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, cache_dir=packages, show_progress=False)
