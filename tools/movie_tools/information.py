"""Information: the facts of one film or person."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.lookup import FOR_READING, Kind, Name, candidates, choose
from movie_tools.results import Film, Result, counted, listing, people
from movie_tools.search import SearchInput, search, select
from movie_tools.tool import AnyName, Input, tool

HELD = "Ask me about directors, cast, genres, years and IMDb ratings"
CAST_SHOWN = 12
FILMS_SHOWN = 8
KINDS: dict[str | None, Kind] = {"movie": "film", "person": "person"}


class InformationInput(Input):
    entity: AnyName
    entity_type: Annotated[Literal["movie", "person"], BeforeValidator(lambda given: str(given).lower())] | None = None
    fact: Literal["overview", "directors", "actors", "year", "genres", "rating", "plot", "other"] = Field(
        "overview", description="other: money, awards, length, music, streaming, private life"
    )


@tool(
    examples={
        "TITLE was made by whom": {"entity": "TITLE", "fact": "directors"},
        "which actors appear in TITLE": {"entity": "TITLE", "fact": "actors"},
        "when was TITLE first released": {"entity": "TITLE", "fact": "year"},
        "who acts in it": {"entity": "IT", "fact": "actors"},
        "what sort of movie is TITLE": {"entity": "TITLE", "fact": "genres"},
        "is TITLE worth watching": {"entity": "TITLE", "fact": "rating"},
        "give me the details of moon harvest": {"entity": "moon harvest", "fact": "overview"},
        "did TITLE get awards": {"entity": "TITLE", "fact": "other"},
        "what happens in TITLE": {"entity": "TITLE", "fact": "plot"},
        "director of TITLE last voyage": {"entity": "TITLE last voyage", "fact": "directors"},
        "tell me who NAME is": {"entity": "NAME", "fact": "overview"},
        "how old is NAME": {"entity": "NAME", "fact": "other"},
    }
)
async def information(args: InformationInput, context: Context) -> Result:
    """Gives a fact about one named film or person."""
    names = await candidates(context, args.entity, KINDS.get(args.entity_type))
    if args.fact == "other":
        return Result(status="unsupported", answer=f"I don't have that for {names[0].name}. {HELD}.")
    name = choose(args.entity, names, FOR_READING)
    if name.kind == "person":
        return await _person(context, name, args.fact)
    [row] = await context.run("films/by_id", ids=[name.id])
    result = _film(row["film"], args.fact)
    if others := [other for other in names[:4] if other.kind == "film" and str(other) != str(name)]:
        result.answer += f" I also have {listing(others)}."
        result.options, result.unclear = [each.option for each in (name, *others)], args.entity
    return result


def _film(row: Row, fact: str) -> Result:
    film = Film(**row)
    directors, actors, genres = row["directors"], row["actors"][:CAST_SHOWN], row["genres"]
    quotation = f"“{film.summary}” (Wikipedia, CC BY-SA: {film.link})"
    facts: dict[str, tuple[list[str], str]] = {
        "directors": (directors, f"{film} was directed by {listing(directors)}."),
        "actors": (actors, f"The cast of {film} includes {listing(actors)}."),
        "year": ([str(film.year)] if film.year else [], f"{film} was released in {film.year}."),
        "genres": (genres, f"{film} is listed under {listing(genres)}."),
        "rating": ([str(film.rating)] if film.rating else [], f"{film} is rated {film.rating} out of 10 on IMDb."),
        "plot": ([str(film)] if film.summary else [], f"{film}: {quotation}"),
    }
    if fact == "overview":
        clauses = [
            directors and f"was directed by {listing(directors)}",
            actors and f"stars {listing(actors[:5])}",
            genres and f"is listed under {listing(genres)}",
            film.rating and f"is rated {film.rating} on IMDb",
        ]
        values, answer = [str(film)], f"{film} {'; it '.join(map(str, filter(None, clauses))) or 'is all I have'}."
    else:
        values, answer = facts[fact]
    if not values:
        missing = "plot summary" if fact == "plot" else fact
        return Result(status="unsupported", answer=f"I have no {missing} for {film}.", about=film)
    named = {"overview": directors + actors[:5], "directors": directors, "actors": actors}.get(fact, [])
    if fact not in ("overview", "plot"):
        film.summary = film.link = None
    return Result(answer=answer, movies=[film], people=people(named), values=values, about=film)


async def _person(context: Context, person: Name, fact: str) -> Result:
    if asked := {"year": {"show": "years"}, "genres": {"show": "genres"}, "rating": {"sort": "best"}}.get(fact):
        return await search.call(SearchInput.model_validate({f"{person.role}s": person.name} | asked), context)
    sentences, films = [], dict[str, Film]()
    roles = {"actors": "acted in", "directors": "directed"}
    for role in sorted(roles, key=lambda role: role != (fact if fact in roles else f"{person.role}s")):
        found = await select(context, SearchInput.model_validate({role: person.name, "limit": FILMS_SHOWN}))
        if shown := [Film(**row) for row in found["films"]]:
            among = ", among them" if found["total"] > len(shown) else ":"
            count = counted(found["total"], "film")
            sentences.append(f"{person} {roles[role]} {count} that I have{among} {listing(shown)}.")
            films |= {film.id: film for film in shown}
    return Result(
        answer=" ".join(sentences), movies=list(films.values()), people=people([person.name]), values=[person.name]
    )
