"""Mark: notes that the user has seen a film, wants it on a list, or does not want it."""

from datetime import date
from typing import Literal

from pydantic import Field

from movie_tools.arguments import SomeTitles, several
from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_WRITING, find_film, shown_title
from movie_tools.personal.shared import mark_shared
from movie_tools.results import Film, Result, counted, listing
from movie_tools.shelving import UNSEE, WATCHLIST, Edit, Entry, ListName, Revision, Viewing, list_key, revise_entries
from movie_tools.shelving.clock import Day, day_of, today
from movie_tools.shelving.entry import Note
from movie_tools.shelving.finding import find_entry
from movie_tools.shelving.sharing import shared_list
from movie_tools.shelving.wording import marks_of, your_list
from movie_tools.tool import FilmTitle, Input, tool


class MarkInput(Input):
    movie: FilmTitle | SomeTitles = Field(description="a title, or a list to mark them all")
    mark: Literal["seen", "unseen", "wanted", "unlisted", "unwanted"] = Field(description="unwanted: never suggest it")
    list: ListName = Field(WATCHLIST, description="its name")
    seen_on: Day = None
    note: Note | None = Field(None, description="for that day's diary")

    async def dated(self, context: Context) -> "MarkInput":
        """The same, with a date in place of any words for one. A note with no day is today's."""
        day = await day_of(context, self.seen_on) if self.mark in ("seen", "unseen") else None
        if self.note and self.mark == "seen" and not day:
            day = await today(context)
        return self.model_copy(update={"seen_on": day})

    @property
    def day(self) -> date | None:
        return self.seen_on if isinstance(self.seen_on, date) else None

    @property
    def on_the_day(self) -> str:
        return f" on {self.day}" if self.day else ""

    @property
    def takes_away(self) -> bool:
        return self.mark in ("unseen", "unlisted")

    @property
    def edit(self) -> Edit:
        match self.mark:
            case "seen":
                return Edit(log=[Viewing(day=self.day, note=self.note)]) if self.day else Edit(seen=True)
            case "unseen":
                return Edit(take_days=[self.day]) if self.day else UNSEE
            case "wanted":
                return Edit(put_on=[self.list], clear=["unwanted"])
            case "unlisted":
                return Edit(take_off=[self.list])
            case "unwanted":
                return Edit(unwanted=True, take_off=[WATCHLIST])


async def _question(args: MarkInput, context: Context) -> Result:
    args, titles = await args.dated(context), several(args.movie)
    films = listing([await shown_title(context, title) for title in titles])
    shared = await shared_list(context, args.list)
    the_list = shared.label if shared else your_list(args.list)
    questions = {
        "seen": f"mark {films} as seen{args.on_the_day}",
        "unseen": f"mark {films} as not seen{args.on_the_day}",
        "wanted": f"put {films} on {the_list}",
        "unlisted": f"take {films} off {the_list}",
        "unwanted": f"never suggest {films} again",
    }
    return Result(answer=f"Shall I {questions[args.mark]}?")


@tool(
    writes=True,
    labels={
        "seen": {"mark": "seen"},
        "unmarked": {"mark": "unseen"},
        "wanted": {"mark": "wanted"},
        "unlisted": {"mark": "unlisted"},
        "unwanted": {"mark": "unwanted"},
    },
    question=_question,
)
async def mark(args: MarkInput, context: Context) -> Result:
    """Marks a film for the user. wanted adds it to a list, unlisted removes it."""
    args, titles = await args.dated(context), several(args.movie)
    if args.mark in ("wanted", "unlisted") and (shared := await shared_list(context, args.list)):
        return await mark_shared(context, shared, titles, args.mark == "wanted")
    ids = [(await _meant(context, args, title)).id for title in titles]  # Any doubt ends it before the first write.
    revisions = (await revise_entries(context, ids, args.edit)).revisions
    changed = [revision for revision in revisions if revision.changed]
    unchanged = [revision.after for revision in revisions if not revision.changed]
    sentences = []
    if changed:
        sentences += [f"Saved: {_what_changed(args, changed)}.", *_what_else_changed(args, changed)]
    if unchanged:
        sentences.append(_why_unchanged(args, unchanged))
    return Result(
        status="not_found" if args.takes_away and not changed else "answered",
        answer=" ".join(sentences),
        about=revisions[0].after.movie if len(revisions) == 1 else None,
        values=[str(revision.after.movie) for revision in revisions],
        stored=[revision.after.movie for revision in revisions],
    )


async def _meant(context: Context, args: MarkInput, title: str) -> Film:
    if not args.takes_away:
        return await find_film(context, title, FOR_WRITING)
    return (await find_entry(context, title, lambda entry: not args.edit.applied_to(entry).says_the_same(entry))).movie


def _what_changed(args: MarkInput, changed: list[Revision]) -> str:
    films = [revision.after.movie for revision in changed]
    spellings = changed[0].before.lists + changed[0].after.lists
    name = next((name for name in spellings if list_key(name) == list_key(args.list)), args.list)
    they_are = f"{listing(films)} {'is' if len(films) == 1 else 'are'}"
    match args.mark:
        case "seen":
            return f"you {'saw' if args.day else 'have seen'} {listing(films)}{args.on_the_day}"
        case "unseen":
            return f"you {'did not see' if args.day else 'have not seen'} {listing(films, 'or')}{args.on_the_day}"
        case "wanted":
            return f"{they_are} on {your_list(name)}"
        case "unlisted":
            return f"{they_are} off {your_list(name)}"
        case "unwanted":
            return f"I will not suggest {listing(films, 'or')}"


def _what_else_changed(args: MarkInput, changed: list[Revision]) -> list[str]:
    sentences = []
    for before in (revision.before for revision in changed):
        if args.mark == "unseen" and before.rating and not args.day:
            sentences.append(f"I removed your rating of {counted(before.rating, 'star')} for {before.movie}.")
        if args.mark == "unseen" and len(before.viewings) > 1 and not args.day:
            sentences.append(f"I removed its {len(before.viewings)} viewings from your diary.")
        if args.mark == "wanted" and before.unwanted:
            sentences.append(f"{before.movie} may be suggested again.")
        if args.mark == "unwanted" and before.is_on(WATCHLIST):
            sentences.append(f"{before.movie} is off your watchlist.")
    return sentences


def _why_unchanged(args: MarkInput, entries: list[Entry]) -> str:
    films = listing([entry.movie for entry in entries])
    if not args.takes_away:
        return f"I had that already for {films}."
    missing = f"marked as seen{args.on_the_day}" if args.mark == "unseen" else f"on {your_list(args.list)}"
    if len(entries) > 1:
        return f"{films} were not {missing}."
    held = "" if entries[0].is_empty else f" Your shelf says: {marks_of(entries[0])}."
    return f"{films} was not {missing}.{held}"
