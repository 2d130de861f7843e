"""What a table's columns mean, by their headings. A heading is in lower-case letters and digits, as `Line` has it."""

import re
from collections.abc import Collection
from itertools import product

# Of each kind, the first that holds anything counts.
TITLE = (
    *("originaltitle", "title", "filmtitle", "movietitle", "filmname", "moviename", "film", "movie", "name"),
    *("titel", "titre", "titulo", "titolo"),
)
YEAR = ("year", "releaseyear", "yearreleased", "filmyear", "movieyear", "jahr", "annee", "ano", "anno", "jaar")
RELEASED = ("releasedate", "released", "release")
IMDB_ID = ("const", "imdbid", "tconst")
IMDB_ADDRESS = ("imdb", "imdburl", "imdblink")
"""An id here has its "tt": a bare number is IMDb's rating."""
DIRECTORS = ("directors", "director", "directedby")
TYPE = ("titletype", "type", "mediatype", "kind")
SEEN_ON = (
    *("watcheddate", "datewatched", "watchedon", "watchedat", "watchdate", "lastwatched", "lastwatchedat"),
    *("seenon", "dateseen", "viewedon", "dateviewed", "viewingdate"),
)
RATED_ON = ("daterated", "ratedat", "ratedon", "ratingdate")
NOTED_ON = ("date", "created", "dateadded", "addedat", "datum")
SEEN = ("watched", "seen")
STATUS = ("status", "watchstatus", "watchlist", *SEEN)

SCALE = r"(?:(?:out)?of|[01]to|[01](?=5|10))?(5|10|100)?"
OWN_RATING = re.compile(rf"(?:(?:my|your|user|own|personal)(?:rating|score|stars)|yourated|rating(?=10)){SCALE}")
ANY_RATING = re.compile(rf"(?:rating|score|stars|starrating|bewertung|nota|voto){SCALE}")
NO_OWN_RATING = re.compile(
    r"id$|^(no|nr|num)|number|rank|position|count|plays|rewatch|times|min|time|length|season|episode|^age|price|disc"
    r"|imdb|tmdb|tvdb|average|avg|vote|meta|tomato|critic|audience|public|community|popular|oscar|award"
)
"""Headings of other numbers from 0 to 10."""

RATINGS = ("rating", "rating10", "yourrating", "myrating", "userrating", "score", "stars")
LAYOUTS = (
    ("Title", "Year"),
    ("Title", "Rating"),
    *product(TITLE, (*YEAR, *RELEASED, *IMDB_ID, *IMDB_ADDRESS, *SEEN_ON, *STATUS, *RATINGS)),
    *product(IMDB_ID, (*RATINGS, "position")),
)
BARE_LAYOUTS = tuple((name,) for name in (*TITLE, *IMDB_ID))
"""Tried last, since a line above the header may be such a word."""


def has(columns: Collection[str], *names: str) -> bool:
    return any(name in columns for name in names)


def service(columns: Collection[str]) -> str:
    """Who wrote the table, where its headings tell. It is named in the report, and decides the scale of its ratings."""
    marks = {
        "IMDb": {"const"},
        "MovieLens": {"movieid", "averagerating"},
        "Letterboxd": {"letterboxduri"},
        "Simkl": {"simklid"},
        "TMDB": {"tmdbid", "yourrating"},
        "Movary": {"tmdbid", "userrating"},
    }
    found = next((name for name, needed in marks.items() if needed <= {*columns}), "CSV")
    return "Letterboxd" if found == "CSV" and {"position", "name", "url"} <= {*columns} else found
