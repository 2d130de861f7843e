"""The commands that move a user's history in and out."""

from typing import TYPE_CHECKING

import typer

from movie_agent.cli.shared import File, Output, User, put, with_agent
from movie_agent.settings import read_settings

if TYPE_CHECKING:
    from movie_agent.core.agent import Agent

app = typer.Typer()


@app.command("import")
def import_file(file: File, user: User = "default") -> None:
    """Import ratings from Letterboxd (the zip, or one CSV) or IMDb."""
    from movie_agent.films.imports.exports import LARGEST_FILE
    from movie_agent.films.imports.transfer import ImportReport, import_ratings

    async def work(agent: "Agent") -> ImportReport:
        with file.open("rb") as data:
            return await import_ratings(await agent.context(user), data.read(LARGEST_FILE + 1), file.name)

    print(with_agent(read_settings(), work, model=False))


@app.command()
def export(user: User = "default", output: Output = None) -> None:
    """Print a user's ratings as a CSV that Letterboxd and `import` read."""
    from movie_agent.films.imports.transfer import export_ratings
    from movie_tools import Context

    put(with_agent(read_settings(), lambda agent: export_ratings(Context(agent.graph, user)), model=False), output)
