"""Downloads the default data."""

import hashlib
import io
import tomllib
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

import httpx
from pydantic import BaseModel, TypeAdapter

from movie_agent.data.catalogue.about import CREDITS
from movie_agent.terminal import console, step

TIMEOUT = httpx.Timeout(30, connect=5)
ERRORS = (httpx.HTTPError, zipfile.BadZipFile, KeyError, ValueError)


class Download(BaseModel):
    """A source, as downloads.toml describes it."""

    urls: list[str]
    files: dict[str, str]
    later: bool = False


DOWNLOADS = TypeAdapter(dict[str, Download]).validate_python(
    tomllib.loads((Path(__file__).parent / "downloads.toml").read_text())
)


def download(cache: Path, downloads: Mapping[str, Download] = DOWNLOADS) -> list[Path]:
    """The folders that are whole. There are none without the first, since the others add to it."""
    folders: list[Path] = []
    for name, source in downloads.items():
        folder = cache / "data" / name
        folder.mkdir(parents=True, exist_ok=True)
        missing = [path for path in source.files if not (folder / Path(path).name).exists()]
        if missing:
            try:
                _fetch(source, missing, folder)
            except ERRORS as error:
                console.print(f"The {name} data could not be downloaded: {error}.", style="yellow")
                if not folders:
                    break
                continue
            console.print(CREDITS.get(name, ""))
        folders.append(folder)
    return folders


def _fetch(source: Download, paths: list[str], folder: Path) -> None:
    """Each address is asked for what the one before did not give."""
    with step(f"Downloading the {folder.name} data") as report:
        left = list(paths)
        for url in source.urls:
            try:
                read = _reader(url)
                while left:
                    report(len(paths) - len(left), len(paths))
                    _save(read(left[0]), source.files[left[0]], folder / Path(left[0]).name)
                    left.pop(0)
                return
            except ERRORS:
                if url == source.urls[-1]:
                    raise


def _reader(url: str) -> Callable[[str], bytes]:
    """For the files under an address, or in the zip that it names."""
    if url.endswith(".zip"):
        return zipfile.ZipFile(io.BytesIO(_get(url))).read
    return lambda path: _get(f"{url}/{path}")


def _get(url: str) -> bytes:
    return httpx.get(url, follow_redirects=True, timeout=TIMEOUT).raise_for_status().content


def _save(content: bytes, checksum: str, file: Path) -> None:
    if checksum.startswith("git:"):
        found = "git:" + hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    else:
        found = hashlib.sha256(content).hexdigest()
    if found != checksum:
        raise ValueError(f"{file.name} does not have the expected checksum")
    draft = file.with_name(f"{file.name}.part")
    draft.write_bytes(content)
    draft.replace(file)
