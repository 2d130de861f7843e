"""Reads data folders into one catalogue, and tells when they have changed."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from movie_agent.data.catalogue import facts
from movie_agent.data.catalogue.about import MIN_VOTES
from movie_agent.data.catalogue.cmu import join_cmu, read_cmu
from movie_agent.data.catalogue.folders import ARTICLES, CMU, PLOTS, File, Folder, imdb_files_in, read_folder
from movie_agent.data.catalogue.from_notes import add_named, describe_by_notes
from movie_agent.data.catalogue.imdb import join_imdb
from movie_agent.data.catalogue.matching import Spellings
from movie_agent.data.catalogue.movielens import leading_folder, read_movielens
from movie_agent.data.catalogue.name_orders import unify_name_orders
from movie_agent.data.catalogue.oscars import join_oscars, mark_unnominated
from movie_agent.data.catalogue.plots import join_plots, read_plots
from movie_agent.data.catalogue.records import Catalogue
from movie_agent.data.catalogue.wikipedia import join_wikipedia
from movie_agent.data.notes.note import Note, shipped_notes, version_of
from movie_cypher import Failure

STARTER = Path(__file__).parent / "starter"
RECIPE = 9
"""Raise it when the same files would load differently, so that existing graphs are loaded again."""


def read_catalogue(paths: Sequence[Path], min_votes: int = MIN_VOTES, notes: Sequence[Note] = ()) -> Catalogue:
    """The sources are joined in a fixed order, whatever that of the paths."""
    catalogue, folders, notes = Catalogue(), [read_folder(path) for path in paths], notes or shipped_notes()
    files = {name: file for folder in folders for name, file in folder.items()}
    imdb = imdb_files_in(files)
    leading = read_movielens(folders, catalogue)
    if "oscars.csv" in files:
        join_oscars(files["oscars.csv"], catalogue)
    if articles := _named(ARTICLES, folders):
        add_named(join_wikipedia(articles, catalogue, leading), catalogue, notes)
    cmu = [entry for file in _named(CMU, folders)[:1] for entry in read_cmu(file, files.get("wp2imdb.csv"))]
    if cmu:
        catalogue.note_source("cmu")
        cmu = add_named(join_cmu(cmu, catalogue.films), catalogue, notes)
    plots = [entry for file in _named(PLOTS, folders) for entry in read_plots(file)]
    if plots:
        catalogue.note_source("plots")
        plots = add_named(join_plots(plots, catalogue.films, Spellings(catalogue.films)), catalogue, notes)
    unify_name_orders(catalogue.films)
    if imdb:
        held = len(catalogue.films)
        join_imdb(imdb, catalogue, min_votes)
        join_cmu(cmu, catalogue.films[held:])
        join_plots(plots, catalogue.films[held:], Spellings(catalogue.films))
    if facts.FILE in files:
        _join_facts(files[facts.FILE], catalogue)
    if not catalogue.films:
        raise Failure("bad_file", f"There are no films in {', '.join(map(str, paths))}. Nothing was changed.")
    mark_unnominated(catalogue)
    describe_by_notes(catalogue, notes)
    return catalogue


def recipe(notes: Sequence[Note]) -> str:
    """All but the files that decides what a load gives. The notes do, as they bring in the films that they name."""
    return f"{RECIPE}:{version_of(notes)}"


def fingerprint(paths: Sequence[Path], notes: Sequence[Note]) -> str:
    """Changes with any of the files, and with the recipe."""
    return _digest((file for path in paths for file in read_folder(path).values()), recipe(notes))


def base(paths: Sequence[Path]) -> str:
    """Changes with the file that gives the film ids. While it stays, an id means the same film."""
    leading = leading_folder([read_folder(path) for path in paths])
    return _digest([leading["movies.csv"]] if leading else [], "")


def _named(pattern: re.Pattern[str], folders: Sequence[Folder]) -> list[File]:
    return [file for folder in folders for name, file in folder.items() if pattern.fullmatch(name)]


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
        if known := found.get(film.imdb_id or ""):
            film.minutes = (film.minutes if film.votes else None) or known.minutes or film.minutes  # IMDb's stands.
            if not film.languages or not {*film.languages} <= {*known.languages}:
                film.languages = known.own_languages or film.languages
            film.countries = known.countries or film.countries
            film.certificate, film.series = known.certificate, known.series_name
