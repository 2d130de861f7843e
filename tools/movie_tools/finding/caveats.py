"""What has to be said beside a list of films, so that it is not taken for more than it is."""

from movie_tools.conditions import Award, Years
from movie_tools.context import Context
from movie_tools.facts.awards import honoured
from movie_tools.finding.selection import select
from movie_tools.request.request import Request
from movie_tools.results import MODEL_WRITTEN, Result, listing

PITCHES = f"The descriptions are mostly {MODEL_WRITTEN}."


async def add_caveats(result: Result, context: Context, request: Request) -> None:
    result.notes += await _which_oscars(context, request)
    result.notes += [caveat for condition in request.conditions for caveat in condition.caveats(context, result.movies)]
    result.advice += [condition.advice for condition in request.conditions if result.movies and condition.advice]
    if any(film.pitch for film in result.movies) and not any(MODEL_WRITTEN in note for note in result.notes):
        result.notes.append(PITCHES)

    patchy = dict.fromkeys(fact for condition in request.conditions if (fact := condition.needs) and fact.is_patchy)
    if patchy:
        unknown = f"Films whose {listing([fact.name for fact in patchy], 'or')} I don't know are left out."
        # A total would be misread without it.
        (result.notes if request.is_complete or not result.movies else result.advice).append(unknown)
        result.advice += [fact.remedy for fact in patchy if not fact.is_loaded(context)]


async def _which_oscars(context: Context, request: Request) -> list[str]:
    """The Oscars of a year may be those for its films or those given in it, so the other reading is answered too."""
    award = next((award for award in request.of(Award) if award.category), None)
    years = next((years for years in request.of(Years) if years.wanted), None)
    if not award or not years:
        return []
    if not years.first or years.first != years.last:
        return ["The years are those of the films; each ceremony was held the year after."]
    year = years.first
    meant = [f"I mean the award for the films of {year}, given in {year + 1}."]
    if award.outcome == "nominated":
        return meant
    found = await select(context, Request(conditions=(award, Years(first=year - 1, last=year - 1)), limit=3))
    winners = [
        f"{film}{honoured(row, award.category, None)}" for film, row in zip(found.films, found.rows, strict=True)
    ]
    return [*meant, f"The one given in {year} went to {listing(winners)}."] if winners else meant
