"""How often PlotSearch has a half-remembered film in its top five, given that the model chooses it.

python benchmarks/descriptions.py        (while `movie-agent up` is running with Wikipedia's data)
"""

import asyncio
from functools import partial
from pathlib import Path

from movie_agent.grounding import ground
from movie_agent.strategies.fill import fill

from common import timed
from movie_agent import Agent, Settings
from movie_agent.core.events import Action
from movie_agent.core.focus import Focus
from movie_agent.core.turn import Turn
from movie_agent.evaluation.cases import read_cases
from movie_agent.stack import running
from movie_tools.names import key


async def main() -> None:
    async with Agent(running(Settings())) as agent:
        cases, searches, found = read_cases(Path(__file__).with_suffix(".jsonl")), [], 0
        for case in cases:
            context = await agent.context("bench")
            grounded = await ground(case.turns[0], Focus(), context)
            turn = Turn(grounded, Focus(), context, agent.tools, await agent.models.gate(), 1, grounded)
            [action] = fill([Action(tool="PlotSearch", args={})], turn).actions
            searches.append(partial(agent.run_tool, action.tool, action.args))
            if key(case.expect.says[0]) in [key(film.title) for film in (await searches[-1]()).movies]:
                found += 1
            else:
                print(f"missed {case.expect.says[0]}: {action}")
        print(f"in the top five: {found} of {len(cases)}")
        await timed("PlotSearch", searches)


if __name__ == "__main__":
    asyncio.run(main())
