"""How long `up` takes to answer and to be ready, on a first start and a second, and the API's memory.

python benchmarks/startup.py DATA [--download]       (with --download, the first start has an empty cache)
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress

import httpx
import psutil

from movie_agent.stack.children import free_port


def start(name: str, data: str, env: dict[str, str]) -> None:
    port, started = free_port(), time.monotonic()
    command = [sys.executable, "-m", "movie_agent", "up", "--data", data, "--port", str(port)]
    with (
        subprocess.Popen(command, env=os.environ | env) as up,
        httpx.Client(base_url=f"http://127.0.0.1:{port}") as http,
    ):
        try:
            for path in ("/health", "/ready"):
                while up.poll() is None:
                    with suppress(httpx.HTTPError):
                        if http.get(path).is_success:
                            break
                    time.sleep(1)
                print(f"{name} start: {path} after {time.monotonic() - started:.0f} s", flush=True)
            print(http.post("/chat", json={"message": "who directd jaws"}, timeout=60).json()["answer"])
            print(f"the API's memory: {psutil.Process(up.pid).memory_info().rss >> 20} MB", flush=True)
        finally:
            up.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        env = {"MOVIE_AGENT_HOME": folder} | (
            {"MOVIE_AGENT_CACHE": f"{folder}/cache"} if "--download" in sys.argv else {}
        )
        start("first", sys.argv[1], env)
        start("second", sys.argv[1], env)
