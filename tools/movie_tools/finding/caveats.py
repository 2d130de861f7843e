"""What has to be said beside a list of films, so that it is not taken for more than it is."""

from movie_tools.conditions import ADULT, TEENAGER
from movie_tools.context import Context
from movie_tools.facts.awards import honoured
from movie_tools.filters import Filters
from movie_tools.finding.selection import SearchInput, select
from movie_tools.linking.lookup import catalogue_ends
from movie_tools.results import Film, counted, listing, sentences
from movie_tools.sources import AGE_RATING, LENGTH, patchy_facts


async def caveats(context: Context, filters: Filters, films: list[Film], unknown: int = 0) -> str:
    return sentences(
        await _which_oscars(context, filters),
        about_age(context, filters, films),
        _how_many_unknown(context, filters, unknown),
        _near_the_end(context, filters),
    )


def about_age(context: Context, filters: Filters, films: list[Film]) -> str:
    if filters.age is None or filters.age >= ADULT:
        return ""
    if not AGE_RATING.is_loaded(context):
        return f"{AGE_RATING.lack}, so I offer only children's films. {AGE_RATING.remedy}"
    notes = []
    guided = [film for film in films if film.certificate == "PG"]
    if guided and filters.age < TEENAGER:
        notes.append(f"Parental guidance (PG) is suggested for {_some_of(guided, films)}.")
    if unrated := [film for film in films if not film.certificate]:
        which = _some_of(unrated, films)
        notes.append(f"I have no age rating for {which}. Without one, I offer only children's films.")
    return sentences(*notes)


def _some_of(some: list[Film], films: list[Film]) -> str:
    if len(some) <= 3:
        return listing([film.title for film in some])
    return "these" if len(some) == len(films) else f"{len(some)} of these"


def about_unknown(filters: Filters) -> str:
    """For a list that is not counted."""
    facts = [fact.name for fact in patchy_facts(filters)]
    return f"I left out films whose {listing(facts, 'or')} I don't know." if facts else ""


def _how_many_unknown(context: Context, filters: Filters, unknown: int) -> str:
    facts = patchy_facts(filters)
    if isinstance(filters, SearchInput) and filters.sort in ("shortest", "longest") and LENGTH not in facts:
        facts.append(LENGTH)
    if not (unknown and facts):
        return ""
    names = listing([fact.name for fact in facts], "or")
    remedies = dict.fromkeys(fact.remedy for fact in facts if not fact.is_loaded(context))
    return sentences(f"I left out {counted(unknown, 'film')} whose {names} I don't know.", *remedies)


def _near_the_end(context: Context, filters: Filters) -> str:
    """Someone who asks for the last few years should know that we lack some of them."""
    last = context.holdings.last_year
    if last is None or filters.year_from is None or filters.award_category:
        return ""
    reaches_the_end = filters.year_to is None or filters.year_to >= last
    return catalogue_ends(context) if reaches_the_end and filters.year_from >= last - 2 else ""


async def _which_oscars(context: Context, filters: Filters) -> str:
    """The Oscars of a year may be those for its films or those given in it, so the other reading is answered too."""
    year = filters.year_from
    if not filters.award_category or not filters.sets("year_from", "year_to"):
        return ""
    if year is None or year != filters.year_to:
        return "The years are those of the films; each ceremony was held the year after."
    meant = f"I mean the award for the films of {year}, given in {year + 1}."
    if filters.award == "nominated":
        return meant
    before = SearchInput(award_category=filters.award_category, limit=3)
    found = await select(context, before.model_copy(update={"year_from": year - 1, "year_to": year - 1}))
    if winners := [f"{Film(**row)}{honoured(row, filters.award_category, None)}" for row in found["films"]]:
        return f"{meant} The one given in {year} went to {listing(winners)}."
    return meant
