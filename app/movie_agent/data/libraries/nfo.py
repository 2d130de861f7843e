"""Reads the .nfo file that Kodi, Jellyfin and Radarr put beside a film."""

import re
from contextlib import suppress
from datetime import date
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from movie_agent.data.libraries.records import imdb_id_of
from movie_agent.data.table import ENCODINGS, as_text
from movie_cypher import Failure

NFO_ENCODINGS = (*ENCODINGS, "cp437")  # Release groups draw their logos in the last.
XML = re.compile(r"<(\?xml|!DOCTYPE|movie|episodedetails|tvshow|musicvideo)\b", re.IGNORECASE)
IMDB_ADDRESS = re.compile(r"imdb\.com/(?:[a-z-]+/)?title/(tt[0-9]{7,10})", re.IGNORECASE)


def read_nfo(data: bytes, file: str) -> dict[str, Any] | None:
    """What it knows, as fields of an `OwnedFilm`. None if it describes something other than a film."""
    text = as_text(data, file, NFO_ENCODINGS)
    ids = {id.lower() for id in IMDB_ADDRESS.findall(text)}
    linked = ids.pop() if len(ids) == 1 else None
    if not XML.search(text):  # A bare address, or a release group's text.
        return {"imdb_id": linked} if linked else {}
    # An address may follow the XML.
    xml, end, after = text.strip().partition("</movie>")
    try:
        root = fromstring(xml + end)
    except DefusedXmlException:
        raise Failure("bad_file", f"{file} declares XML entities, which are not read.") from None
    except (ParseError, ValueError) as error:
        raise Failure("bad_file", f"{file} is not well-formed XML ({error}).") from None
    if root.tag.lower() != "movie":
        return None
    facts = _facts(root)
    facts["imdb_id"] = facts["imdb_id"] or imdb_id_of(after)
    return {name: value for name, value in facts.items() if value}


def _facts(movie: Element) -> dict[str, Any]:
    def texts(*paths: str) -> list[str]:
        found = [(element.text or "").strip() for path in paths for element in movie.findall(path)]
        return [text for text in found if text]

    def first(*paths: str) -> str:
        return next(iter(texts(*paths)), "")

    def listed(path: str) -> list[str]:
        return [item.strip(", ") for text in texts(path) for item in text.split(" / ")]

    ids = map(imdb_id_of, texts("uniqueid", "imdbid", "imdb_id", "id"))
    seen = first("watched").lower() == "true" or bool(_number(first("playcount")))
    return {
        "titles": texts("title", "originaltitle"),
        "year": _number(first("year")) or _number(first("premiered", "releasedate")),
        "imdb_id": next(filter(None, ids), None),
        "minutes": _minutes(first("runtime")),
        "certificate": first("mpaa", "certification"),
        "summary": first("plot", "outline"),
        "genres": listed("genre"),
        "directors": listed("director"),
        "actors": texts("actor/name"),
        "seen": seen,
        "seen_on": _day(first("lastplayed")) if seen else None,
    }


def _number(text: str) -> int | None:
    found = re.match(r"[0-9]{1,6}", text)
    return int(found[0]) if found else None


def _minutes(text: str) -> int | None:
    """ "124", "124 min" or "2h 4min"."""
    found = re.fullmatch(r"(?:([0-9]{1,2}) ?h[a-z]* ?)?(?:([0-9]{1,4})(?:\.[0-9]+)? ?(?:m[a-z]*\.?)?)?", text.lower())
    return int(found[1] or 0) * 60 + int(found[2] or 0) if found else None


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text[:10])
    return None
