"""Downloads the default data."""

import hashlib
import tomllib
from pathlib import Path
from typing import Any

import httpx

from movie_agent.terminal import console, step

DOWNLOADS = tomllib.loads((Path(__file__).parent / "downloads.toml").read_text())


def download(cache: Path, downloads: dict[str, Any] = DOWNLOADS) -> list[Path]:
    """The folders that are whole. It stops at the first that is not, since each adds to those before it."""
    folders = []
    for name, source in downloads.items():
        folder = cache / "data" / name
        folder.mkdir(parents=True, exist_ok=True)
        if missing := {file: sha256 for file, sha256 in source["files"].items() if not (folder / file).exists()}:
            try:
                with step(f"Downloading the {name} data") as report:
                    for done, (file, sha256) in enumerate(missing.items()):
                        report(done, len(missing))
                        _fetch(f"{source['url']}/{file}", sha256, folder / file)
            except (httpx.HTTPError, ValueError) as error:
                console.print(f"The {name} data could not be downloaded: {error}.", style="yellow")
                break
            console.print(source["notice"])
        folders.append(folder)
    return folders


def _fetch(url: str, sha256: str, target: Path) -> None:
    content = httpx.get(url, follow_redirects=True, timeout=httpx.Timeout(30, connect=5)).raise_for_status().content
    if hashlib.sha256(content).hexdigest() != sha256:
        raise ValueError(f"{target.name} does not have the expected sha256")
    draft = target.with_suffix(".part")
    draft.write_bytes(content)
    draft.rename(target)
