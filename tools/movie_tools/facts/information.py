"""Information: the facts of one film or person."""

from typing import get_args

from movie_tools.context import Context
from movie_tools.facts.film_facts import film_fact
from movie_tools.facts.person_facts import person_fact
from movie_tools.facts.question import FactName, InformationInput
from movie_tools.linking.lookup import FOR_READING, Kind, candidates, choose
from movie_tools.results import Result, listing
from movie_tools.tool import tool

__all__ = ["InformationInput", "information"]

HELD = "Ask me who made a film or is in it, or for its story, year, length, language, ratings or Oscars"
KINDS: dict[str | None, Kind] = {"movie": "film", "person": "person"}


INTENTS = {fact: {"fact": fact} for fact in get_args(FactName) if fact not in ("characters", "whole_plot", "other")}
INTENTS["plot.whole"] = {"fact": "whole_plot"}
INTENTS |= {"character": {"fact": "characters"}, "awards.whether": {"fact": "awards"}, "unheld": {"fact": "other"}}
TOLD = {
    "whole_plot": "whole plot, with spoilers,",
    "content": "cautions",
    "actors": "cast",
    "age": "age rating",
    "awards": "Oscars",
    "directors": "director",
    "plot": "story",
}


async def _question(args: InformationInput, context: Context) -> Result:
    if args.fact in ("overview", "other"):
        return Result(answer=f"Are you asking about “{args.entity}”?")
    return Result(answer=f"Are you asking for the {TOLD.get(args.fact, args.fact)} of “{args.entity}”?")


@tool(intents=INTENTS, question=_question)
async def information(args: InformationInput, context: Context) -> Result:
    """Gives a fact about one named film or person. With a further argument, such as person or genre, it answers
    yes or no."""
    names = await candidates(context, args.entity, KINDS.get(args.entity_type))
    if args.fact == "other":
        about = names[0].film if names[0].kind == "film" else None
        return Result(status="unsupported", answer=f"I don't have that for {names[0].name}. {HELD}.", about=about)
    name = choose(args.entity, names, FOR_READING)
    if name.kind == "person":
        return await person_fact(context, name, args)
    [row] = await context.run("films/by_id", ids=[name.id])
    result = await film_fact(context, row["film"], args)
    if others := [other for other in names[:4] if other.kind == "film" and other.label != name.label]:
        result.answer += f" I also have {listing([other.label for other in others])}."
        result.options, result.unclear = [each.option for each in (name, *others)], args.entity
    return result
