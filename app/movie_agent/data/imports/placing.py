"""Decides what becomes of a row, given its match, and puts those that have a film on the shelf."""

import asyncio
import calendar
from collections.abc import Sequence

from movie_agent.data.imports.matching import Held, Match, telling_words
from movie_agent.data.imports.report import Candidate, ImportRow, ImportSummary
from movie_tools import Context, Film
from movie_tools.linking.matches import WELL_KNOWN
from movie_tools.results import counted, listing
from movie_tools.shelving import Change, Entry, add_entries

USUAL_MINUTES, NEW_FOR_YEARS, WORDS_OF_A_LONG_TITLE = 90, 10, 3
NONE_OF_THESE = "you said that it is none of the films that were offered"


def decide(row: ImportRow, match: Match) -> None:
    """A row that is to be stored gets its `movie`. Any other gets its outcome and reason."""
    found = [match.film] if match.film else match.candidates
    possible = [film for film in found if _may_be(film, row)]
    film = match.film if possible and not row.has_twin else None
    minutes = min((each.minutes or USUAL_MINUTES for each in possible), default=USUAL_MINUTES)
    if film and not (row.year or row.imdb_id or _is_surely(film, row)):
        film = None
    row.candidates = []
    if row.minutes_played is not None and not row.rating and row.minutes_played < minutes / 2:
        row.outcome, row.reason = "left_alone", f"it was played for only {counted(round(row.minutes_played), 'minute')}"
    elif film:
        row.movie = _film(film)
    elif possible:
        row.candidates = [_candidate(each) for each in possible]
        row.outcome = "to_choose"
        row.reason = f"it could be {listing([each.label for each in row.candidates], 'or')}"
    else:
        row.outcome, row.reason = "waiting", NONE_OF_THESE if row.turned_down else "it is not in the catalogue"


def _is_surely(film: Held, row: ImportRow) -> bool:
    """By its title alone. An old, obscure film with a short title is as likely a namesake of one that we lack."""
    is_of_the_time = bool(film.year and row.day and row.day.year - film.year <= NEW_FOR_YEARS)
    return film.fame >= WELL_KNOWN or is_of_the_time or len(telling_words(row.title)) >= WORDS_OF_A_LONG_TITLE


def _may_be(film: Held, row: ImportRow) -> bool:
    if row.turned_down and (_candidate(film).label in row.turned_down or str(_film(film)) in row.turned_down):
        return False
    if row.year or row.imdb_id or not row.seen_on or not film.years:
        return True
    # With only a title to go by, a film from after the viewing is not the one.
    return min(film.years) <= row.seen_on.year


def _film(film: Held) -> Film:
    return Film(id=film.id, title=film.titles[0], year=film.year)


def _candidate(film: Held) -> Candidate:
    label = str(_film(film))
    if film.directors:
        label += f" by {listing(film.directors[:2])}"
    return Candidate(id=film.id, title=film.titles[0], year=film.year, label=label)


async def shelve(context: Context, summary: ImportSummary, rows: Sequence[ImportRow]) -> None:
    """Stores rows that have a film, as part of this import, and notes on each what came of it."""
    entries = await asyncio.to_thread(lambda: [_entry(row, row.movie, summary) for row in rows if row.movie])
    if entries:
        change = await add_entries(context, entries, f"the import of {summary.filename}", summary.id)
        await asyncio.to_thread(note_outcomes, rows, change)


def _entry(row: ImportRow, film: Film, summary: ImportSummary) -> Entry:
    """Dated no later than the import's day began, so that it never replaces a rating given that day or since."""
    marks = row.model_dump(include={"rating", "seen", "viewings" if row.viewings else "seen_on", "lists"})
    marks["rating_basis"] = "guessed" if row.guessed else "given" if row.day else "undated"
    if not row.day:
        return Entry(movie=film, timestamp=summary.created.timestamp(), **marks)
    midnight = calendar.timegm(min(row.day, summary.created.date()).timetuple())
    return Entry(movie=film, timestamp=max(1, midnight), **marks)


def note_outcomes(rows: Sequence[ImportRow], change: Change) -> None:
    revisions = {revision.after.movie.id: revision for revision in change.revisions}
    for row in rows:
        if not row.movie:
            continue
        revision = revisions[row.movie.id]
        standing = revision.after.rating
        row.outcome = "stored" if revision.changed else "left_alone"
        row.candidates = []
        row.changed_rating = standing != revision.before.rating and standing == row.rating
        if row.rating and standing and standing != row.rating:
            which = "later rating" if row.day and not row.guessed else "rating"
            why = "" if row.day else ", since the file does not say when this one was given"
            row.reason = f"your {which} of {counted(standing, 'star')} stands{why}"
        else:
            row.reason = None if revision.changed else "your shelf has it already"
