"""Shelf: what the user has rated, seen, listed or turned down, their standing tastes, and what they own."""

from typing import Literal

from pydantic import Field

from movie_tools.context import Context
from movie_tools.household.members import read_household
from movie_tools.linking.lookup import candidates
from movie_tools.personal.shared import household_in_words, is_it_on
from movie_tools.results import Film, Result, counted, listing, paragraphs
from movie_tools.shelving import WATCHLIST, Entry, ListName, Tally, latest_entries, read_summary
from movie_tools.shelving.finding import namesakes
from movie_tools.shelving.reading import Part
from movie_tools.shelving.sharing import read_shared, shared_list
from movie_tools.shelving.wording import marks_of, tastes_in_words, your_list
from movie_tools.tool import FilmTitle, Input, Page, tool

A_PAGE = 20


class ShelfInput(Input):
    show: Literal["all", "rated", "seen", "unwanted", "list", "lists", "tastes", "owned", "household"] = Field(
        "all", description="which part"
    )
    list: ListName | None = Field(None, description="its name")
    movie: FilmTitle | None = Field(None, description="is this among them?")
    page: Page = 1


async def _question(args: ShelfInput, context: Context) -> Result:
    return Result(answer="Are you asking about your own shelf?")


@tool(question=_question)
async def shelf(args: ShelfInput, context: Context) -> Result:
    """Shows the user's own films, lists or tastes, or whether a movie is among them."""
    show = "list" if args.list and args.show in ("all", "lists") else args.show
    name, skip = args.list or WATCHLIST, (args.page - 1) * A_PAGE
    if show == "owned":
        return await _owned(context, args.movie, skip)
    if show == "household":
        return await household_in_words(context)
    if show == "list" and (shared := await shared_list(context, name)):
        if args.movie:
            return await is_it_on(context, shared, args.movie)
        films, total = await read_shared(context, shared, skip, A_PAGE)
        listed = _listed(films, [str(film) for film in films], total, f"on {shared.label}")
        return listed if total else Result(answer=f"No film is on {shared.label} yet.")
    summary = await read_summary(context)
    if show == "tastes":
        return Result(answer=tastes_in_words(summary.tastes))
    name = summary.tally.spelling(name)
    if show == "list" and name != WATCHLIST and name not in summary.tally.lists:
        return Result(status="not_found", answer=f"You have no list called “{name}”. {_lists(summary.tally)}")
    if args.movie:
        return _yes_or_no(await namesakes(context, args.movie), show, name)
    if show == "lists":
        theirs = listing([each.label for each in (await read_household(context)).lists])
        answer = paragraphs(_lists(summary.tally), theirs and f"Shared with you: {theirs}.")
        return Result(answer=answer, values=sorted(summary.tally.lists))
    total = summary.tally.lists.get(name, 0) if show == "list" else getattr(summary.tally, show)
    return await _page(context, show, name, skip, total)


def _state(show: str, name: str) -> str:
    """It completes "The film is …"."""
    return {
        "all": "on your shelf",
        "rated": "among your ratings",
        "seen": "marked as seen",
        "unwanted": "marked “not interested”",
        "list": f"on {your_list(name)}",
        "lists": "on any of your lists",
    }[show]


def _fits(entry: Entry, show: str, name: str) -> bool:
    return {
        "all": not entry.is_empty,
        "rated": entry.rating is not None,
        "seen": entry.seen,
        "unwanted": entry.unwanted,
        "list": entry.is_on(name),
        "lists": bool(entry.lists),
    }[show]


def _yes_or_no(entries: list[Entry], show: str, name: str) -> Result:
    fitting = [entry for entry in entries if _fits(entry, show, name)]
    if fitting:
        facts = " ".join(f"{entry.movie}: {marks_of(entry)}." for entry in fitting)
        return Result(answer=f"Yes. {facts}", about=fitting[0].movie, values=["Yes"])
    entry = next((entry for entry in entries if not entry.is_empty), entries[0])
    held = "" if entry.is_empty else f" Your shelf says: {marks_of(entry)}."
    return Result(answer=f"No. {entry.movie} is not {_state(show, name)}.{held}", about=entry.movie, values=["No"])


def _lists(tally: Tally) -> str:
    if not tally.lists:
        return "You have no lists yet."
    names = sorted(tally.lists, key=str.lower)
    return "Your lists:" + "".join(f"\n- {name}: {counted(tally.lists[name], 'film')}" for name in names)


async def _page(context: Context, show: Part, name: str, skip: int, total: int) -> Result:
    if not total:
        return Result(answer=f"No film is {_state(show, name)} yet.")
    # Asking for no more than there are lets the query stop at the last one.
    entries = await latest_entries(context, show, skip, min(A_PAGE, total - skip), name) if skip < total else []
    lines = []
    for entry in entries:
        rest = entry.but(lists=entry.lists_without(name)) if show == "list" else entry
        lines.append(str(entry.movie) if rest.is_empty else f"{entry.movie}: {marks_of(rest)}")
    return _listed([entry.movie for entry in entries], lines, total, _state(show, name))


async def _owned(context: Context, title: str | None, skip: int) -> Result:
    if not context.catalogue.has_library:
        return Result(status="unsupported", answer="No library is connected, so I do not know which films you own.")
    if not title:
        [row] = await context.run("shelf/owned", skip=skip, limit=A_PAGE)
        films = [Film(**film) for film in row["films"]]
        if not row["total"]:
            return Result(answer="I know none of the films in your library.")
        return _listed(films, [str(film) for film in films], row["total"], "in your library")
    names = await candidates(context, title, "film")
    films = [Film(**row["film"]) for row in await context.run("shelf/owned_among", ids=[name.id for name in names])]
    if films:
        return Result(answer=f"Yes. Your library has {listing(films)}.", movies=films, about=films[0], values=["Yes"])
    return Result(answer=f"No. {names[0].film} is not in your library.", about=names[0].film, values=["No"])


def _listed(films: list[Film], lines: list[str], total: int, state: str) -> Result:
    if not films:
        return Result(answer="That was all.")
    heading = f"{counted(total, 'film')} {'is' if total == 1 else 'are'} {state}:"
    return Result(
        answer="\n- ".join([heading, *lines]),
        movies=films,
        total=total if total > len(films) else None,
        values=[str(film) for film in films],
    )
