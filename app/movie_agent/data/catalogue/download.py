"""Downloads the default data."""

import hashlib
import io
import tomllib
import zipfile
from pathlib import Path
from typing import Any

import httpx

from movie_agent.data.catalogue.about import CREDITS
from movie_agent.terminal import console, step

DOWNLOADS = tomllib.loads((Path(__file__).parent / "downloads.toml").read_text())
TIMEOUT = httpx.Timeout(30, connect=5)


def download(cache: Path, downloads: dict[str, Any] = DOWNLOADS) -> list[Path]:
    """The folders that are whole. There are none without the first, since the others add to it."""
    folders: list[Path] = []
    for name, source in downloads.items():
        folder = cache / "data" / name
        folder.mkdir(parents=True, exist_ok=True)
        missing = {file: sha256 for file, sha256 in source["files"].items() if not (folder / file).exists()}
        if missing:
            try:
                _fetch(source, missing, folder)
            except (httpx.HTTPError, zipfile.BadZipFile, KeyError, ValueError) as error:
                console.print(f"The {name} data could not be downloaded: {error}.", style="yellow")
                if not folders:
                    break
                continue
            console.print(CREDITS.get(name, ""))
        folders.append(folder)
    return folders


def _fetch(source: dict[str, Any], files: dict[str, str], folder: Path) -> None:
    with step(f"Downloading the {folder.name} data") as report:
        archive = zipfile.ZipFile(io.BytesIO(_get(source["url"]))) if "folder_in_zip" in source else None
        for done, (file, sha256) in enumerate(files.items()):
            report(done, len(files))
            content = archive.read(f"{source['folder_in_zip']}/{file}") if archive else _get(f"{source['url']}/{file}")
            if hashlib.sha256(content).hexdigest() != sha256:
                raise ValueError(f"{file} does not have the expected sha256")
            draft = folder / f"{file}.part"
            draft.write_bytes(content)
            draft.rename(folder / file)


def _get(url: str) -> bytes:
    return httpx.get(url, follow_redirects=True, timeout=TIMEOUT).raise_for_status().content
