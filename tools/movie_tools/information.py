"""Information: the facts of one film or person."""

from movie_tools.context import Context
from movie_tools.film_facts import film_fact
from movie_tools.lookup import FOR_READING, Kind, candidates, choose
from movie_tools.person_facts import person_fact
from movie_tools.question import InformationInput
from movie_tools.results import Result, listing
from movie_tools.tool import tool

__all__ = ["InformationInput", "information"]

HELD = "Ask me who made a film or is in it, or for its story, year, length, language, ratings or Oscars"
KINDS: dict[str | None, Kind] = {"movie": "film", "person": "person"}


@tool(
    examples={
        "TITLE was made by whom": {"entity": "TITLE", "fact": "directors"},
        "which actors appear in TITLE": {"entity": "TITLE", "fact": "actors"},
        "when was TITLE first released": {"entity": "TITLE", "fact": "year"},
        "who acts in it": {"entity": "IT", "fact": "actors"},
        "what sort of movie is TITLE": {"entity": "TITLE", "fact": "genres"},
        "is TITLE worth watching": {"entity": "TITLE", "fact": "rating"},
        "give me the details of moon harvest": {"entity": "moon harvest", "fact": "overview"},
        "did TITLE get awards": {"entity": "TITLE", "fact": "awards"},
        "what happens in TITLE": {"entity": "TITLE", "fact": "plot"},
        "director of TITLE last voyage": {"entity": "TITLE last voyage", "fact": "directors"},
        "tell me who NAME is": {"entity": "NAME", "fact": "overview"},
        "how old is NAME": {"entity": "NAME", "fact": "other"},
    }
)
async def information(args: InformationInput, context: Context) -> Result:
    """Gives a fact about one named film or person. With person, genre, years, character, age or award_category, it
    answers yes or no."""
    names = await candidates(context, args.entity, KINDS.get(args.entity_type))
    if args.fact == "other":
        return Result(status="unsupported", answer=f"I don't have that for {names[0].name}. {HELD}.")
    name = choose(args.entity, names, FOR_READING)
    if name.kind == "person":
        return await person_fact(context, name, args)
    [row] = await context.run("films/by_id", ids=[name.id])
    result = await film_fact(context, row["film"], args)
    if others := [other for other in names[:4] if other.kind == "film" and other.label != name.label]:
        result.answer += f" I also have {listing([other.label for other in others])}."
        result.options, result.unclear = [each.option for each in (name, *others)], args.entity
    return result
