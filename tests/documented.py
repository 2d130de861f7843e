"""Sets up the examples in docs/examples."""

import re
import runpy
from contextlib import asynccontextmanager
from pathlib import Path

from movie_cypher import Query

DOCS = Path(__file__).parent.parent / "docs"
OWN_TOOLS, STUDIOS, COMPANY = DOCS / "own-tools.md", DOCS / "examples" / "studios", DOCS / "examples" / "company"


async def add_a_studio(graph):
    setup = re.search(r"```cypher\n(MATCH \(m:Movie.*?)```", OWN_TOOLS.read_text(), re.DOTALL)[1]
    await graph.run(Query(OWN_TOOLS, setup, {}, writes=True))


@asynccontextmanager
async def company_in(settings):
    """Yields its domain, while its people are in that database."""
    async with settings.graph() as graph:
        await graph.run(Query.read(COMPANY / "data.cypher"))
        try:
            yield runpy.run_path(str(COMPANY / "company.py"))["COMPANY"]
        finally:
            await graph.run(Query(COMPANY, "MATCH (n:Employee|Team) DETACH DELETE n", {}, writes=True))
