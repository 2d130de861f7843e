"""Finds the data files in a folder or a zip."""

import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from movie_agent.data.catalogue import facts, imdb_files
from movie_cypher import Failure

File = Path | zipfile.Path
Folder = dict[str, File]
"""Its files, by their lower-case names."""
ARTICLES = re.compile(r"movies.*\.json")
IMDB = re.compile(rf"({'|'.join(map(re.escape, imdb_files.COLUMNS))})\.tsv(\.gz)?")
PLOTS = re.compile(r"(wiki_movie_plots_deduped|2020s-movies)\.csv(\.gz)?")
CMU = re.compile(r"movie\.metadata\.tsv(\.gz)?")
SOURCES = ("movies.csv", "links.csv", "links_small.csv", "oscars.csv", facts.FILE)
BESIDE_OTHERS = ("ratings.csv", "tags.csv", "wp2imdb.csv")
LARGEST_FILE = 2 * 10**9


def read_folder(path: Path) -> Folder:
    """Files that are no source's are passed over."""
    files = {}
    for file, size in sorted(_with_sizes(path), key=lambda entry: entry[0].name):
        name = file.name.lower()
        if IMDB.fullmatch(name):  # These are streamed, so they may have any size.
            files[name] = file
        elif name in SOURCES + BESIDE_OTHERS or any(kind.fullmatch(name) for kind in (ARTICLES, PLOTS, CMU)):
            if size > LARGEST_FILE:
                raise Failure("too_large", f"{file} is over the limit of {LARGEST_FILE // 10**9} GB a file.")
            files[name] = file
    if files.keys() <= set(BESIDE_OTHERS):
        known = (
            "movies.csv, links.csv, oscars.csv, Wikipedia's movies-*.json, wiki_movie_plots_deduped.csv, "
            "CMU's movie.metadata.tsv, IMDb's title.basics.tsv.gz"
        )
        raise Failure("bad_file", f"{path} holds none of {known} and {facts.FILE}. Check the path.")
    return files


def _with_sizes(path: Path) -> list[tuple[File, int]]:
    if path.is_dir():
        return [(file, file.stat().st_size) for file in path.iterdir() if file.is_file()]
    if zipfile.is_zipfile(path):
        archive = zipfile.ZipFile(path)
        return [(zipfile.Path(archive, entry.filename), entry.file_size) for entry in archive.infolist()]
    raise Failure("bad_file", f"{path} is not a folder or a whole zip file. Correct --data or MOVIE_AGENT_DATA.")


@contextmanager
def unpacked(file: File) -> Iterator[IO[bytes]]:
    with file.open("rb") as data:
        try:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=data)) if file.name.lower().endswith(".gz") else data
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise Failure("bad_file", f"{file} is cut off or damaged. Download it again.") from error


def can_come_later(path: Path) -> bool:
    """Whether it holds only plots or the CMU corpus, which take long to read and which a first answer can lack."""
    return all(PLOTS.fullmatch(name) or CMU.fullmatch(name) or name == "wp2imdb.csv" for name in read_folder(path))


def holds_imdb(path: Path) -> bool:
    return any(IMDB.fullmatch(name) for name in read_folder(path))


def imdb_files_in(files: Folder) -> dict[str, Path]:
    """By their names without ".tsv.gz". There are none, or all that are needed."""
    found = {}
    for name, file in files.items():
        match = IMDB.fullmatch(name)
        if not match:
            continue
        if not isinstance(file, Path):
            raise Failure("bad_file", f"{file} cannot be streamed from a zip. Unpack the zip into a folder.")
        found[match[1]] = file
    missing = [f"{name}.tsv.gz" for name in imdb_files.COLUMNS if name not in found and name != imdb_files.OPTIONAL]
    if found and missing:
        raise Failure("bad_file", f"IMDb's data lacks {', '.join(missing)}. Put all its files in the folder.")
    return found
