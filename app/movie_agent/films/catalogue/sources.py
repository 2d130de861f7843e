"""Recognises data folders by their files, and reads them into one catalogue."""

import hashlib
import re
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from movie_agent.films.catalogue import facts, imdb_files
from movie_agent.films.catalogue.about import MIN_VOTES
from movie_agent.films.catalogue.imdb import join_imdb
from movie_agent.films.catalogue.movielens import Folder, Source, leading_folder, read_movielens
from movie_agent.films.catalogue.oscars import join_oscars, mark_unnominated
from movie_agent.films.catalogue.records import Catalogue
from movie_agent.films.catalogue.wikipedia import join_wikipedia
from movie_cypher import Failure

STARTER = Path(__file__).parent / "starter"
ARTICLES = re.compile(r"movies.*\.json")
IMDB = re.compile(rf"({'|'.join(map(re.escape, imdb_files.COLUMNS))})\.tsv(\.gz)?")
SOURCES = ("movies.csv", "links.csv", "links_small.csv", "oscars.csv", facts.FILE)
BESIDE_MOVIES = ("ratings.csv", "tags.csv")
LARGEST_FILE = 2 * 10**9
RECIPE = 2
"""Raise it when the same files would load differently, so that existing graphs are loaded again."""


def read_catalogue(paths: Sequence[Path], min_votes: int = MIN_VOTES) -> Catalogue:
    """The sources are joined in a fixed order, whatever that of the paths."""
    catalogue, folders = Catalogue(), [_files(path) for path in paths]
    files = {name: file for folder in folders for name, file in folder.items()}
    imdb = _imdb_files(files)
    leading = read_movielens(folders, catalogue)
    if "oscars.csv" in files:
        join_oscars(files["oscars.csv"], catalogue)
    if articles := [file for folder in folders for name, file in folder.items() if ARTICLES.fullmatch(name)]:
        join_wikipedia(articles, catalogue, leading)
    if imdb:
        join_imdb(imdb, catalogue, min_votes)
    if facts.FILE in files:
        _join_facts(files[facts.FILE], catalogue)
    mark_unnominated(catalogue)
    if not catalogue.films:
        raise Failure("bad_file", f"There are no films in {', '.join(map(str, paths))}. Nothing was changed.")
    return catalogue


def fingerprint(paths: Sequence[Path]) -> str:
    """Changes with any of the files."""
    return _digest((file for path in paths for file in _files(path).values()), str(RECIPE))


def base(paths: Sequence[Path]) -> str:
    """Changes with the file that gives the film ids. While it stays, an id means the same film."""
    leading = leading_folder([_files(path) for path in paths])
    return _digest([leading["movies.csv"]] if leading else [], "")


def holds_imdb(path: Path) -> bool:
    return any(IMDB.fullmatch(name) for name in _files(path))


def _digest(files: Iterable[Source], seed: str) -> str:
    digest = hashlib.sha256(seed.encode())
    for file in files:
        with file.open("rb") as data:
            while chunk := data.read(1 << 20):
                digest.update(chunk)
    return digest.hexdigest()


def _join_facts(file: Source, catalogue: Catalogue) -> None:
    catalogue.note_source("wikidata")
    with file.open("rb") as lines:
        found = facts.read_facts(lines, str(file))
    for film in catalogue.films:
        if film.imdb_id in found:
            film.facts = found[film.imdb_id].properties()


def _imdb_files(files: Folder) -> dict[str, Path]:
    found = {}
    for name, file in files.items():
        if match := IMDB.fullmatch(name):
            if not isinstance(file, Path):
                raise Failure("bad_file", f"{file} cannot be streamed from a zip. Unpack the zip into a folder.")
            found[match[1]] = file
    missing = [f"{name}.tsv.gz" for name in imdb_files.COLUMNS if name not in found and name != imdb_files.OPTIONAL]
    if found and missing:
        raise Failure("bad_file", f"IMDb's data lacks {', '.join(missing)}. Put all its files in the folder.")
    return found


def _files(path: Path) -> Folder:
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
        name = file.name.lower()
        if IMDB.fullmatch(name):  # These are streamed, so they may have any size.
            files[name] = file
        elif name in SOURCES + BESIDE_MOVIES or ARTICLES.fullmatch(name):
            if size > LARGEST_FILE:
                raise Failure("too_large", f"{file} is over the limit of {LARGEST_FILE // 10**9} GB a file.")
            files[name] = file
    if files.keys() <= set(BESIDE_MOVIES):
        known = "movies.csv, links.csv, oscars.csv, Wikipedia's movies-*.json, IMDb's title.basics.tsv.gz"
        raise Failure("bad_file", f"{path} holds none of {known} and {facts.FILE}. Check the path.")
    return files
