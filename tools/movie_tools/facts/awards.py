"""The Oscars of a film or of a person."""

import re
from collections import Counter
from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.conditions.award import category_pattern
from movie_tools.context import Context
from movie_tools.facts.credits import spelling
from movie_tools.facts.question import InformationInput, lacking, yes_or_no
from movie_tools.names import key
from movie_tools.results import Film, Result, counted, listing, people, sentences
from movie_tools.sources import OSCARS

MOST_SHOWN = 12


@dataclass(frozen=True)
class Nomination:
    film: Film
    won: bool
    category: str
    nominees: list[str]

    @property
    def with_film(self) -> str:
        return f"{self.category} for {self.film}"

    @property
    def with_nominees(self) -> str:
        return f"{self.category} ({listing(self.nominees)})" if self.nominees else self.category

    def is_for(self, category: str | None) -> bool:
        return bool(re.fullmatch(category_pattern(category), self.category))


def _details(row: Row) -> list[Nomination]:
    """One for each nominee, so a prize that three people shared is here three times."""
    film = Film(**row)
    details = [detail.split("|", 2) for detail in row.get("oscars") or []]
    return [Nomination(film, outcome == "won", category, [name] if name else []) for outcome, category, name in details]


def _of_film(row: Row) -> list[Nomination]:
    details = _details(row)
    wins = Counter[str](row["oscars_won"])
    nominations = []
    for won, categories in ((True, wins), (False, Counter[str](row["oscar_nominations"]) - wins)):
        for category in categories.elements():
            nominees = [
                name for each in details if (each.won, each.category) == (won, category) for name in each.nominees
            ]
            nominations.append(Nomination(Film(**row), won, category, nominees))
    return nominations


def _of_person(row: Row, person: str, category: str | None) -> list[Nomination]:
    return [each for each in _details(row) if key(person) in map(key, each.nominees) and each.is_for(category)]


def honoured(row: Row, category: str | None, award: str | None) -> str:
    """ " for Nicolas Cage", to follow a film that was found by a prize that goes to a person."""
    own = [each for each in _details(row) if category and each.is_for(category) and (each.won or award == "nominated")]
    names = [name for each in own if each.category != "Best Picture" for name in each.nominees]
    return f" for {listing(list(dict.fromkeys(names)))}" if names else ""


async def film_awards(context: Context, film: Film, row: Row, args: InformationInput) -> Result:
    if row["oscar_nominations"] is None:
        raise lacking(context, "Oscar record", film, OSCARS)
    nominations = [each for each in _of_film(row) if each.is_for(args.award_category)]
    prize = f"the Oscar for {args.award_category}" if args.award_category else "an Oscar"
    if args.person:
        person = await spelling(context, args.person, [name for each in _details(row) for name in each.nominees])
        own = _of_person(row, person, args.award_category)
        none = f"No. {person} was not nominated for {prize} for {film}."
        answer = _verdict(person, own, args.award or "any") if own else none
    elif args.award_category and nominations:
        answer = _verdict(str(film), nominations, args.outcome, of_film=True)
    elif args.award_category:
        answer = sentences(f"No. {film} was not nominated for {prize}.", _record("It", _of_film(row)))
    elif nominations:
        answer = _opened(_record(str(film), nominations), nominations, args.award)
    else:
        answer = f"No Oscars: {film} was not nominated for any."
    return Result(answer=answer, values=[each.category for each in nominations if each.won])


async def nominations_of(context: Context, person: str, category: str | None) -> list[Nomination]:
    if not OSCARS.is_loaded(context):
        raise lacking(context, "Oscar record", person, OSCARS)
    rows = await context.run("films/oscars_of", name=person)
    return [each for row in rows for each in _of_person(row["film"], person, category)]


async def person_awards(context: Context, person: str, category: str | None, award: str | None = None) -> Result:
    nominations = await nominations_of(context, person, category)
    if not nominations:
        prize = f"nomination for {category}" if category else "nomination"
        answer = f"I have no Oscar {prize} for {person} among the films that I know."
    elif category:
        answer = _verdict(person, nominations, award)
    else:
        answer = _opened(_record(person, nominations, with_films=True), nominations, award)
    films = {each.film.id: each.film for each in nominations if str(each.film) in answer}
    wins = [str(each.film) for each in nominations if each.won]
    return Result(answer=answer, movies=list(films.values()), people=people([person]), values=wins)


def _opened(record: str, nominations: list[Nomination], award: str | None) -> str:
    """With Yes or No, if that is what was asked."""
    has_won = any(each.won for each in nominations)
    if not award or (award == "any" and not has_won):  # Of a mere nominee, "any Oscars?" has no plain answer.
        return record
    return yes_or_no(award == "nominated" or has_won, record)


def _verdict(who: str, nominations: list[Nomination], award: str | None, of_film: bool = False) -> str:
    won = [each for each in nominations if each.won]
    prizes = list(dict.fromkeys(each.with_nominees if of_film else each.with_film for each in won or nominations))
    if won:
        return f"{'Yes. ' if award else ''}{who} won {listing(prizes)}."
    if award == "nominated":
        return f"Yes. {who} was nominated for {listing(prizes)}, but did not win."
    return f"No win, but {who} was nominated for {listing(prizes)}."


def _record(who: str, nominations: list[Nomination], with_films: bool = False) -> str:
    won = [each for each in nominations if each.won]
    lost = [each for each in nominations if not each.won]
    if not nominations:
        return ""
    if not won:
        return f"{who} won no Oscars, but was nominated for {_prizes(lost, with_films)}."
    wins = f"{who} won {counted(len(won), 'Oscar')} from {counted(len(nominations), 'nomination')}"
    if not lost:
        return f"{wins}: {_prizes(won, with_films)}."
    others = "The other nomination was" if len(lost) == 1 else "The other nominations were"
    return f"{wins}: {_prizes(won, with_films)}. {others} for {_prizes(lost, with_films)}."


def _prizes(nominations: list[Nomination], with_films: bool) -> str:
    times = Counter(each.with_film if with_films else each.category for each in nominations)
    prizes = [prize if count == 1 else f"{prize} ({count} times)" for prize, count in times.items()]
    if len(prizes) > MOST_SHOWN + 1:
        prizes = [*prizes[:MOST_SHOWN], f"{len(prizes) - MOST_SHOWN} more"]
    return listing(prizes)
