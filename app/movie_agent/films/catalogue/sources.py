"""Recognises data folders by their files, and reads them into one catalogue."""

import hashlib
import zipfile
from collections.abc import Sequence
from pathlib import Path

from movie_agent.films.catalogue.movielens import Source, read_movielens
from movie_agent.films.catalogue.records import Catalogue
from movie_agent.films.catalogue.wikipedia import join_wikipedia
from movie_cypher import Failure

STARTER = Path(__file__).parent / "starter"
CSV_FILES = ("movies.csv", "ratings.csv", "links.csv", "tags.csv")
LARGEST_FILE = 2 * 10**9
RECIPE = b"1"
"""Raise it when the same files would load differently, so that existing graphs are loaded again."""


def read_catalogue(paths: Sequence[Path]) -> Catalogue:
    catalogue, folders = Catalogue(), [_files(path) for path in paths]
    for files in folders:
        if "movies.csv" in files:
            read_movielens(files, catalogue)
    if articles := [file for files in folders for name, file in files.items() if name.endswith(".json")]:
        join_wikipedia(articles, catalogue)
    if not catalogue.films:
        raise Failure("bad_file", f"There are no films in {', '.join(map(str, paths))}. Nothing was changed.")
    return catalogue


def fingerprint(paths: Sequence[Path]) -> str:
    digest = hashlib.sha256(RECIPE)
    for file in (file for path in paths for file in _files(path).values()):
        with file.open("rb") as data:
            while chunk := data.read(1 << 20):
                digest.update(chunk)
    return digest.hexdigest()


def _files(path: Path) -> dict[str, Source]:
    found: list[tuple[Source, int]]
    if path.is_dir():
        found = [(file, file.stat().st_size) for file in path.iterdir() if file.is_file()]
    elif zipfile.is_zipfile(path):
        archive = zipfile.ZipFile(path)
        found = [(zipfile.Path(archive, entry.filename), entry.file_size) for entry in archive.infolist()]
    else:
        raise Failure("bad_file", f"{path} is not a folder or a whole zip file. Correct --data or MOVIE_AGENT_DATA.")
    files = {}
    for file, size in sorted(found, key=lambda entry: entry[0].name):
        if (name := file.name.lower()) in CSV_FILES or (name.startswith("movies") and name.endswith(".json")):
            if size > LARGEST_FILE:
                raise Failure("too_large", f"{file} is over the limit of {LARGEST_FILE // 10**9} GB a file.")
            files[name] = file
    if "movies.csv" not in files and not any(name.endswith(".json") for name in files):
        raise Failure("bad_file", f"{path} holds neither movies.csv nor Wikipedia's movies-*.json. Check the path.")
    return files
