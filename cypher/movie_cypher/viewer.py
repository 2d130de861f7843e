"""What keeps a deleted user deleted, with no trace of them left.

A Viewer has a random `life`. Work that may write learns it before it starts, and writes only to a Viewer that still has
it. All of a user's writes and deletions first take one lock in the database, so this holds across replicas.
"""

from movie_cypher.failure import Failure
from movie_cypher.graph import Graph
from movie_cypher.queries import query


async def life_of(graph: Graph, user_id: str) -> str:
    """Creates the Viewer if there is none, so that a deletion from now on has something to remove."""
    rows = await graph.run(query("threads/life"), viewer=user_id)
    if not rows or not rows[0]["life"]:
        rows = await graph.run(query("threads/begin_life"), viewer=user_id)
    return str(rows[0]["life"])


def deleted_meanwhile() -> Failure:
    return Failure(
        "deleted",
        "The user or the thread was deleted while this request was running. To start afresh, send it again, "
        "with no thread_id.",
    )
