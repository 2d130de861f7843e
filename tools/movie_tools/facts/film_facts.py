"""One fact of a film. A question that can be answered with yes or no begins with that."""

from movie_cypher import Row
from movie_tools import sources
from movie_tools.context import Context
from movie_tools.facts.awards import film_awards
from movie_tools.facts.credits import characters, credit
from movie_tools.facts.question import InformationInput, lacking, yes_or_no
from movie_tools.facts.suitability import suitability
from movie_tools.names import is_named
from movie_tools.predicates import NO_END
from movie_tools.results import MODEL_WRITTEN, THE_OWNER, Film, Result, Unanswered, counted, listing, people

STARS_SHOWN = 5
SOURCES = {"plot": sources.PLOTS, "length": sources.LENGTH, "language": sources.LANGUAGE, "country": sources.COUNTRY}


async def film_fact(context: Context, row: Row, args: InformationInput) -> Result:
    film = Film(**row)
    try:
        result = await _answer(context, film, row, args)
    except Unanswered as stop:
        result = stop.result
    if args.asked not in ("overview", "plot"):
        film.summary = film.link = None
    if result.status == "answered":
        result.movies = [film]
    result.about = film
    return result


async def _answer(context: Context, film: Film, row: Row, args: InformationInput) -> Result:
    match args.asked:
        case "directors" | "actors" | "writers" | "composers":
            return await credit(context, film, row, args.asked, args.person)
        case "characters":
            return await characters(context, film, row, args)
        case "awards":
            return await film_awards(context, film, row, args)
        case "year":
            return _year(context, film, args)
        case "genres":
            return _genres(context, film, args.genre)
        case "age" | "content":
            return suitability(context, film, row, args.age, args.contains)
        case "whole_plot":
            return await _whole_plot(context, film)
        case "overview":
            return _overview(film, row)
        case fact:
            result = _plain_fact(context, film, row, fact)
            if (is_so := _is_as_asked(film, row, args)) is not None:
                result.answer = yes_or_no(is_so, result.answer)
            return result


def _is_as_asked(film: Film, row: Row, args: InformationInput) -> bool | None:
    """None where it was no yes-or-no question."""
    if args.asked == "rating" and args.min_rating:
        return (film.rating or 0) >= args.min_rating
    if args.asked == "length" and (args.min_minutes or args.max_minutes):
        return (args.min_minutes or 0) <= (film.minutes or 0) <= (args.max_minutes or NO_END)
    if args.asked == "language" and args.language:
        return any(is_named(args.language, language) for language in row["languages"])
    if args.asked == "country" and args.country:
        return any(is_named(args.country, country) for country in row["countries"])
    return None


def _plain_fact(context: Context, film: Film, row: Row, fact: str) -> Result:
    if fact == "rating" and film.rating:
        return Result(answer=f"{film} is rated {film.rating} out of 10 on IMDb.", values=[str(film.rating)])
    if fact == "plot" and film.summary:
        source = f"Wikipedia, CC BY-SA: {film.link}" if film.link else "from your library"
        return Result(answer=f"{film}: “{film.summary}” ({source})", values=[str(film)])
    if fact == "plot" and row["note_pitch"]:
        source = THE_OWNER if "pitch" in row["note_by_owner"] else f"a {MODEL_WRITTEN} note"
        return Result(answer=f"{film}: {row['note_pitch']}", notes=[f"That is from {source}."])
    if fact == "length" and film.minutes:
        return Result(answer=f"{film} is {_length(film.minutes)}.", values=[str(film.minutes)])
    if fact == "language" and row["languages"]:
        return Result(answer=f"{film} is in {listing(row['languages'])}.", values=row["languages"])
    if fact == "country" and row["countries"]:
        label = "country of origin is" if len(row["countries"]) == 1 else "countries of origin are"
        return Result(answer=f"For {film}, the {label} {listing(row['countries'])}.", values=row["countries"])
    source_fact = SOURCES.get(fact)
    raise lacking(context, source_fact.name if source_fact else fact, film, source_fact)


def _length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if not hours:
        return f"{counted(minutes, 'minute')} long"
    in_hours = f"{counted(hours, 'hour')} {counted(rest, 'minute')}" if rest else counted(hours, "hour")
    return f"{minutes} minutes long ({in_hours})"


def _year(context: Context, film: Film, args: InformationInput) -> Result:
    if not film.year:
        raise lacking(context, "year", film)
    answer = f"{film} was released in {film.year}."
    if args.year_from or args.year_to:
        answer = yes_or_no((args.year_from or 0) <= film.year <= (args.year_to or NO_END), answer)
    return Result(answer=answer, values=[str(film.year)])


def _genres(context: Context, film: Film, genre: str | None) -> Result:
    if not film.genres:
        raise lacking(context, "genres", film)
    answer = f"{film} is listed under {listing(film.genres)}."
    if genre in film.genres:
        answer = f"Yes. {answer}"
    elif genre:
        answer = f"No. {film} is listed under {listing(film.genres)}, not {genre}."
    return Result(answer=answer, values=film.genres)


async def _whole_plot(context: Context, film: Film) -> Result:
    [row] = await context.run("films/whole_plot", id=film.id)
    if not row["plot"]:
        raise lacking(context, "whole plot", film)
    credit = f"From Wikipedia, CC BY-SA{': ' + row['link'] if row['link'] else '.'}"
    return Result(answer=f"Spoilers ahead. This is the whole plot of {film}:\n\n“{row['plot']}”", notes=[credit])


def _overview(film: Film, row: Row) -> Result:
    directors, stars = row["directors"], row["actors"][:STARS_SHOWN]
    credits, facts = [], []
    if directors:
        credits.append(f"was directed by {listing(directors)}")
    if stars:
        credits.append(f"stars {listing(stars)}")
    if film.genres:
        facts.append(f"is listed under {listing(film.genres)}")
    if film.minutes:
        facts.append(f"runs {film.minutes} minutes")
    if film.certificate:
        facts.append(f"has the age rating {film.certificate}")
    if film.rating:
        facts.append(f"is rated {film.rating} on IMDb")
    if film.owned:
        facts.append("is in your library")
    told = ". It ".join(listing(clauses) for clauses in (credits, facts) if clauses)
    answer = f"{film} {told}." if told else f"I have only the title of {film}."
    return Result(answer=answer, people=people(directors + stars), values=[str(film)])
