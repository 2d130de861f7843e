"""The command that drafts the file for a graph of the user's own."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from movie_agent.cli.shared import needs_a_graph
from movie_agent.settings import read_settings
from movie_agent.terminal import console, step
from movie_cypher import Failure

SAMPLING_SECONDS = 60

app = typer.Typer()
graph = typer.Typer(help="Answer questions about a graph of your own.", no_args_is_help=True)
app.add_typer(graph, name="graph")


@graph.command()
def init(file: Annotated[Path, typer.Argument(dir_okay=False, help="A new file, such as shop.toml.")]) -> None:
    """Describe the graph at NEO4J_URI in a file, for `--graph`. It only reads the graph."""
    from movie_agent.graphs.drafting import draft

    async def drafted() -> str:
        async with settings.graph(SAMPLING_SECONDS) as database:
            return await draft(database)

    if file.exists():
        raise Failure("bad_file", f"{file} exists already, and was left as it is. Name a new file.")
    needs_a_graph(settings := read_settings())
    with step("Sampling the graph"):
        text = asyncio.run(drafted())
    with file.open("x", encoding="utf-8") as new:
        new.write(text)
    console.print(f"Wrote {file}. Read it over, then run: movie-agent up --graph {file}")
