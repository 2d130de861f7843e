"""Who "he", "she" and "they" are, among the people who came up last."""

from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.linking.pointers import HE, SHE, THEY, is_pronoun
from movie_tools import Context
from movie_tools.linking.lookup import Name, look_up
from movie_tools.names import words


async def one_meant(pronoun: str, state: FilmState, context: Context) -> Name | None:
    """The first whom it can mean. Where that is not known, it is left as a name that will be asked about."""
    people, said = await _under_discussion(state, context), set(words(pronoun))
    if len(people) < 2 or said.isdisjoint(HE | SHE):
        return people[0] if people else None
    rows = await context.run("films/actresses", names=[person.name for person in people])
    fits = {row["name"]: row["is_an_actress"] == said.isdisjoint(HE) for row in rows}
    people = [person for person in people if fits.get(person.name, True)] or people
    if len(people) == 1 or fits.get(people[0].name):
        return people[0]
    context.known[pronoun] = [Name(person.name, role=person.role, shortened=True) for person in people]
    return Name(pronoun, role=people[0].role)


async def two_meant(text: str, state: FilmState, context: Context) -> list[Name]:
    is_plural = is_pronoun(text) and not THEY.isdisjoint(words(text))
    return (await _under_discussion(state, context))[:2] if is_plural else []


async def _under_discussion(state: FilmState, context: Context) -> list[Name]:
    names = [state.person, *state.others] if state.person else []
    if state.role:
        return [Name(name, role=state.role) for name in names]
    roles = {held.name: held.role for found in (await look_up(context, names)).values() for held in found}
    return [Name(name, role=roles.get(name, "actor")) for name in names]
