"""How often a list holds a right film, through the whole product, and how famous its films are.

    python benchmarks/lists.py SET [EVAL] [--split train] [--every N] [--propose] [--show]

Run it while `movie-agent up` is running.
SET is posts, suggestions, dialogues or remembered. EVAL is the folder of the last three, which are not distributed.
"""

import argparse
import asyncio
import statistics
import uuid
from pathlib import Path

import requests_with_answers as sets
from common import with_vectors
from movie_agent import Agent, Question, Settings
from movie_agent.stack import running
from movie_tools import Film
from movie_tools.ranking.reading import film_table
from requests_with_answers import Case, Ids

PLACES = {"posts": 5, "remembered": 5, "suggestions": 10, "dialogues": 10}
PATIENCE = 3000
"""In seconds. A model that ran out of time would silently leave the answer to the graph."""


def cases_of(options: argparse.Namespace) -> list[Case]:
    if options.set == "posts":
        return [Case(sets.MARK.sub("", case.message), case.right) for case in sets.posts()]
    if options.set == "remembered":
        return sets.remembered(options.folder)
    return getattr(sets, options.set)(options.folder, options.split)


async def answer(agent: Agent, name: str, case: Case) -> tuple[str, list[Film]]:
    user = uuid.uuid4().hex
    if name == "suggestions":
        result = await agent.run_tool("Recommender", {"movie": case.message, "limit": PLACES[name]}, user)
        return result.answer, result.movies
    # With a history, even an empty one, no thread is stored.
    reply = await agent.ask(Question(message=case.message, user_id=user), case.history)
    return reply.answer, reply.movies


async def main(options: argparse.Namespace) -> None:
    settings = Settings(
        movie_agent_no_model=not options.propose,
        movie_agent_proposal_seconds=PATIENCE,
        movie_agent_turn_seconds=PATIENCE,
    )
    async with Agent(running(settings)) as agent:
        await with_vectors(agent)
        if options.propose:
            await agent.warm("guided")
            await agent.domain.try_out(agent.models)
        context = await agent.context("bench")
        ids, table = Ids(context), await film_table(context)
        hits, found, offered, empty = [], [], [], 0
        for case in cases_of(options)[:: options.every]:
            if options.set == "suggestions" and not await ids.of([case.message]):
                continue
            said, films = await answer(agent, options.set, case)
            named, right = await ids.of(case.named), set(await ids.of(case.right))
            first = [film.id for film in films if film.id not in named][: PLACES[options.set]]
            hits.append(len(right.intersection(first)))
            found += [True] * hits[-1] + [False] * (len(case.right) - hits[-1])
            offered, empty = offered + first, empty + (not first)
            if options.show:
                print(f"\n{case.history or ''}\n> {case.message}\n{hits[-1]} of {case.right[:5]}\n{said}", flush=True)
    fame = statistics.median(table.traits["fame"][table.rows_of(offered)].tolist())
    print(f"{len(hits)} cases, {empty} with no film, {statistics.mean(map(bool, hits)):.3f} with a right one")
    print(f"recall {statistics.mean(found):.3f} of {len(found)}, precision {sum(hits) / len(offered):.3f}")
    print(f"{len(set(offered))} distinct films, of median fame {fame:.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("set", choices=PLACES)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--split", choices=["train", "measure"], default="measure")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--propose", action="store_true", help="Have the chat model propose films for each request.")
    parser.add_argument("--show", action="store_true")
    asyncio.run(main(parser.parse_args()))
