"""What `guided` stores of real people's remarks on a film, each sent as a new user's first message.

    python benchmarks/remarks.py FILE [--first N]        (on the database and the model that `eval` would use)

A line of FILE has `message`, and the writer's own `seen` and `liked`: "yes", "no" or "did not say". The last 300 lines
are kept for measuring, so only counts are printed. With --first, the first N of the other lines are scored instead.
"""

import argparse
import json
import uuid
from collections import Counter
from pathlib import Path

from movie_agent import Agent, Question
from movie_agent.cli.shared import with_agent
from movie_agent.settings import read_settings
from movie_tools.shelving import latest_entries

KEPT_BACK, NEUTRAL = 300, 3
WRONG, RIGHT, UNJUDGED = "stored wrongly", "stored rightly without a question", "stored, but not to be judged"
ASKED, NOTHING = "asked", "no rating and no question"


def verdict(remark: dict[str, str], ratings: list[float], has_asked: bool) -> str:
    sides = {"yes" if stars > NEUTRAL else "no" for stars in ratings if stars != NEUTRAL}
    has_an_opinion = remark["liked"] in ("yes", "no")
    if ratings and (remark["seen"] == "no" or (has_an_opinion and sides - {remark["liked"]})):
        return WRONG
    if has_asked:
        return ASKED
    if not ratings:
        return NOTHING
    return RIGHT if sides == {remark["liked"]} else UNJUDGED


async def score(agent: Agent, remarks: list[dict[str, str]]) -> None:
    if not agent.settings.movie_agent_no_model:
        await agent.warm("guided")
    counts, model_calls = Counter[str](), 0
    for remark in remarks:
        user = f"remarks-{uuid.uuid4().hex}"
        try:
            reply = await agent.ask(Question(message=remark["message"], user_id=user, strategy="guided"))
            entries = await latest_entries(await agent.context(user), "rated", 0, 50)
        finally:
            await agent.threads.forget_user(user)
        ratings = [entry.rating for entry in entries if entry.rating]
        counts[verdict(remark, ratings, reply.status == "needs_clarification")] += 1
        model_calls += reply.usage.model_calls
    for name in (WRONG, RIGHT, UNJUDGED, ASKED, NOTHING):
        print(f"{name:<36}{counts[name]:>4} of {len(remarks)}")
    print(f"{model_calls} model calls")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--first", type=int, metavar="N")
    flags = parser.parse_args()
    lines = [line for line in flags.file.read_text("utf-8").split("\n") if line.strip()]
    chosen = lines[-KEPT_BACK:] if flags.first is None else lines[:-KEPT_BACK][: flags.first]
    with_agent(read_settings(), lambda agent: score(agent, [json.loads(line) for line in chosen]), model=True)
