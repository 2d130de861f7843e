"""Which of the stated writes run, which wait for a yes, and which are only offered beside the answer."""

from collections.abc import Iterator

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.intents.writes import Write, stated_by
from movie_agent.films.reader.labels import FOLLOW_UPS, HAS_SEEN, LISTS, RULES, VERDICTS
from movie_tools.arguments import MOST_TITLES
from movie_tools.linking.lookup import FOR_WRITING, candidates, choose
from movie_tools.results import Unanswered, quoted

MOST_PRAISED = 2
"""A request that judges more films than this gives them as examples."""
GIVEN_FOR = {5: (4, 4.5), 4: (3.5, 4.5, 5), 2: (0.5, 1, 1.5, 2.5), 1: (0.5, 1.5, 2)}
"""Our stars for a verdict, and others that a model may fairly give it."""


async def decisions(said: Utterance, is_an_aside: bool) -> list[Decision]:
    """Beside a request, a doubtful write is not worth holding up the answer."""
    stated = await stated_by(said)
    sure = [write for write in stated.writes if _may_run(write, said)]
    rest = [write for write in stated.writes if not _may_run(write, said) and not _is_a_loose_example(write, said)]
    if len({write.title for write in stated.writes}) > 1:
        sure, rest = await _of_clear_films(sure, said, may_ask=not is_an_aside), await _as_likeliest(rest, said)
    elif is_an_aside:
        rest = await _as_likeliest(rest, said)
    obstacles = [
        decision for decision in stated.obstacles if not (is_an_aside and (said.is_long or _is_a_question(decision)))
    ]
    unsure = Decision(_grouped(rest), is_doubtful=True, is_an_offer=is_an_aside)
    return [
        decision for decision in (Decision(_grouped(sure)), *obstacles, unsure) if decision.actions or decision.instead
    ]


def _may_run(write: Write, said: Utterance) -> bool:
    """Films that are praised inside a longer request shape that request, and are saved only by a yes."""
    is_an_example = said.intent in LISTS and write.slot.label in (*HAS_SEEN, *RULES, "unwanted")
    is_an_example = is_an_example and not write.day_as_said
    judged = [slot for slot in said.of(*HAS_SEEN) if slot.label != "seen"]
    is_more_than_praise = said.is_long or (said.is_prose and said.intent not in FOLLOW_UPS)
    return write.is_sure and not (is_an_example and (is_more_than_praise or len(judged) > MOST_PRAISED))


def _is_a_loose_example(write: Write, said: Utterance) -> bool:
    """A franchise, or part of a title, is near enough to suggest by, but is not worth an offer to save."""
    is_loose = any(film.shortened or film.is_a_guess for film in write.slot.films)
    is_in_passing = said.intent in LISTS and (said.is_long or write.slot.text.islower())
    return is_loose and is_in_passing and write.slot.label in (*VERDICTS, "seen")


def _is_a_question(decision: Decision) -> bool:
    return decision.instead is not None and decision.instead.status == "needs_clarification"


async def _of_clear_films(writes: list[Write], said: Utterance, may_ask: bool) -> list[Write]:
    """One doubtful title must not hold up the rest. The first is asked about, and the others are named."""
    clear, doubtful = [], []
    for write in writes:
        try:
            if write.title:
                choose(write.title, await candidates(said.context, write.title, "film"), FOR_WRITING)
            clear.append(write)
        except Unanswered as stop:
            if stop.result.options:
                doubtful.append(write)
            elif write.title:
                said.turn.unknown.append(write.title)
    asked = doubtful[:1] if may_ask else []
    if titles := [write.title or "" for write in doubtful[len(asked) :]]:
        said.turn.notes.append(
            f"I have not saved {quoted(titles, 'or')}: give me the year, so that I get the right film."
        )
    for write in asked:
        write.stands_alone = True
    return clear + asked


async def _as_likeliest(writes: list[Write], said: Utterance) -> list[Write]:
    """Our question names each film with its year, so the user's yes settles which is meant."""
    for write in writes:
        if write.title and len(write.slot.films) == len(write.slot.titles):
            film = write.slot.films[write.slot.titles.index(write.title)]
            write.title = film.label
            said.context.known[film.label] = [film]
        elif write.title:
            said.turn.unknown.append(write.title)
    return [write for write in writes if write.title not in said.turn.unknown]


def _grouped(writes: list[Write]) -> list[Action]:
    """One action for all the films of which the same is said."""
    groups: list[list[Write]] = []
    for write in writes:
        alike = (group for group in groups if (group[0].tool, group[0].args) == (write.tool, write.args))
        group = next((group for group in alike if len(group) < MOST_TITLES), None)
        if group and not write.stands_alone and (write.tool != "Forget" or write.title == group[0].title):
            group.append(write)
        else:
            groups.append([write])
    return [_action(group[0], list(dict.fromkeys(each.title for each in group if each.title))) for group in groups]


def _action(write: Write, titles: list[str]) -> Action:
    movie = {"movie": titles if len(titles) > 1 else titles[0]} if titles else {}
    return Action(tool=write.tool, args=write.args | movie)


async def consented(said: Utterance) -> list[Action]:
    """Each write that may run, in every form that a model may give it."""
    writes = [write for write in (await stated_by(said)).writes if _may_run(write, said)]
    return [form for write in writes for form in _forms(write, said)]


def _forms(write: Write, said: Utterance) -> Iterator[Action]:
    args = [write.args]
    if write.args.get("guessed"):
        args += [write.args | {"rating": stars} for stars in GIVEN_FOR[write.args["rating"]]]
    if write.day_as_said:  # A model does not know today's date, and may leave the day out.
        days = [write.day_as_said, *([] if write.slot.label == "unmarked" else [None])]
        args += [each | {"seen_on": day} for each in args for day in days]
    for title in _spellings(write.title, said) if write.title else [None]:
        yield from (Action(tool=write.tool, args=each | ({"movie": title} if title else {})) for each in args)


def _spellings(title: str, said: Utterance) -> set[str]:
    """With its year only where the message leaves no doubt which film is meant."""
    names = said.context.known.get(title, [])
    return {title, *(name.name for name in names[:1]), *(str(name) for name in names if len(names) == 1)}
