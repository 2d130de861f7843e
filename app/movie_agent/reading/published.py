"""The published encoder's files. They are downloaded once, and checked at every start."""

import hashlib
import logging
import os
from pathlib import Path

from movie_cypher import Failure

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS, VOCABULARY = "onnx/model_quantized.onnx", "tokenizer.json"
SHA256 = {
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    VOCABULARY: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}

log = logging.getLogger("movie_agent")


def provided(folder: Path, name: str) -> Path:
    path = folder / name
    if _is_whole(path, name):
        return path
    log.warning(f"{path} is damaged, so it is downloaded again." if path.exists() else f"Downloading {name}.")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, force_download=True)
        cause = "it arrived damaged"
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and OSError.
        cause = str(error.__cause__ or error).partition("\n")[0]
    if not _is_whole(path, name):
        raise Failure(
            "encoder_missing",
            f"The reader's encoder is missing or damaged, and {name} could not be downloaded from {REPOSITORY} on "
            f"huggingface.co ({cause}). Check the network, or put that file at {path}.",
        )
    return path


def _is_whole(path: Path, name: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[name]
