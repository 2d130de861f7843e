"""How long `up` takes to give its first answer, from nothing and after a restart, and the API's memory.

    python benchmarks/startup.py [DATA ...] [--download] [--model]

With no DATA, it loads the default data. With --download, the first start has an empty cache too. With --model, each
start also waits for the chat model, which downloads and warms up behind the API.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

import httpx
import psutil

from movie_agent.stack.children import free_port

QUESTION = {"message": "who directed Jaws?"}
LONGEST_WAIT = 1800


def start(name: str, env: dict[str, str], waits_for_model: bool) -> None:
    port, started = free_port(), time.monotonic()
    command = [sys.executable, "-m", "movie_agent", "up", "--port", str(port)]
    with (
        subprocess.Popen(command, env=os.environ | env) as up,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as http,
    ):

        def until(what: str, has_happened: Callable[[], bool]) -> None:
            while up.poll() is None and time.monotonic() - started < LONGEST_WAIT:
                with suppress(httpx.TransportError):
                    if has_happened():
                        seconds, memory = time.monotonic() - started, psutil.Process(up.pid).memory_info().rss >> 20
                        print(f"{name}: {what} after {seconds:.1f} s; the API has {memory} MB", flush=True)
                        return
                time.sleep(0.25)
            sys.exit(f"{name}: `up` ended or timed out before {what}.")

        try:
            until("/health", lambda: http.get("/health").is_success)
            until("the first answer", lambda: "Spielberg" in http.post("/chat", json=QUESTION).json().get("answer", ""))
            until("/ready", lambda: http.get("/ready").is_success)
            if waits_for_model:
                until("the chat model", lambda: http.get("/ready").json().get("model_state") == "ready")
        finally:
            up.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="*")
    parser.add_argument("--download", action="store_true")
    parser.add_argument("--model", action="store_true")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        env = {"MOVIE_AGENT_HOME": folder, "MOVIE_AGENT_DATA": os.pathsep.join(flags.data)}
        if flags.download:
            env["MOVIE_AGENT_CACHE"] = f"{folder}/cache"
        start("from nothing", env, flags.model)
        start("after a restart", env, flags.model)
