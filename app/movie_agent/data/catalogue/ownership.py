"""Tells what we loaded from what another program or the user put in the same database."""

from collections.abc import Callable

from movie_agent.terminal import console
from movie_cypher import Failure, Graph, Row, query
from movie_tools.results import listing

Confirm = Callable[[], bool]
"""Asked before anything that we did not load is deleted."""
NODES = ("Movie", "Person", "User", "Genre")
EMPTY_DATABASE = "Point NEO4J_URI at an empty database"


async def find_foreign_nodes(graph: Graph, state: Row) -> dict[str, int]:
    """How many nodes with the catalogue's labels stand in the way of a first load, by label.

    Those that were added beside a catalogue of ours do not: every load leaves them alone.
    """
    if state.get("adopted") is False:
        return {}
    [counts] = await graph.run(query("catalogue/count"))
    return {label: counts[label] for label in NODES if counts[label]}


def refusal(foreign_nodes: dict[str, int]) -> Failure:
    remedy = "Leave out --data to use its films" if "Movie" in foreign_nodes else EMPTY_DATABASE
    return Failure(
        "foreign_data",
        f"This database holds {_nodes(foreign_nodes)} that another program loaded. {remedy}, or run "
        "`movie-agent load --replace` to delete them. Nothing was changed.",
    )


async def announce_clearing(graph: Graph, foreign_nodes: dict[str, int], confirm: Confirm) -> None:
    [row] = await graph.run(query("catalogue/count_edges"))
    _announce(f"{_nodes(foreign_nodes)} that another program loaded, and their {row['edges']:,} relationships", confirm)


async def check_removal(graph: Graph, ids: list[str], replace: bool, confirm: Confirm) -> None:
    """A film of ours takes its relationships with it, so it is not removed unasked while it has others'."""
    edges = await graph.run(query("catalogue/others_edges"), ids=ids)
    theirs = listing([f"{row['edges']:,} {row['type']}" for row in edges])
    if edges and not replace:
        raise Failure(
            "foreign_data",
            f"Films that the new catalogue lacks have relationships that we did not write: {theirs}. "
            "Run `movie-agent load --replace` to delete those too. Nothing was changed.",
        )
    films = f"{len(ids):,} films of ours that the new catalogue lacks"
    if edges:
        _announce(f"{films}, and their relationships that we did not write: {theirs}", confirm)
    elif replace:
        console.print(f"This deletes {films}, and nothing that we did not load.")


def _announce(what: str, confirm: Confirm) -> None:
    console.print(f"This deletes {what}.", style="yellow")
    if not confirm():
        raise Failure("foreign_data", "Nothing was changed.")


def _nodes(counts: dict[str, int]) -> str:
    return listing([f"{count:,} :{label}" for label, count in counts.items()]) + " nodes"
