"""Questions about several films, or several people."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, ask, refuse, run
from movie_agent.films.reader.labels import ON_A_PERSON
from movie_tools.facts.compare import CONTESTS
from movie_tools.request.order import arrangement_in
from movie_tools.request.request import Request


async def compare(said: Utterance) -> list[Decision]:
    titles, state = said.titles("movie"), said.state
    if len(titles) == 1 and state.current and titles != [str(state.current)]:
        titles.insert(0, str(state.current))
    titles = titles or [str(film) for film in state.pair or state.films]
    if len(titles) < 2:
        return [ask("Which films shall I compare?")]
    by = {"gap": "gap", "common": "people"}.get(said.intent, "best")
    for sort in said.of("sort") if by == "best" else []:
        arrangement = arrangement_in(sort.text)
        if not arrangement or arrangement.order not in CONTESTS:
            return [refuse(f"I can compare films by year, rating and length, but not by “{sort.text}”.")]
        by = arrangement.order
    whether = {"whether": True} if said.intent == "compare.whether" and len(titles) == 2 else {}
    return [run("Compare", movies=titles[:20], by=by, **whether)]


async def count_each(said: Utterance) -> list[Decision]:
    shared = [condition for slot in said.of("genre", "year") for condition in slot.conditions]
    people = [slot.conditions for slot in said.of(*ON_A_PERSON) if slot.conditions]
    counts = [Request.model_validate({"conditions": person + shared, "show": "count"}) for person in people]
    if len(counts) < 2:
        return [ask("Which two people?")]
    return [Decision([Action(tool="Search", args=count.arguments()) for count in counts])]


async def connection(said: Utterance) -> list[Decision]:
    people = said.people(*ON_A_PERSON)
    return [run("Connection", first=people[0], second=people[1]) if len(people) > 1 else ask("Which two people?")]
