"""One fact of a person, which is always a fact of their films."""

from movie_tools.context import Context
from movie_tools.facts.awards import person_awards
from movie_tools.facts.credits import is_character, roles
from movie_tools.facts.question import InformationInput, lacking
from movie_tools.finding.selection import Found, select
from movie_tools.finding.tools import SearchInput, search, searched
from movie_tools.linking.lookup import Name
from movie_tools.request.request import Request
from movie_tools.results import Film, Result, counted, listing, people
from movie_tools.sources import CHARACTERS, WRITERS

FILMS_SHOWN, FILMS_READ = 8, 50
VERBS = {"actors": "acted in", "directors": "directed", "writers": "wrote", "composers": "wrote the music for"}


async def person_fact(context: Context, person: Name, args: InformationInput) -> Result:
    fact = args.asked
    if fact == "awards":
        return await person_awards(context, person.name, args.award_category, args.outcome)
    if fact == "characters":
        return await _parts(context, person.name, args.character)
    if fact in ("length", "language", "country", "age", "content", "whole_plot"):
        return Result(status="unsupported", answer=f"I don't have that for {person}: I know only their films.")

    role = fact if fact in VERBS else f"{person.role}s"
    conditions = {"genres": args.genre, "year_from": args.year_from, "year_to": args.year_to, "any_people": args.person}
    if any(conditions.values()):
        return await search.call(SearchInput.model_validate({role: person.name} | conditions), context)
    searches = {
        "year": {"show": "years"},
        "genres": {"show": "genres"},
        "rating": {"sort": "best"},
        "writers": {},
        "composers": {},
    }
    if fact in searches:
        return await search.call(SearchInput.model_validate({role: person.name} | searches[fact]), context)
    return await _career(context, person.name, role)


async def _select(context: Context, args: dict[str, object]) -> Found:
    return await select(context, searched(SearchInput.model_validate(args), Request()))


async def _career(context: Context, person: str, first_role: str) -> Result:
    told: list[str] = []
    films: dict[str, Film] = {}
    for role in sorted(VERBS, key=lambda role: role != first_role):
        # Writing and music credits take a read of every film, so they are for people who have no others.
        if role in ("writers", "composers") and (films or not WRITERS.is_usable(context)):
            break
        found = await _select(context, {role: person, "limit": FILMS_SHOWN})
        if shown := found.films:
            among = ", among them" if found.total > len(shown) else ":"
            total = counted(found.total, "film")
            told.append(f"{person} {VERBS[role]} {total} that I have{among} {listing(shown)}.")
            films |= {film.id: film for film in shown}
    if not films:
        raise lacking(context, "films", person)
    return Result(answer=" ".join(told), movies=list(films.values()), people=people([person]), values=[person])


async def _parts(context: Context, person: str, character: str | None) -> Result:
    found = await _select(context, {"actors": person, "character": character, "limit": FILMS_READ})
    rows = await context.run("films/by_id", ids=[film.id for film in found.films])
    parts = [
        (name, Film(**row["film"]))
        for row in rows
        for name, actor in roles(row["film"])
        if actor == person and (character is None or is_character(name, character))
    ][:FILMS_SHOWN]
    if not parts:
        raise lacking(context, f"part called {character}" if character else "characters", person, CHARACTERS)
    answer = f"{person} played {listing([f'{name} in {film}' for name, film in parts])}."
    return Result(
        answer=f"Yes. {answer}" if character else answer,
        movies=list({film.id: film for _, film in parts}.values()),
        people=people([person]),
        values=[name for name, _ in parts],
    )
