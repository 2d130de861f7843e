"""What is known of each library, for its owner."""

from datetime import datetime

from pydantic import BaseModel

from movie_agent.data.libraries.registry import Library, read_libraries
from movie_agent.settings import Settings
from movie_cypher import Graph, query
from movie_tools.results import counted


class Status(BaseModel):
    name: str
    library: Library | None = None
    """None if only the graph knows it: it was added with another MOVIE_AGENT_HOME."""
    synced: datetime | None = None
    films: int = 0
    added: int = 0
    skipped: int = 0
    problems: list[str] = []
    error: str | None = None
    """Why the latest sync failed."""
    unfinished: bool = False

    def text(self, most_problems: int | None = None) -> str:
        if self.library:
            lines = [f"{self.name}: {self.library.kind}, {self.library.location}"]
        else:
            lines = [f"{self.name}: not set up on this machine. Add it again, or remove it."]
        if self.synced:
            when = f"{self.synced.astimezone():%Y-%m-%d %H:%M}"
            lines.append(f"{counted(self.films, 'film')}, {self.added:,} of them new to the catalogue. Synced {when}.")
        else:
            lines.append("Not synced yet.")
        if self.library and self.library.user:
            lines.append(f"Watched films go to the shelf of {self.library.user}.")
        if self.error:
            lines.append(f"The latest sync failed: {self.error}")
        if self.unfinished:
            lines.append("The latest sync is unfinished: it is running, or was cut off. The next one completes it.")
        shown = self.problems[:most_problems]
        lines += shown
        if self.skipped > len(shown):
            lines.append(f"And {counted(self.skipped - len(shown), 'more problem')}.")
        return "\n  ".join(lines)


async def statuses(settings: Settings, graph: Graph) -> dict[str, Status]:
    """By name."""
    stored = {row["name"]: row for row in await graph.run(query("libraries/list"))}
    libraries = read_libraries(settings)
    found = {}
    for name in sorted({*stored, *libraries}):
        facts = {fact: value for fact, value in stored.get(name, {}).items() if value is not None}
        found[name] = Status.model_validate(facts | {"name": name, "library": libraries.get(name)})
    return found
