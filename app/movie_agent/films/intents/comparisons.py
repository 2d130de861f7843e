"""Questions about several films, or several people."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.people import AMOUNTS
from movie_agent.films.intents.selections import already_done, as_asked
from movie_agent.films.intents.utterance import Utterance, ask, refuse, run, tell
from movie_agent.films.intents.wanted import wanted_by
from movie_agent.films.reader.labels import ON_A_PERSON
from movie_tools.conditions import Award, Condition, Credit
from movie_tools.conditions.award import with_awards_merged
from movie_tools.facts.awards import nominations_of
from movie_tools.facts.compare import CONTESTS, who_has_more
from movie_tools.finding.find import find
from movie_tools.finding.selection import select
from movie_tools.linking.lookup import find_person
from movie_tools.request import edits
from movie_tools.request.order import Order, arrangement_in
from movie_tools.request.request import Request
from movie_tools.request.wishes import Wish, firmed
from movie_tools.results import Unanswered, listing, quoted

OF_FILMS = "I can compare films by year, rating, length and Oscars"
OF_PEOPLE = "I can compare people by how many films or Oscars they have"


async def compare(said: Utterance) -> list[Decision]:
    titles, state = said.titles("movie"), said.state
    if said.intent == "compare" and not said.of("movie") and (ordered := await _the_request_in_order(said)):
        return [said.lookup.of(ordered)]
    if len(titles) == 1 and state.current and titles != [str(state.current)]:
        titles.insert(0, str(state.current))
    titles = (titles or [str(film) for film in state.pair or state.films])[:20]
    if len(titles) < 2:
        return [ask("Which films shall I compare?")]
    if by := {"gap": "gap", "common": "people"}.get(said.intent):
        return [run("Compare", movies=titles, by=by)]

    award = _award(said)
    missed = (
        _not_amounts(said) if award else [slot.text for slot in said.of("sort") if _order(slot.text) not in CONTESTS]
    )
    if missed := missed + [slot.text for slot in said.of("award") if not slot.conditions]:
        return [refuse(f"{OF_FILMS}, but not by {quoted(missed, 'or')}.")]
    if award and award.category:
        asked = {"entity_type": "movie", "fact": "awards", "award_category": award.category}
        return [Decision([Action(tool="Information", args={"entity": title} | asked) for title in titles])]
    if award:
        by = "awarded" if award.outcome == "won" else "nominated"
    else:
        by = _order(said.of("sort")[-1].text) if said.of("sort") else "facts"
    whether = {"whether": True} if said.intent == "compare.whether" and len(titles) == 2 and by != "facts" else {}
    return [run("Compare", movies=titles, by=by, **whether)]


async def _the_request_in_order(said: Utterance) -> Request | None:
    """After a count, or one page of a list, "which is the best?" is of all the films that fit."""
    request, sorts = said.state.request, said.of("sort")
    arrangement = arrangement_in(sorts[-1].text) if sorts else None
    if not arrangement or not said.state.is_on_the_request or request.is_ranked or request.limit:
        return None
    shown = len(said.state.films) if request.show == "movies" else 0
    if (await select(said.context, request.but(show="count"))).total <= shown:
        return None
    return edits.apply(request.but(show="movies"), [edits.Arrange(arrangement)])


def _order(text: str) -> Order | None:
    return arrangement.order if (arrangement := arrangement_in(text)) else None


def _award(said: Utterance) -> Award | None:
    """The prize to compare by."""
    awards = [each for slot in said.of("award") for each in slot.conditions]
    awards += [Award() for slot in said.of("sort") if _order(slot.text) == "awarded"]
    return next((each for each in with_awards_merged(awards) if isinstance(each, Award)), None)


def _not_amounts(said: Utterance) -> list[str]:
    sorts = [(slot.text, _order(slot.text)) for slot in said.of("sort")]
    return [text for text, order in sorts if order != "awarded" and (order or not AMOUNTS.of(text))]


async def count_each(said: Utterance) -> list[Decision]:
    wanted, award = await wanted_by(said), _award(said)
    shared = [part for part in map(firmed, wanted.parts) if not isinstance(part, Credit | Award)]
    missed = [slot.text for slot in wanted.not_understood if slot.label != "sort"] + _not_amounts(said)
    missed += [part.chip for part in shared if part.chip and (award or isinstance(part, Wish))]
    if missed:
        return [refuse(f"{OF_PEOPLE}, but not by {quoted(missed, 'or')}.")]
    people = [slot for slot in said.of(*ON_A_PERSON) if slot.conditions and slot.person]
    if len(people) < 2:
        return [ask("Which two people?")]
    names = [slot.person.name for slot in people if slot.person]
    if award:
        return await _oscars_of_each(said, names, award)

    conditions = [part for part in shared if isinstance(part, Condition)]
    counts = [Request(show="count").but(conditions=(*slot.conditions, *conditions)) for slot in people]
    actions = [Action(tool="Search", args=count.arguments()) for count in counts]
    try:
        found = [await as_asked(await find(count, said.context), count, said.context) for count in counts]
    except Unanswered:  # The tool says which name is unclear.
        return [Decision(actions)]
    totals = {name: result.total or 0 for name, result in zip(names, found, strict=True)}
    verdict = who_has_more(totals, Request().but(conditions=tuple(conditions)).subject())
    return [tell(f"In my catalogue, {verdict}."), *map(already_done, actions, found)]


async def _oscars_of_each(said: Utterance, names: list[str], award: Award) -> list[Decision]:
    asked = {"entity_type": "person", "fact": "awards"} | ({"award_category": award.category} if award.category else {})
    records = Decision([Action(tool="Information", args={"entity": name} | asked) for name in names])
    figures = {}
    try:
        for name in [await find_person(said.context, name) for name in names]:
            nominations = await nominations_of(said.context, name, award.category)
            figures[name] = sum(each.won or award.outcome == "nominated" for each in nominations)
    except Unanswered:  # The tool says which name is unclear, or that there are no records.
        return [records]
    prizes = (
        f"{award.category or 'Oscar'} nominations" if award.outcome == "nominated" else f"{award.category or ''} Oscars"
    )
    told = listing([f"{name} has {figure or 'none'}" for name, figure in figures.items()])
    return [tell(f"For the films that I know, {who_has_more(figures, prizes.strip())}: {told}.")]


async def connection(said: Utterance) -> list[Decision]:
    people = said.people(*ON_A_PERSON)
    return [run("Connection", first=people[0], second=people[1]) if len(people) > 1 else ask("Which two people?")]
