"""Ranks people by how many of some films they made, or by their Oscars for those films."""

import re
from typing import Literal

from movie_tools.conditions import Award, Credit
from movie_tools.conditions.award import category_pattern
from movie_tools.context import Context
from movie_tools.finding.scope import scope_of
from movie_tools.request.request import Request
from movie_tools.results import Result, listing, people
from movie_tools.sources import COMPOSERS, WRITERS

Role = Literal["actors", "actresses", "directors", "writers", "composers", "anyone"]
PRIZES: dict[Role, tuple[str, str]] = {
    "actors": ("acting ", ".*(Actor|Actress).*"),
    "actresses": ("acting ", ".*Actress.*"),
    "directors": ("directing ", ".*Direct(or|ing).*"),
    "writers": ("writing ", ".*(Screenplay|Writing|Story).*"),
    "composers": ("music ", ".*(Score|Song|Music).*"),
    "anyone": ("", ".*"),
}
"""The Oscars that go to people of each role: their name, and a pattern for their categories."""
FROM_IMDB = {"writers": WRITERS, "composers": COMPOSERS}
A_PAGE = 5


async def rank_people(request: Request, role: Role, context: Context) -> Result:
    request = await request.resolved(context)
    kind, categories = PRIZES[role]
    award = next(iter(request.of(Award)), None)
    # Directors with the most Best Pictures are ranked by their films, since that prize is not theirs.
    own = award if award and (not award.category or re.fullmatch(categories, award.category)) else None
    needed = [each.needs for each in request.conditions if each.needs]
    if role in FROM_IMDB and not own:
        needed.append(FROM_IMDB[role])
    if missing := [fact for fact in needed if not fact.is_loaded(context)]:
        return Result(status="unsupported", answer=f"{missing[0].lack} to rank them by.", advice=[missing[0].remedy])
    if role in ("actresses", "anyone") and not own:
        return Result(
            status="unsupported", answer="By their films I can rank actors and actresses together, or directors."
        )

    q = (await scope_of(context, request.conditions)).parameters() | {
        "role": f"{role.removesuffix('s')}Names",
        "except": [name for credit in request.of(Credit) for name in credit.any_of],
        "skip": request.skip,
        "limit": request.limit or A_PAGE,
    }
    heading = f"The {role} with the most {request.subject()}"
    if own:
        outcomes = ["won"] if own.outcome == "won" else ["won", "nominated"]
        q["oscar"] = {"outcomes": outcomes, "category": category_pattern(own.category), "of_role": categories}
        prizes = f"{f'{own.category} ' if own.category else kind}{'Oscars' if own.outcome == 'won' else 'nominations'}"
        who = "actresses" if role == "actresses" else "people"
        heading = f"The {who} with the most {prizes}, for {request.without(own).subject()}"
    if not (rows := await context.run("films/people", q=q)):
        return Result(status="not_found", answer=f"I have no such people for {request.subject()}.")
    names, figures = [row["name"] for row in rows], [f"{row['name']} ({row['times']})" for row in rows]
    return Result(answer=f"{heading} in my catalogue: {listing(figures)}.", people=people(names), values=names)
