"""Mark: notes that the user has seen a film, wants it on a list, or does not want it."""

from datetime import date
from typing import Literal

from movie_tools.context import Context
from movie_tools.lookup import FOR_WRITING, find_film
from movie_tools.results import Result, counted
from movie_tools.shelving import WATCHLIST, Entry, ListName, Revision, list_key, revise_entry
from movie_tools.shelving.finding import find_entry
from movie_tools.shelving.wording import marks_of, your_list
from movie_tools.tool import FilmTitle, Input, tool


class MarkInput(Input):
    movie: FilmTitle
    mark: Literal["seen", "unseen", "wanted", "unlisted", "unwanted"]
    list: ListName = WATCHLIST
    seen_on: date | None = None

    def applied_to(self, entry: Entry) -> Entry:
        match self.mark:
            case "seen":
                return entry.but(seen=True, seen_on=self.seen_on or entry.seen_on)
            case "unseen":
                return entry.but(seen=False, seen_on=None, rating=None)
            case "wanted":
                return entry.but(lists=[*entry.lists, self.list], unwanted=False)
            case "unlisted":
                return entry.but(lists=entry.lists_without(self.list))
            case "unwanted":
                return entry.but(unwanted=True, lists=entry.lists_without(WATCHLIST))


@tool(writes=True, examples={})
async def mark(args: MarkInput, context: Context) -> Result:
    """Marks a film for the user. wanted adds it to a list, unlisted removes it."""
    takes_away = args.mark in ("unseen", "unlisted")
    if takes_away:
        entry = await find_entry(context, args.movie, lambda entry: not args.applied_to(entry).says_the_same(entry))
        film = entry.movie
    else:
        film = await find_film(context, args.movie, FOR_WRITING)
    [revision] = (await revise_entry(context, film.id, args.applied_to)).revisions
    if revision.changed:
        return Result(answer=f"Saved: {_what_changed(args, revision)}.", about=film, values=[str(film)])
    if takes_away:
        missing = "marked as seen" if args.mark == "unseen" else f"on {your_list(args.list)}"
        held = "" if revision.after.is_empty else f" Your shelf says: {marks_of(revision.after)}."
        return Result(status="not_found", answer=f"{film} was not {missing}.{held}", about=film)
    return Result(answer=f"I have that already. {film}: {marks_of(revision.after)}.", about=film, values=[str(film)])


def _what_changed(args: MarkInput, revision: Revision) -> str:
    before, after, film = revision.before, revision.after, revision.after.movie
    name = next((name for name in before.lists + after.lists if list_key(name) == list_key(args.list)), args.list)
    match args.mark:
        case "seen":
            return f"you saw {film} on {args.seen_on}" if args.seen_on else f"you have seen {film}"
        case "unseen":
            stars = f", so I removed your rating of {counted(before.rating, 'star')}" if before.rating else ""
            return f"you have not seen {film}{stars}"
        case "wanted":
            return f"{film} is on {your_list(name)}" + (", and may be suggested again" if before.unwanted else "")
        case "unlisted":
            return f"{film} is off {your_list(name)}"
        case "unwanted":
            return f"I will not suggest {film}" + (", and it is off your watchlist" if before.is_on(WATCHLIST) else "")
