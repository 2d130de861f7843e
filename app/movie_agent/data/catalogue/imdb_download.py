"""Downloads IMDb's data sets. A download that is cut off goes on where it stopped."""

import os
from email.utils import formatdate, parsedate_to_datetime
from pathlib import Path

import httpx
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from movie_agent.data.catalogue.download import TIMEOUT
from movie_agent.data.catalogue.imdb_files import COLUMNS, OPTIONAL
from movie_agent.terminal import Report, step
from movie_cypher import Failure

TRIES = 3


def download_imdb(folder: Path, url: str, *, akas: bool) -> None:
    """Fetches the files that are missing, or that IMDb has renewed."""
    folder.mkdir(parents=True, exist_ok=True)
    with httpx.Client(follow_redirects=True, timeout=TIMEOUT, headers={"Accept-Encoding": "identity"}) as client:
        for name in COLUMNS:
            target = folder / f"{name}.tsv.gz"
            if akas or name != OPTIONAL:
                with step(f"Downloading {target.name}") as report:
                    _fetch(client, f"{url.rstrip('/')}/{target.name}", target, report)


def _fetch(client: httpx.Client, url: str, target: Path, report: Report) -> None:
    try:
        _resume(client, url, target, report)
    except httpx.HTTPError as error:
        reason = str(error).partition("\n")[0]
        remedy = "The catalogue is unchanged. Run the update again, and it goes on from here."
        raise Failure("download_failed", f"{target.name} could not be downloaded: {reason}. {remedy}") from error


@retry(retry=retry_if_exception_type(httpx.HTTPError), stop=stop_after_attempt(TRIES), reraise=True)
def _resume(client: httpx.Client, url: str, target: Path, report: Report) -> None:
    """The version of a part is kept beside it, so that two days' files are never spliced."""
    part, version = target.with_suffix(".part"), target.with_suffix(".version")
    headers = {}
    if part.exists() and version.exists() and version.read_text():
        headers = {"Range": f"bytes={part.stat().st_size}-", "If-Range": version.read_text()}
    elif target.exists():
        headers = {"If-Modified-Since": formatdate(target.stat().st_mtime, usegmt=True)}
    with client.stream("GET", url, headers=headers) as response:
        if response.status_code == httpx.codes.NOT_MODIFIED:
            return
        if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            part.unlink(missing_ok=True)
        resumed = response.raise_for_status().status_code == httpx.codes.PARTIAL_CONTENT
        modified = response.headers.get("Last-Modified", "")
        with part.open("ab" if resumed else "wb") as file:
            version.write_text(response.headers.get("ETag", modified))
            total = file.tell() + int(response.headers.get("Content-Length", 0))
            for chunk in response.iter_raw():
                file.write(chunk)
                report(file.tell(), total or None)
    if modified:
        os.utime(part, (parsedate_to_datetime(modified).timestamp(),) * 2)
    part.replace(target)
    version.unlink()
