"""Reads data folders into one catalogue, and tells when they have changed."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from movie_agent.data.catalogue import facts
from movie_agent.data.catalogue.about import MIN_VOTES
from movie_agent.data.catalogue.folders import ARTICLES, File, imdb_files_in, read_folder
from movie_agent.data.catalogue.imdb import join_imdb
from movie_agent.data.catalogue.movielens import leading_folder, read_movielens
from movie_agent.data.catalogue.oscars import join_oscars, mark_unnominated
from movie_agent.data.catalogue.records import Catalogue
from movie_agent.data.catalogue.wikipedia import join_wikipedia
from movie_cypher import Failure

STARTER = Path(__file__).parent / "starter"
RECIPE = 2
"""Raise it when the same files would load differently, so that existing graphs are loaded again."""


def read_catalogue(paths: Sequence[Path], min_votes: int = MIN_VOTES) -> Catalogue:
    """The sources are joined in a fixed order, whatever that of the paths."""
    catalogue, folders = Catalogue(), [read_folder(path) for path in paths]
    files = {name: file for folder in folders for name, file in folder.items()}
    imdb = imdb_files_in(files)
    leading = read_movielens(folders, catalogue)
    if "oscars.csv" in files:
        join_oscars(files["oscars.csv"], catalogue)
    articles = [file for folder in folders for name, file in folder.items() if ARTICLES.fullmatch(name)]
    if articles:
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
    return _digest((file for path in paths for file in read_folder(path).values()), str(RECIPE))


def base(paths: Sequence[Path]) -> str:
    """Changes with the file that gives the film ids. While it stays, an id means the same film."""
    leading = leading_folder([read_folder(path) for path in paths])
    return _digest([leading["movies.csv"]] if leading else [], "")


def _digest(files: Iterable[File], seed: str) -> str:
    digest = hashlib.sha256(seed.encode())
    for file in files:
        with file.open("rb") as data:
            while chunk := data.read(1 << 20):
                digest.update(chunk)
    return digest.hexdigest()


def _join_facts(file: File, catalogue: Catalogue) -> None:
    catalogue.note_source("wikidata")
    with file.open("rb") as lines:
        found = facts.read_facts(lines, str(file))
    for film in catalogue.films:
        if film.imdb_id in found:
            film.facts = found[film.imdb_id].properties()
