"""The user's own Ollama, or a private one."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from movie_agent import terminal
from movie_agent.settings import Settings
from movie_agent.stack import conda
from movie_agent.stack.children import Step, free_port, is_listening, start, stop
from movie_agent.stack.models import installed_models
from movie_agent.stack.sharing import alone
from movie_agent.terminal import console
from movie_cypher import Failure


def local_ollama(settings: Settings) -> str | None:
    """The address of the Ollama that the user already runs, if it may be used."""
    if not settings.movie_agent_local_ollama:
        return None
    try:
        installed_models(settings.movie_agent_local_ollama_url, seconds=2)
    except Failure:
        return None
    return settings.movie_agent_local_ollama_url


def is_installed(cache: Path) -> bool:
    return bool(shutil.which("ollama")) or conda.is_installed("Ollama", cache)


def gpu_advice() -> str | None:
    if shutil.which("nvidia-smi") and not shutil.which("ollama"):
        return (
            "This machine has an NVIDIA GPU, but the Ollama that movie-agent installs runs on the CPU. To use the GPU, "
            "install Ollama from https://ollama.com/download and start movie-agent again: it will be found."
        )
    return None


def start_ollama(home: Path, cache: Path, port: int, step: Step = terminal.step) -> None:
    """Leaves a server running. The user's own program comes first: it knows their GPU and has their models."""
    with alone(home / "ollama.lock"):
        if is_listening(port):
            return
        if advice := gpu_advice():
            console.print(advice, style="yellow")
        # Pruning at start-up would delete what another server on the same store is in the middle of pulling.
        env = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "OLLAMA_NOPRUNE": "1"}
        program: str | Path | None = shutil.which("ollama")
        if not program:
            program = conda.install("Ollama", ["ollama 0.24.* cpu*"], cache, step) / "bin" / "ollama"
            # This build is for CPUs, where flash attention halves the speed of writing after a long prompt.
            env |= {"OLLAMA_MODELS": str(cache / "models"), "OLLAMA_FLASH_ATTENTION": "0"}
        start("Ollama", [program, "serve"], env, home / "logs").wait_until(lambda: is_listening(port))


@contextmanager
def run_ollama(home: Path, cache: Path, port: int | None = None) -> Iterator[str]:
    """A server of the caller's alone. Yields its address."""
    port = port or free_port()
    try:
        start_ollama(home, cache, port)
        yield f"http://127.0.0.1:{port}"
    finally:
        stop(home / "logs" / "ollama.pid")
