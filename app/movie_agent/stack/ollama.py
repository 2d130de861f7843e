"""A private Ollama server."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from movie_agent.stack import conda
from movie_agent.stack.children import child, free_port, is_listening


@contextmanager
def run_ollama(home: Path, cache: Path, port: int | None = None) -> Iterator[str]:
    """Yields the server's address. The user's own program comes first: it knows their GPU and has their models."""
    port = port or free_port()
    # Pruning at start-up would delete what another server on the same store is in the middle of pulling.
    env = {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "OLLAMA_NOPRUNE": "1"}
    program: str | Path | None = shutil.which("ollama")
    if not program:
        program = conda.install("Ollama", ["ollama 0.24.* cpu*"], cache) / "bin" / "ollama"
        # This build is for CPUs, where flash attention halves the speed of writing after a long prompt.
        env |= {"OLLAMA_MODELS": str(cache / "models"), "OLLAMA_FLASH_ATTENTION": "0"}
    with child("Ollama", [program, "serve"], env, home / "logs") as server:
        server.wait_until(lambda: is_listening(port))
        yield f"http://127.0.0.1:{port}"
