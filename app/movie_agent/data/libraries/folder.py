"""Reads a folder of films: their names, .nfo files and posters. It never opens a file outside the folder."""

import os
import re
from pathlib import Path

from movie_agent.data.libraries.naming import LIBRARY_NAME, Named, name_of, without_edition
from movie_agent.data.libraries.nfo import read_nfo
from movie_agent.data.libraries.records import MOST_FILMS, Contents, OwnedFilm, imdb_id_of, too_many_films
from movie_cypher import Failure

LARGEST_NFO = 2**20
VIDEO = re.compile(r"([^.].*)\.(mkv|mp4|m4v|avi|mov|wmv|mpe?g|m2ts|ts|webm|iso|flv|ogv|divx|strm)", re.IGNORECASE)
NOT_THE_FILM = re.compile(
    r"(^|[._-])(trailer|sample)[0-9]*$|\S-(featurette|behindthescenes|deleted(scene)?|interview|clip|extra|other)$"
    r"|\S-(scene|short)$"
    r"|(?<![a-z0-9])s[0-9]{1,2}[ .]?e[0-9]{1,3}",
    re.IGNORECASE,
)
EXTRAS = re.compile(
    r"extras?|featurettes|trailers?|samples?|behind the scenes|deleted scenes|interviews|scenes|shorts|clips|other"
    r"|backdrops|specials",
    re.IGNORECASE,
)
DISCS = ("video_ts", "bdmv")
PICTURES = ("jpg", "jpeg", "png", "webp")


def read_folder(root: Path) -> Contents:
    contents = Contents()

    def unreadable(error: OSError) -> None:
        if Path(error.filename) == root:
            raise Failure("library_unavailable", f"{root} cannot be read: {error.strerror}. Is its disk mounted?")
        contents.problems.append(f"{_shown(Path(error.filename), root)} cannot be read: {error.strerror}.")

    for path, folders, files in os.walk(root, onerror=unreadable):
        folder = Path(path)
        videos = sorted({found[1] for found in map(VIDEO.fullmatch, files) if found})
        videos = [video for video in videos if not NOT_THE_FILM.search(video)]
        if not videos and any(name.lower() in DISCS for name in folders):
            videos = [folder.name]
        is_a_films = folder != root and bool(videos or LIBRARY_NAME.match(folder.name))
        folders[:] = sorted(name for name in folders if _may_hold_films(name, is_a_films))
        for name in folders:
            if (folder / name).is_symlink():
                contents.problems.append(f"{_shown(folder / name, root)} is a link, and was not followed.")
        _read_films(root, folder, videos, files, contents)
        if len(contents.films) > MOST_FILMS:
            raise too_many_films(str(root))
    return contents


def read_inside(root: Path, place: str, limit: int) -> bytes:
    """A plain file's bytes, unless it is too large or a link leads out of the folder."""
    try:
        path = (root / place).resolve(strict=True)
        if not path.is_relative_to(root.resolve()):
            raise Failure("bad_file", f"{place} is a link that leads outside the folder.")
        if not path.is_file():
            raise Failure("bad_file", f"{place} is not a plain file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, RuntimeError) as error:  # The second is a loop of links.
        raise Failure("bad_file", f"{place} cannot be read: {getattr(error, 'strerror', 'its links loop')}.") from None
    if len(data) > limit:
        raise Failure("too_large", f"{place} is over the limit of {limit >> 20} MB.")
    return data


def _may_hold_films(name: str, in_a_films_folder: bool) -> bool:
    if name.lower() in (*DISCS, "@eadir", "#recycle", "$recycle.bin", "lost+found"):
        return False
    if name.startswith(".") and not LIBRARY_NAME.match(name):
        return False
    return not (in_a_films_folder and EXTRAS.fullmatch(name))


def _read_films(root: Path, folder: Path, videos: list[str], files: list[str], contents: Contents) -> None:
    """Videos of one name are parts or versions of one film."""
    folder_name = None if folder == root else _text(folder.name)
    by_name: dict[Named, list[str]] = {}
    for video in videos:
        by_name.setdefault(name_of(_text(video), folder_name), []).append(video)
    by_lower_case = {file.lower(): file for file in files}
    alone = len(by_name) == 1  # Only then is the folder's id, movie.nfo or poster this film's.

    def beside(*names: str) -> str | None:
        found = [by_lower_case[name.lower()] for name in names if name.lower() in by_lower_case]
        return _shown(folder / found[0], root) if found else None

    for named, own in by_name.items():
        pictures = [f"{video}{ending}" for video in own for ending in ("-poster", "")]
        pictures += ["poster", "folder", "cover"] if alone else []
        facts = {
            "place": _shown(folder / own[0], root),
            "titles": [without_edition(named.title), named.title],
            "year": named.year,
            "imdb_id": imdb_id_of(own[0]) or imdb_id_of(folder_name if alone else None),
            "poster": beside(*(f"{name}.{extension}" for name in pictures for extension in PICTURES)),
        }
        nfo = beside(*(f"{name}.nfo" for name in ([*own, "movie"] if alone else own)))
        try:
            described = read_nfo(read_inside(root, nfo, LARGEST_NFO), nfo) if nfo else {}
        except Failure as failure:
            contents.problems.append(f"{failure.message} The film was read from its name.")
            described = {}
        if described is not None:
            if named.year and "titles" in described:
                described["titles"].append(without_edition(named.title))
            contents.films.append(OwnedFilm.model_validate(facts | described))


def _shown(path: Path, root: Path) -> str:
    return _text(path.relative_to(root).as_posix())


def _text(name: str) -> str:
    """A file's name may hold bytes that are not text."""
    return os.fsencode(name).decode(errors="replace")
