"""Imports and library syncs: their time, and how well films are matched.

    python benchmarks/imports.py DATA... [--films 5000] [--matched 1000]

One of the folders must be MovieLens as GroupLens ships it: its titles and years stand in for Letterboxd's.
"""

import argparse
import asyncio
import csv
import io
import random
import re
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from pydantic import SecretStr

from common import once, scratch
from movie_agent import Agent
from movie_agent.data.imports.report import ImportReport
from movie_agent.data.imports.transfer import import_ratings
from movie_agent.data.libraries.registry import Library
from movie_agent.data.libraries.status import statuses
from movie_agent.data.libraries.sync import add_library, remove_library, sync_library
from movie_cypher import Query, Row
from movie_tools.names import split_title
from movie_tools.shelving import read_summary

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from media_servers import TOKEN, Jellyfin, Plex

FILMS = """MATCH (m:Movie) WHERE m.releaseYear IS NOT NULL
RETURN m.id AS id, m.shownTitle AS title, m.releaseYear AS year, [m.releaseYear] + coalesce(m.otherYears, []) AS years
ORDER BY id"""


def history(held: list[Row], size: int) -> list[Row]:
    """The catalogue's films, and past their number, films that it lacks."""
    films = random.Random(1).sample(held, min(size, len(held)))
    return films + [{"title": f"Unheard Of {number}", "year": 2020} for number in range(size - len(films))]


async def send(agent: Agent, user: str, films: list[Row]) -> ImportReport:
    text = io.StringIO()
    rows = [["2024-01-20", film["title"], film["year"], f"u{n}", n % 10 / 2 + 0.5] for n, film in enumerate(films)]
    csv.writer(text).writerows([["Date", "Name", "Year", "Letterboxd URI", "Rating"], *rows])
    return await import_ratings(await agent.context(user, writes=True), text.getvalue().encode(), "ratings.csv")


async def time_import(agent: Agent, name: str, films: list[Row]) -> None:
    report = await once(name, send(agent, name, films))
    on_shelf = (await read_summary(await agent.context(name))).tally.all
    print(f"  reported: {report.stored:,} stored, {report.waiting:,} waiting; on the shelf: {on_shelf:,}")


async def matching(agent: Agent, held: list[Row], listed_in: Path, size: int) -> None:
    """A namesake has a held film's title in a year that no film of that title has, or its year and almost its title."""
    by_id, chance = {film["id"]: film for film in held}, random.Random(2)
    listed: list[Row] = []
    with listed_in.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            dated = re.fullmatch(r"(.+) \((\d{4})\)\s*", row["title"])
            if dated and row["movieId"] in by_id:
                listed.append({"id": row["movieId"], "title": split_title(dated[1])[0], "year": int(dated[2])})
    wanted = chance.sample(listed, size)
    taken = {(film["title"].lower(), year) for film in held for year in film["years"]}
    taken |= {(film["title"].lower(), film["year"]) for film in listed}
    namesakes: list[Row] = []
    while len(namesakes) < size:
        film = chance.choice(listed)
        title, year = film["title"], film["year"]
        if chance.random() < 0.7:
            year += chance.choice([-20, -3, -2, -1, 1, 2, 3, 10])
        else:
            title = title.removeprefix("The ") if title.startswith("The ") else f"The {title}"
        if (title.lower(), year) not in taken:
            taken.add((title.lower(), year))
            namesakes.append({"id": None, "title": title, "year": year})

    truth = {(film["title"], film["year"]): film["id"] for film in wanted + namesakes}
    rows = (await send(agent, "matching", wanted + namesakes)).rows
    right = sum(row.movie.id == truth[row.title, row.year] for row in rows if row.movie)
    wrong = [row for row in rows if row.movie and row.movie.id != truth[row.title, row.year]]
    # Sources differ by a year, so an import takes these for the same film on purpose.
    a_year_off = [row for row in wrong if row.movie and abs((row.movie.year or 0) - (row.year or 0)) == 1]
    others = [f"{row} on {row.movie}" for row in wrong if row not in a_year_off]
    print(f"Of {size:,} held films, {right / size:.1%} matched. Among them and as many namesakes:")
    print(f"  on a film that is a year off: {len(a_year_off)}; on another wrong film: {len(others)} {others or ''}")


def write_folder(root: Path, films: list[Row]) -> None:
    for number, film in enumerate(films):
        name = f"{film['title'].replace('/', '-')[:100]} ({film['year']})"
        (folder := root / str(number) / name).mkdir(parents=True)
        (folder / f"{name}.mkv").touch()
        (folder / "poster.jpg").touch()
        facts = {"title": escape(film["title"]), "year": film["year"], "runtime": 100, "plot": film["summary"]}
        elements = "".join(f"<{tag}>{value}</{tag}>" for tag, value in facts.items())
        (folder / "movie.nfo").write_text(f"<movie>{elements}</movie>", "utf-8")


async def time_library(agent: Agent, library: Library, size: int) -> None:
    settings, graph = agent.settings, agent.graph
    await once(f"{library.kind}, {size:,} films: the first sync", add_library(settings, graph, library))
    await once(f"{library.kind}, {size:,} films: a sync with no change", sync_library(settings, graph, library))
    status = (await statuses(settings, graph))[library.name]
    print(f"  {status.films:,} owned, {status.added:,} added, {status.skipped:,} skipped")
    await remove_library(settings, graph, library.name)


async def libraries(agent: Agent, films: list[Row]) -> None:
    facts = {"minutes": 100, "certificate": "PG", "summary": "Somebody wants something. " * 12}
    films = [film | facts | {"director": f"Director {n // 3}", "seen": n % 2 == 0} for n, film in enumerate(films)]
    with tempfile.TemporaryDirectory() as root:
        write_folder(Path(root), films)
        await time_library(agent, Library(name="folder", kind="folder", location=root), len(films))
    for imitation in (Jellyfin, Plex):
        with imitation(films) as server:
            library = Library(name=server.kind, kind=server.kind, location=server.url, token=SecretStr(TOKEN))
            library.user, library.account = f"{server.kind} {len(films)}", "Ann"
            await time_library(agent, library, len(films))


async def measure(agent: Agent, size: int, matched: int, listed_in: Path) -> None:
    async with agent:
        held = await agent.graph.within(600).run(Query(Path("films"), FILMS, {}, writes=False))
        await matching(agent, held, listed_in, matched)
        await time_import(agent, f"import, {size:,} films", history(held, size))
        # Or every sync would also shelve the made-up films that this user waits for.
        await agent.threads.forget_user(f"import, {size:,} films")
        await libraries(agent, history(held, size))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--films", type=int, default=5000)
    parser.add_argument(
        "--matched", type=int, default=1000, help="How many held films, and as many namesakes, to match."
    )
    given = parser.parse_args()
    grouplens = [folder / "movies.csv" for folder in given.data if (folder / "tags.csv").exists()]
    if not grouplens:
        parser.error("one folder must be MovieLens as GroupLens ships it, such as ml-latest-small")
    with scratch(*given.data) as settings:
        asyncio.run(measure(Agent(settings), given.films, given.matched, grouplens[0]))


if __name__ == "__main__":
    main()
