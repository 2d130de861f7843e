"""What Shelf and Mark say of a household, and of another member's list."""

from collections.abc import Sequence

from movie_tools.context import Context
from movie_tools.household.members import SharedList, read_household
from movie_tools.linking.lookup import FOR_WRITING, candidates, find_film
from movie_tools.results import Result, listing, sentences
from movie_tools.shelving.sharing import add_to_shared, are_on
from movie_tools.shelving.wording import your_list


async def household_in_words(context: Context) -> Result:
    held = await read_household(context)
    names = [adult.name for adult in held.others] + [f"{name} (aged {age})" for name, age in held.ages.items()]
    if not names:
        return Result(answer="You have no household yet. Invite somebody, or add a child, on the page under Shelf.")
    lists = [*map(your_list, held.me.shared), *(each.label for each in held.lists)]
    answer = sentences(f"Your household is {listing(['you', *names])}.", f"Shared: {listing(lists)}." if lists else "")
    return Result(answer=answer, values=held.names[1:])


async def is_it_on(context: Context, shared: SharedList, title: str) -> Result:
    names = await candidates(context, title, "film")
    if films := await are_on(context, shared, [name.film.id for name in names]):
        return Result(answer=f"Yes. {shared.label} has {listing(films)}.", about=films[0], values=["Yes"])
    return Result(answer=f"No. {names[0].film} is not on {shared.label}.", about=names[0].film, values=["No"])


async def mark_shared(context: Context, shared: SharedList, titles: Sequence[str], is_wanted: bool) -> Result:
    if not is_wanted:
        lack = f"Only {shared.owner.name} can take films off {shared.label}. “Undo” takes back what you added."
        return Result(status="unsupported", answer=lack)
    films = [await find_film(context, title, FOR_WRITING) for title in titles]
    change = await add_to_shared(context, shared, [film.id for film in films])
    they_are = f"{listing(films)} {'is' if len(films) == 1 else 'are'} on {shared.label}"
    return Result(
        answer=f"Saved: {they_are}." if change.id else f"{they_are} already.",
        about=films[0] if len(films) == 1 else None,
        values=[str(film) for film in films],
    )
