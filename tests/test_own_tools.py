import re
import shutil
from pathlib import Path

import pytest

from movie_agent import Agent, Failure
from movie_cypher import Query
from support import JAWS, serving

DOCS = Path(__file__).parent.parent / "docs"
EXAMPLE = DOCS / "examples" / "studios"


@pytest.fixture(scope="module", autouse=True)
async def studios(agent):
    setup = re.search(r"```cypher\n(MATCH \(m:Movie.*?)```", (DOCS / "own-tools.md").read_text(), re.DOTALL)[1]
    await agent.graph.run(Query(DOCS, setup, {}, writes=True))


def test_the_walk_through_adds_a_tool_everywhere(settings, model):
    sources = [path.read_text() for path in EXAMPLE.glob("studio.*")]
    assert all(source in (DOCS / "own-tools.md").read_text() for source in sources)
    assert sum(source.count("\n") for source in sources) < 40
    with serving(settings.model_copy(update={"movie_agent_tools": EXAMPLE})) as http:
        model.says('[{"Studio":{"movie":"TITLE"}}]')
        assert (
            http.post("/chat", json={"message": "who financed Jaws"}).json()["answer"]
            == "Jaws (1975) was produced by Universal."
        )
        assert "which studio made TITLE" in str(model.requests[0]["messages"])
        assert http.post("/tools/Studio", json={"movie": "jaws"}).json()["movies"][0]["id"] == JAWS
        listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        assert (
            '"Studio"'
            in http.post("/mcp", json=listing, headers={"Accept": "application/json, text/event-stream"}).text
        )


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("studio.cypher", ":Studio", ":Stdio", "Stdio"),
        ("studio.cypher", "s.name", "s.nmae", "nmae"),
        ("studio.cypher", "RETURN", "RETRUN", "RETRUN"),
        ("studio.cypher", "$id", "$film", "film is not declared"),
        ("studio.cypher", "RETURN", "SET s.seen = 1 RETURN", "writes to the graph"),
        ("studio.py", '{"movie": "TITLE"}', '{"film": "TITLE"}', "no argument film"),
        ("studio.py", "movie: FilmTitle", "movie: FilmTitel", "FilmTitel"),
    ],
)
async def test_a_faulty_tool_is_refused_with_its_file_and_cause(settings, tmp_path, file, old, new, cause):
    folder = shutil.copytree(EXAMPLE, tmp_path / "tools")
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    with pytest.raises(Failure, match=f"{file}.*{cause}"):
        async with Agent(settings.model_copy(update={"movie_agent_tools": folder})) as agent:
            await agent.ask("hey there")
