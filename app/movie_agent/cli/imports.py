"""The commands that move a user's history in and out."""

import shlex
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from movie_agent.cli.shared import File, Output, User, put, with_agent
from movie_agent.settings import read_settings
from movie_cypher.failure import Failure

if TYPE_CHECKING:
    from movie_agent.agent import Agent
    from movie_tools import Context

T = TypeVar("T")
ImportId = Annotated[str, typer.Argument(metavar="ID", help="As `imports list` shows it.")]

app = typer.Typer()
imports = typer.Typer(help="Read, settle or undo earlier imports.", no_args_is_help=True)
app.add_typer(imports, name="imports")


def _as_user(user: str, work: Callable[["Context"], Awaitable[T]], *, writes: bool = False) -> T:
    async def run(agent: "Agent") -> T:
        return await work(await agent.context(user, writes=writes))

    return with_agent(read_settings(), run, model=False)


@app.command("import")
def import_file(
    file: File,
    user: User = "default",
    kind: Annotated[
        Literal["watched", "watchlist", "list"] | None, typer.Option(help="What the file lists, if it does not say.")
    ] = None,
    list_name: Annotated[str | None, typer.Option("--list", help="The list to put its films on.")] = None,
    profile: Annotated[str | None, typer.Option(help="Whose Netflix history to take.")] = None,
    ratings: Annotated[str | None, typer.Option(help="The column of your own ratings, or `none`.")] = None,
    scale: Annotated[int | None, typer.Option(min=2, max=100, help="What the ratings are out of.")] = None,
    dates: Annotated[Literal["day-first", "month-first"] | None, typer.Option(help="How to read 01/02/2024.")] = None,
) -> None:
    """Import a table of films, or an export of Letterboxd, Trakt, Netflix or movie-agent."""
    from movie_agent.data.imports.entries import Stated, Unclear
    from movie_agent.data.imports.exports import LARGEST_FILE
    from movie_agent.data.imports.transfer import import_ratings

    stated = Stated(kind, list_name, profile, ratings, scale, dates).checked()
    with file.open("rb") as data:
        content = data.read(LARGEST_FILE + 1)
    try:
        report = _as_user(user, lambda context: import_ratings(context, content, file.name, stated), writes=True)
    except Unclear as asked:
        answers = [f"  --{asked.parameter} {shlex.quote(value)}  ({label})" for value, label in asked.options.items()]
        message = "\n".join([asked.message, "Nothing was stored. Run it again with one of:", *answers])
        raise Failure(asked.code, message) from None
    print(report)
    which = report.id if user == "default" else f"--user {user} {report.id}"
    if report.to_choose:
        print(f"To choose: movie-agent imports choose {which} ROW FILM_ID")
    print(f"To see every row: movie-agent imports show {which}\nTo undo it: movie-agent imports undo {which}")


@imports.command("list")
def list_all(user: User = "default") -> None:
    """List a user's imports, the latest first."""
    from movie_agent.data.imports.stored_reports import list_imports

    print("\n".join(map(str, _as_user(user, list_imports))) or "No imports yet.")


@imports.command()
def show(id: ImportId, user: User = "default") -> None:
    """Print every row of an import's report."""
    from movie_agent.data.imports.stored_reports import read_report

    print(_as_user(user, lambda context: read_report(context, id)).text(most=None))


@imports.command()
def choose(
    id: ImportId,
    row: Annotated[int, typer.Argument(min=1, max=10**6)],
    film_id: Annotated[str, typer.Argument(help="A candidate's id, or `none`.")],
    user: User = "default",
) -> None:
    """Say which film a row of an import means, or change what you said."""
    from movie_agent.data.imports.waiting import settle

    chosen = None if film_id.lower() == "none" else film_id
    settled = _as_user(user, lambda context: settle(context, id, row, chosen), writes=True)
    if settled.outcome == "stored":
        print(f"Stored on {settled.movie}.")
    elif settled.outcome == "waiting":
        print(f"{settled} waits until the catalogue has it.")
    else:
        print(f"{settled.movie} was left alone: {settled.reason}.")


@imports.command()
def undo(id: ImportId, user: User = "default") -> None:
    """Undo a whole import."""
    from movie_agent.data.imports.waiting import undo_import

    undone = _as_user(user, lambda context: undo_import(context, id), writes=True)
    print(f"Undone. Films put back: {undone.restored:,}. Changed since, and left so: {undone.kept:,}.")


@app.command()
def export(
    user: User = "default",
    output: Output = None,
    format: Annotated[Literal["csv", "json"], typer.Option(help="`json` is the whole shelf.")] = "csv",
) -> None:
    """Print a user's ratings as a CSV that Letterboxd reads, or their whole shelf. `import` reads both."""
    from movie_agent.data.imports.ratings_csv import export_ratings
    from movie_agent.data.shelf.export import export_shelf
    from movie_cypher.schema import ensure_users
    from movie_tools import Context

    write = export_shelf if format == "json" else export_ratings

    async def work(agent: "Agent") -> str:
        await ensure_users(agent.graph)  # Not `agent.context`, which would need a catalogue.
        return await write(Context(agent.graph, user))

    put(with_agent(read_settings(), work, model=False), output)
