"""Gets a model into Ollama: pulled from its library, or else imported from Hugging Face."""

import os
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import ollama
import psutil
from filelock import FileLock

from movie_agent import terminal
from movie_agent.model.choice import GRANITE, SMOLLM, default_model, find
from movie_agent.stack.children import Step
from movie_agent.terminal import Report, console
from movie_cypher import Failure

GIGABYTE = 10**9
# A pull tells a model's size only once it has begun, so the large models that we suggest are known beforehand.
GIGABYTES_NEEDED = {"mixtral": 30, "mixtral:latest": 30, "mixtral:8x7b": 30, "mixtral:8x22b": 85}
HUGGING_FACE = {
    GRANITE: ("ibm-granite/granite-3.3-2b-instruct", 5.1, "granite.gotmpl"),
    SMOLLM: ("HuggingFaceTB/SmolLM2-1.7B-Instruct", 3.4, "chatml.gotmpl"),
}


def installed_models(url: str, seconds: float = 5) -> list[str]:
    try:
        listing = httpx.get(f"{url.rstrip('/')}/api/tags", timeout=seconds).raise_for_status().json()
        return [entry["name"] for entry in listing["models"] or []]
    except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
        raise _unreachable(url) from error


def provide_model(url: str, wanted: str | None, cache: Path, step: Step = terminal.step) -> str:
    """Returns the name of a model that this Ollama now has."""
    if model := present_model(url, wanted):
        return model
    client = ollama.Client(url, timeout=httpx.Timeout(900, connect=5))
    candidates = [wanted] if wanted else [GRANITE, SMOLLM]
    with FileLock(cache / "models.lock"):
        try:
            # Another command may have fetched it while we waited for the lock.
            return present_model(url, wanted) or _fetch(client, url, candidates, cache, step)
        except (ConnectionError, httpx.HTTPError) as error:
            raise _unreachable(url) from error


def present_model(url: str, wanted: str | None) -> str | None:
    installed = installed_models(url)
    model = wanted or default_model(installed)
    return model if find(model, installed) else None


def _unreachable(url: str) -> Failure:
    remedy = "Start it, or unset OLLAMA_BASE_URL to have a private one run."
    return Failure("model_unavailable", f"Ollama does not answer at {urlsplit(url).hostname}. {remedy}")


def _fetch(client: ollama.Client, url: str, candidates: list[str], cache: Path, step: Step) -> str:
    for model in candidates:
        _check_memory(url, model, GIGABYTES_NEEDED.get(model, 0) * GIGABYTE)
        try:
            with step(f"Downloading {model}") as report:
                _follow(client.pull(model, stream=True), report, url, model)
            return model
        except ollama.ResponseError as error:
            cause = error.error
        if model in HUGGING_FACE:
            console.print(f"Ollama's library did not deliver {model}, so its weights will come from Hugging Face.")
            try:
                _import(client, model, cache, step)
                return model
            except Failure as error:
                cause = error.message
                console.print(f"{model} could not be imported: {cause}")
    remedy = "Check the network and the name, or set OLLAMA_MODEL to a model that `ollama list` shows."
    raise Failure("model_missing", f"Could not get {candidates[0]} ({cause}). {remedy}")


def _check_memory(url: str, model: str, needed: int) -> None:
    memory = psutil.virtual_memory().total
    if needed > memory and urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"):
        raise Failure(
            "model_too_large",
            f"{model} needs about {needed / GIGABYTE:.0f} GB of memory and this machine has {memory / GIGABYTE:.0f}. "
            f"Set OLLAMA_MODEL={GRANITE}, which needs 3, or run `ollama pull {model}` yourself if a GPU can hold it.",
        )


def _follow(updates: Iterable[ollama.ProgressResponse], report: Report, url: str = "", model: str = "") -> None:
    status = None
    for update in updates:
        _check_memory(url, model, update.total or 0)
        report(update.completed or 0, update.total)
        status = update.status
    if status != "success":
        raise ollama.ResponseError("the transfer was cut short")


@contextmanager
def _watching(folder: Path, gigabytes: float, report: Report) -> Iterator[None]:
    """Reports how much of a download has arrived in a folder."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(1):
            with suppress(FileNotFoundError):
                report(sum(file.stat().st_size for file in folder.rglob("*")), gigabytes * GIGABYTE)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _import(client: ollama.Client, model: str, cache: Path, step: Step) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import snapshot_download

    from movie_agent.stack.gguf_file import write_gguf

    repository, gigabytes, template = HUGGING_FACE[model]
    work = cache / "import" / repository  # Kept after a failure, so that the next run resumes the download.
    try:
        with step(f"Downloading {repository} ({gigabytes} GB)") as report, _watching(work, gigabytes, report):
            files = ["config.json", "tokenizer.json", "model*.safetensors"]
            snapshot_download(repository, local_dir=work, allow_patterns=files)
        with step("Converting the weights"):
            write_gguf(work, work / "model.gguf")
            digest = client.create_blob(work / "model.gguf")
        text = (Path(__file__).parent / "templates" / template).read_text().removesuffix("\n")
        creating = client.create(model, "q4_K_M", files={"model.gguf": digest}, template=text, stream=True)
        with step("Quantising the weights (about three minutes)") as report:
            _follow(creating, report)
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and OSError.
        raise Failure("model_missing", str(error).partition("\n")[0]) from error
    (cache / "models" / "blobs" / digest.replace(":", "-")).unlink(missing_ok=True)
    shutil.rmtree(cache / "import")
