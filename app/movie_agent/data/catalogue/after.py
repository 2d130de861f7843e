"""What follows every load or update."""

from movie_agent.data.catalogue.follow import repoint
from movie_agent.data.imports.waiting import place_waiting
from movie_agent.data.libraries.marks import mark_owned
from movie_cypher import Graph


async def after_change(graph: Graph) -> None:
    """Runs once the new films can be found by name. A load that is cut off runs it again, so it is safe to repeat."""
    await repoint(graph)
    await mark_owned(graph, again=True)
    await place_waiting(graph)
