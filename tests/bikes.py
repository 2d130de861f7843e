"""The graph of docs/own-graph.md, with the file that `graph init` drafts for it."""

from documented import DOCS
from movie_agent import Settings
from movie_agent.graphs.drafting import draft


async def drafted_from(spare, cypher, file):
    await spare.cypher("MATCH (n) DETACH DELETE n")
    await spare.cypher(cypher)
    async with spare.settings.graph(60) as graph:
        file.write_text(await draft(graph), "utf-8")
    return file


def with_graph(spare, settings, file, **more):
    """The graph is in the spare Neo4j, and the threads are in the usual one."""
    threads = {"movie_agent_threads_uri": settings.neo4j_uri, "movie_agent_threads_password": settings.neo4j_password}
    return Settings(**spare.settings.model_dump() | threads | {"movie_agent_graph": file} | more)


BIKES = (DOCS / "examples" / "bikes.cypher").read_text("utf-8")
