"""How `guided` answers posts of several sentences, each sent as a new user's first message.

    python benchmarks/whole_messages.py FILE [--answers OUT]        (on the database that `eval` would use)

A line of FILE has `text`, `asks_for_films`, the `titles` that it names as "Title (year)", and `must`: what every film
offered has to meet, as `Must` has it. `may_store` lists the titles that the writer plainly asks to have stored, or
gives a verdict on in a post that asks for no films. Titles that the catalogue lacks are not counted.
"""

import argparse
import statistics
import uuid
from collections import Counter
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from movie_agent import Agent, Question
from movie_agent.cli.shared import with_agent
from movie_agent.settings import read_settings
from movie_cypher import Row
from movie_tools import Film
from movie_tools.linking.lookup import FOR_A_GUESS, find_film
from movie_tools.results import Unanswered
from movie_tools.shelving import latest_entries


class Must(BaseModel):
    """A fact that the catalogue lacks for a film breaks nothing, but for its age advice."""

    model_config = ConfigDict(extra="forbid")

    any_genres: set[str] = set()
    not_genres: set[str] = set()
    not_people: set[str] = set()
    not_cautions: set[str] = set()
    years: tuple[int, int] = (0, 9999)
    max_minutes: int = 9999
    age: int | None = None
    language: str | None = None

    def broken_by(self, film: Row) -> list[str]:
        holds = {
            "any_genres": not self.any_genres or not self.any_genres.isdisjoint(film["genres"]),
            "not_genres": self.not_genres.isdisjoint(film["genres"]),
            "not_people": self.not_people.isdisjoint(film["actors"] + film["directors"]),
            "not_cautions": self.not_cautions.isdisjoint(film["cautions"] or []),
            "years": self.years[0] <= (film["year"] or 0) <= self.years[1],
            "max_minutes": (film["minutes"] or 0) <= self.max_minutes,
            "age": self.age is None or (film["note_age"] is not None and film["note_age"] <= self.age),
            "language": not (self.language and film["languages"]) or self.language in film["languages"],
        }
        return [name for name, is_so in holds.items() if not is_so]


class Post(BaseModel):
    text: str
    asks_for_films: bool
    titles: list[str] = []
    must: Must = Must()
    may_store: list[str] = []


async def held(agent: Agent, titles: list[str]) -> list[Film]:
    films = []
    for title in titles:
        with suppress(Unanswered):
            films.append(await find_film(await agent.context("benchmark"), title, FOR_A_GUESS))
    return films


async def judge(agent: Agent, post: Post, counts: Counter[str]) -> tuple[str, float]:
    """Returns the answer with its faults, and the seconds that it took."""
    user = f"posts-{uuid.uuid4().hex}"
    context = await agent.context(user)
    try:
        reply = await agent.ask(Question(message=post.text, user_id=user, strategy="guided"))
        [turn] = (await agent.threads.read(user, reply.thread_id)).turns
        stored = {entry.movie.id for entry in await latest_entries(context, "all", 0, 200)}
    finally:
        await agent.threads.forget_user(user)
    named = await held(agent, post.titles)
    unlinked = [str(film) for film in named if not any(str(film) in each.meaning for each in turn.recognised)]
    offered = [film.id for film in reply.movies] if post.asks_for_films else []
    broken = {
        name for row in await context.run("films/by_id", ids=offered) for name in post.must.broken_by(row["film"])
    }
    faults = {
        "got no films": post.asks_for_films and not offered,
        "broke a condition or denial": sorted(broken),
        "was offered a film that it names": any(film.id in offered for film in named),
        "wrong write": bool(stored - {film.id for film in await held(agent, post.may_store)}),
    }
    counts.update([name for name, fault in faults.items() if fault])
    counts.update({"ask for films": post.asks_for_films, "titles": len(named), "titles not linked": len(unlinked)})
    found = {name: fault for name, fault in (faults | {"not linked": unlinked}).items() if fault}
    chips = " | ".join(chip.text for chip in reply.request or [])
    return f"> {turn.masked}\n\n{reply.answer}\n\n[{chips}] {f'FAULTS: {found}' if found else ''}", reply.usage.seconds


async def score(agent: Agent, posts: list[Post], out: Path | None) -> None:
    counts = Counter[str]()
    answers, seconds = zip(*[await judge(agent, post, counts) for post in posts], strict=True)
    print(f"{len(posts)} posts:", dict(counts))
    near_600 = [taken for post, taken in zip(posts, seconds, strict=True) if 450 <= len(post.text) <= 750]
    print(f"median {statistics.median(seconds):.3f} s")
    print(f"of the {len(near_600)} with 450 to 750 characters, {statistics.median(near_600 or [0]):.3f} s")
    if out:
        out.write_text("\n\n=====\n".join(answers), "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--answers", type=Path, metavar="OUT")
    flags = parser.parse_args()
    given = [Post.model_validate_json(line) for line in flags.file.read_text("utf-8").split("\n") if line.strip()]
    with_agent(read_settings(), lambda agent: score(agent, given, flags.answers), model=False)
