"""How often PlotSearch has a half-remembered film in its top five, given the whole message as the description.

python benchmarks/descriptions.py [FILE]        (while `movie-agent up` is running with Wikipedia's data)
"""

import asyncio
import sys
from functools import partial
from pathlib import Path

from common import timed, with_vectors
from movie_agent import Agent, Settings
from movie_agent.evaluation.cases import read_cases
from movie_agent.stack import running
from movie_tools.names import key


async def main(file: Path) -> None:
    async with Agent(running(Settings(movie_agent_no_model=True))) as agent:
        await with_vectors(agent)
        cases, searches, found = read_cases(file), [], 0
        for case in cases:
            searches.append(partial(agent.run_tool, "PlotSearch", {"description": case.turns[0]}))
            if key(case.expect.says[0]) in [key(film.title) for film in (await searches[-1]()).movies]:
                found += 1
            else:
                print(f"missed {case.expect.says[0]}: {case.turns[0]}")
        print(f"in the top five: {found} of {len(cases)}", flush=True)
        await timed("PlotSearch", searches)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".jsonl")))
