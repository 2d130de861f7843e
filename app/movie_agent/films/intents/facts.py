"""Questions about a film or a person, or about the films that some conditions select."""

from collections.abc import Sequence

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.people import asks_for_the_most, rank
from movie_agent.films.intents.selections import about_a_selection
from movie_agent.films.intents.utterance import UNNAMED, Utterance, ask, refuse, run
from movie_agent.films.intents.wanted import wanted_by
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM, ON_A_PERSON, SELECTING_BY_A_FILM
from movie_tools.conditions import ForAge, OfGenre
from movie_tools.part import Arguments
from movie_tools.results import listing

MOST_FILMS = 10
UNHELD = "I don't have that. I know who made a film and is in it, and its story, year, length, ratings and Oscars."
AWARDS = ("awards", "awards.whether")
ASKED_ABOUT = {
    "actors": ("actor", "person"),
    "directors": ("director", "person"),
    "writers": ("writer", "person"),
    "composers": ("composer", "person"),
    "character": ("actor", "person"),
    **dict.fromkeys(AWARDS, ON_A_PERSON),
}
"""The labels of the person that a yes-or-no question is about."""
PARTICULARS = {
    "year": ("year_from", "year_to"),
    "character": ("character",),
    "age": ("age",),
    "content": ("age",),
    "awards": ("award_category",),
    "awards.whether": ("award", "award_category"),
    "rating": ("min_rating",),
    "length": ("min_minutes", "max_minutes"),
    "language": ("language",),
    "country": ("country",),
}
"""The arguments that make a yes-or-no question of an intent."""
OF_A_QUALITY = ("genres", "language", "country", "length", "age", "rating", "content")
"""Under these, a condition is what is asked ("is it funny?"), unless it can only single out a film."""
SINGLING_OUT = ("series", "sequel_of", "cast_of", "director_of", "plot", "sort", "year_of")


async def handle(said: Utterance) -> list[Decision]:
    people, selecting = said.people(*ON_A_PERSON), _selecting(said)
    if said.intent == "count":
        return await about_a_selection(said, await wanted_by(said), {})
    if titles := said.titles("movie") or (not selecting and said.titles(*ON_A_FILM)):
        if said.intent in ("genres", "rating", "overview"):
            said.leave_out(*said.of("topic", "mood", "other"))
        if said.intent == "overview":
            said.leave_out(*said.of("length", "score"))
        said.turn.left_out += titles[MOST_FILMS:]
        lent = await _lent_directors(said)
        if lent is None:
            return [run("Information", entity=said.titles("director_of")[0], entity_type="movie", fact="directors")]
        return [Decision([action for title in titles[:MOST_FILMS] for action in _about_a_film(said, title, lent)])]
    if said.of("movie"):
        return [said.which_film(_about_a_film(said, UNNAMED)[0])]
    if len(people) == 1 and selecting <= {*ON_A_PERSON, "award"} and said.intent in ("overview", "unheld", *AWARDS):
        return [run("Information", entity=people[0], **_question(said))]
    if said.intent == "unheld":
        return [refuse(UNHELD)]
    if said.of(*ON_A_PERSON) and not people:
        return [ask("Who do you mean?")]
    if (said.intent in ("actors", "directors") or said.of("character")) and asks_for_the_most(said):
        return await rank(said)
    if selecting or (said.of("character") and not said.state.film):
        return await about_a_selection(said, await wanted_by(said), _question(said))
    if said.intent in AWARDS and said.of(
        "sort", "other", "role"
    ):  # It is of the Oscars at large, not of the last film.
        return [refuse("I can't work that out. Ask me for the Oscars of a film, a person or a year.")]
    if current := said.state.current:
        said.context.known[str(current)] = [current]
        return [Decision(_about_a_film(said, str(current)))]
    return [said.which_film(_about_a_film(said, UNNAMED)[0])]


def _selecting(said: Utterance) -> set[str]:
    """The labels that say which films the question is about, and not what it asks of them."""
    asked = set(PARTICULARS.get(said.intent, ())) | ({"award"} if said.intent in AWARDS else set())
    labels = {
        slot.label
        for slot in said.of(*CONDITIONS, *SELECTING_BY_A_FILM)
        if not (slot.conditions and all(each.arguments().keys() <= asked for each in slot.conditions))
    } - {"count", "member"}
    if said.intent in OF_A_QUALITY and not said.of(*ON_A_PERSON):
        return labels.intersection(SINGLING_OUT)
    if said.intent in AWARDS and labels == {"sort"}:
        return set()
    return set() if said.intent == "directors" and labels == {"director_of"} else labels


async def _lent_directors(said: Utterance) -> list[str] | None:
    """Those whom "did the director of Alien also make Aliens?" asks about. None, if we don't know who is meant."""
    if not (said.of("movie") and said.titles("director_of") and said.intent in ASKED_ABOUT):
        return []
    films = said.films("director_of")[:1]
    rows = await said.context.run("films/by_id", ids=[film.id for film in films])
    if not (directors := [name for row in rows for name in row["film"]["directors"]]):
        return None
    said.turn.notes.append(f"{films[0]} was directed by {listing(directors)}.")
    return directors


def _about_a_film(said: Utterance, title: str, lent: Sequence[str] = ()) -> list[Action]:
    args = {"entity": title} | _question(said)
    if title in said.context.known or said.intent not in ("overview", "unheld"):
        args["entity_type"] = "movie"
    variants = [{"person": name} for name in said.people(*ASKED_ABOUT.get(said.intent, ())) or lent]
    if said.intent == "genres":
        genres = [each for slot in said.of("genre") for each in slot.conditions if isinstance(each, OfGenre)]
        variants = [{"genre": genre.any_of[0]} for genre in genres]
    return [Action(tool="Information", args=args | variant) for variant in variants or [{}]]


def _question(said: Utterance) -> Arguments:
    """Information's arguments, but for the film or person."""
    given = {"award": "any"} | said.arguments()
    if said.intent == "age" and not said.of("age") and (ages := _ages_watching(said)):
        given["age"] = min(ages)
    particulars = {name: given[name] for name in PARTICULARS.get(said.intent, ()) if name in given}
    if (
        cautions := [slot.text for slot in said.of("caution", "not_mood", "mood", "topic", "genre")]
        if said.intent in ("content", "age")
        else []
    ):
        particulars["contains"] = cautions
    return said.turn.tools["Information"].intents[said.intent] | particulars


def _ages_watching(said: Utterance) -> list[int]:
    request = said.state.request
    return [each.years for each in request.of(ForAge)] + [each.age for each in request.viewers if each.age is not None]
