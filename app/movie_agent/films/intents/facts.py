"""Questions about a film or a person, or about the films that some conditions select."""

from collections.abc import Iterator
from itertools import pairwise

from movie_agent.core.events import Action
from movie_agent.core.turn import Act
from movie_agent.films.intents import lists
from movie_agent.films.intents.conditions import conditions, unbound
from movie_agent.films.intents.said import UNNAMED, Said, ask, refuse, run
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM, ON_A_PERSON
from movie_agent.reading.binding import Values
from movie_tools import Film, Result
from movie_tools.linking.lookup import Name
from movie_tools.results import listing

MOST_FILMS = 10
A_NEW_START = 20
"""Years after which the next film of the same name more likely starts another series than continues one."""
A_RUN = 10
"""Films of one series follow each other in fewer years than this."""
UNHELD = "I don't have that. I know who made a film and is in it, and its story, year, length, ratings and Oscars."
ASKED_ABOUT = {
    "actors": ("actor", "person"),
    "directors": ("director", "person"),
    "writers": ("writer", "person"),
    "composers": ("composer", "person"),
    "character": ("actor", "person"),
    "awards": ON_A_PERSON,
    "awards.whether": ON_A_PERSON,
}
"""The labels of the person that a yes-or-no question is about."""
PARTICULARS = {
    "year": ("year_from", "year_to"),
    "character": ("character",),
    "age": ("age",),
    "awards": ("award_category",),
    "awards.whether": ("award", "award_category"),
    "rating": ("min_rating",),
    "length": ("min_minutes", "max_minutes"),
    "language": ("language",),
    "country": ("country",),
}
"""The values that make a yes-or-no question of an intent."""
AWARDS = ("awards", "awards.whether")


def acts(said: Said) -> Iterator[Act]:
    fact = said.turn.tools["Information"].intents.get(said.intent, {})
    selection, people = conditions(said), said.people(*ON_A_PERSON)
    selects = selection.keys() - {"limit", *PARTICULARS.get(said.intent, ())}
    if said.intent in AWARDS and not said.of("year"):
        selects.discard("award")
    if said.intent in ("genres", "language", "country", "length", "age", "rating") and not people:
        selects &= {"series", "same", "description", "topic", "sort"}  # The rest are what is asked: "is it funny?"
    is_of_a_person = len(people) == 1 and not selects - {"actors", "directors", "writers", "composers", "award"}
    if said.intent == "directors" and selects == {"movie", "same"} and said.films("director_of"):
        selects = set()  # "The director of Heat is who?"

    if fact and (films := said.films("movie") or (not selects and said.films(*ON_A_FILM))):
        if said.intent in ("genres", "rating", "overview"):
            said.leave_out(*said.of("topic", "mood", "other"))
        if said.intent == "overview":
            said.leave_out(*said.of("length", "score"))
        yield Act([action for film in films[:MOST_FILMS] for action in _about_a_film(said, film, fact)])
    elif fact and said.of("movie"):
        yield said.which_film(_about_a_film(said, UNNAMED, fact)[0])
    elif is_of_a_person and said.intent in ("overview", "unheld", *AWARDS):
        yield run("Information", entity=people[0], **fact, **_particulars(said))
    elif said.intent == "unheld":
        yield refuse(UNHELD)
    elif selects or said.intent == "count" or (said.intent in ("character", *AWARDS) and _stands_alone(said)):
        yield from _about_a_selection(said, selection, fact)
    elif said.of(*ON_A_PERSON):
        yield ask("Who do you mean?")
    elif said.focus.current:
        said.turn.context.known[str(said.focus.current)] = [said.focus.current]
        yield Act(_about_a_film(said, str(said.focus.current), fact))
    else:
        yield said.which_film(_about_a_film(said, UNNAMED, fact)[0])


def _stands_alone(said: Said) -> bool:
    """ "Who played Ripley?" needs no film, unless one is under discussion. Nor does "best picture of 1994"."""
    return bool(said.of("year") or (said.of("character") and not said.focus.film))


def _about_a_film(said: Said, film: str, fact: Values) -> list[Action]:
    args = {"entity": film} | fact | _particulars(said)
    if film in said.turn.context.known or said.intent not in ("overview", "unheld"):
        args["entity_type"] = "movie"
    variants: list[Values] = [{"person": name} for name in said.people(*ASKED_ABOUT.get(said.intent, ()))]
    if said.intent == "genres":
        variants = [{"genre": genre} for genre in said.values("genre").get("genres", [])]
    return [Action(tool="Information", args=args | variant) for variant in variants or [{}]]


def _particulars(said: Said) -> Values:
    given = {"award": "any"} | said.values(*CONDITIONS)
    return {name: given[name] for name in PARTICULARS.get(said.intent, ()) if name in given}


def _about_a_selection(said: Said, selection: Values, fact: Values) -> Iterator[Act]:
    show = said.turn.tools["Search"].intents.get(said.intent)
    if not selection and said.focus.request and said.intent == "count" and said.focus.action == said.focus.request:
        selection = {name: value for name, value in said.focus.request.args.items() if name not in ("page", "without")}
    said.leave_out(*unbound(said))
    if not selection and unbound(said):
        said.turn.left_out.clear()
        yield refuse(f"I can't count films by {listing([f'“{each.span.text}”' for each in unbound(said)], 'or')}.")
        return
    action = lists.fitted(said, selection, wants_suggestions=False)
    is_of_one = "sort" in selection and selection.get("limit", 1) == 1
    if action.tool == "Search" and show and not (is_of_one and fact):
        yield Act([Action(tool="Search", args=action.args | show)])
    elif said.intent in ("count", "overview", *AWARDS) and not is_of_one:
        yield Act([action])
    else:
        yield from _chained(said, action, fact)


def _chained(said: Said, finding: Action, fact: Values) -> Iterator[Act]:
    """Finds the film, and then asks about it: "who stars in Nolan's newest film?"."""
    opens_a_series = "series" in finding.args and finding.args.get("sort") == "oldest" and "page" not in finding.args
    if finding.tool == "Search":
        finding.args["limit"] = 3 if opens_a_series else 1
    request, offered, listed = said.focus.request, said.focus.offered_ids, said.focus.films
    yield Act([finding])
    if request and fact:  # It was a question about one film, which leaves the open request as it was.
        said.focus.request, said.focus.offered_ids, said.focus.films = request, offered, listed
    found = said.turn.results[-1]
    if found.status != "answered" or found.dropped or not found.movies or not fact:
        return
    names = [Name(film.title, film.id, film.year) for film in found.movies]
    said.turn.context.known |= {str(name): [name] for name in names}
    args = fact | _particulars(said) | {"entity_type": "movie"}
    if opens_a_series and _starts_twice(found.movies):
        options = [name.option for name in names[:2]]
        question = f"Which do you mean: {listing(names[:2], 'or')}?"
        asking = Result(status="needs_clarification", answer=question, options=options, unclear=UNNAMED)
        yield Act([Action(tool="Information", args=args | {"entity": UNNAMED})], instead=asking)
    else:
        yield run("Information", entity=str(names[0]), **args)


def _starts_twice(films: list[Film]) -> bool:
    """Whether a lone early film is followed, long after, by a run of them."""
    gaps = [(later.year or 0) - (earlier.year or 0) for earlier, later in pairwise(films)]
    return len(gaps) > 1 and gaps[0] > A_NEW_START and gaps[1] < A_RUN
