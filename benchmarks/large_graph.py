"""How long `graph init` and the drafted tools take on a made-up graph of ten million nodes.

python benchmarks/large_graph.py     with NEO4J_URI at an empty Neo4j, which it fills
"""

import asyncio
import tempfile
import time
from pathlib import Path

import neo4j

from movie_agent import Agent, Settings
from movie_agent.graphs.drafting import draft
from movie_agent.stack import services

MEMBERS, LOANS_EACH = 1_000_000, 9
FILL = """
UNWIND range(1, $members) AS n
CALL (n) {
  CREATE (member:Member {name: 'Member ' + n, city: ['Oslo', 'Bergen', 'Bodø'][n % 3]})
  FOREACH (loan IN range(1, $loans) | CREATE (member)-[:TOOK]->(:Loan {code: n * 10 + loan, fee: (n + loan) % 40}))
} IN TRANSACTIONS OF 2000 ROWS
"""
CALLS = [
    ("Facts", {"name": "Member 777777", "entity": "member"}),
    ("Find", {"entity": "loan", "where": [{"field": "member", "value": "Member 777777"}]}),
    ("Aggregate", {"entity": "member", "by": "city"}),
]


async def main(settings: Settings, file: Path) -> None:
    started = time.perf_counter()
    async with settings.graph(60) as graph:
        file.write_text(await draft(graph))
    print(f"init: {time.perf_counter() - started:.1f} s")
    with services(settings.model_copy(update={"movie_agent_graph": file}), model=False) as own:
        async with Agent(own) as agent:
            for tool, args in CALLS:
                started = time.perf_counter()
                result = await agent.run_tool(tool, args)
                print(f"{tool}: {time.perf_counter() - started:.1f} s, {result.answer[:80]!r}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(movie_agent_home=Path(home))
        login = settings.neo4j_username, settings.neo4j_password.get_secret_value()
        with neo4j.GraphDatabase.driver(settings.neo4j_uri, auth=login) as driver, driver.session() as session:
            if not session.run("MATCH (n) RETURN n LIMIT 1").peek():
                session.run(FILL, members=MEMBERS, loans=LOANS_EACH).consume()
                session.run("CREATE INDEX FOR (m:Member) ON (m.name)").consume()
                session.run("CALL db.awaitIndexes(600)").consume()
        asyncio.run(main(settings, Path(home) / "large.toml"))
