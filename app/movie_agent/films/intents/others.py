"""The intents that take a few lines each."""

from collections.abc import Iterator

from movie_agent.core.events import Action
from movie_agent.core.turn import Act
from movie_agent.films.intents import facts, lists
from movie_agent.films.intents.conditions import conditions
from movie_agent.films.intents.said import Said, ask, refuse, run
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM, ON_A_PERSON
from movie_agent.reading.reading import SURE_TO_WRITE
from movie_tools import Result
from movie_tools.facts.question import yes_or_no


def retold(said: Said, intent: str) -> Said:
    return Said(said.reading.model_copy(update={"intent": intent}), said.bound, said.turn, said.focus)


def compare(said: Said) -> Iterator[Act]:
    films = said.films("movie")
    if len(films) == 1 and said.focus.current and films != [str(said.focus.current)]:
        films.insert(0, str(said.focus.current))
    if len(films) < 2:
        films = [str(film) for film in said.focus.pair or said.focus.films] if not films else []
    by = {"gap": "gap", "common": "people"}.get(said.intent) or said.values("sort").get("sort")
    if len(films) < 2:
        yield ask("Which films shall I compare?")
    elif by in (None, "popular", "awarded") and said.of("sort"):
        yield refuse(f"I can compare films by year, rating and length, but not by “{said.of('sort')[0].span.text}”.")
    else:
        yield run("Compare", movies=films[:20], by=by or "best")
        result = said.turn.results[-1]
        if said.intent == "compare.whether" and result.status == "answered" and len(films) == 2:
            first = [name.id for name in said.turn.context.known.get(films[0], [])]
            if first:
                result.answer = yes_or_no(result.about is not None and result.about.id in first, result.answer)


def count_each(said: Said) -> Iterator[Act]:
    people = [person for person in said.of(*ON_A_PERSON) if person.values]
    shared = said.values("genre", "year") | {"show": "count"}
    counts = [Action(tool="Search", args=person.values | shared) for person in people]
    yield Act(counts) if len(counts) > 1 else ask("Which two people?")


def connection(said: Said) -> Iterator[Act]:
    people = said.people(*ON_A_PERSON)
    yield run("Connection", first=people[0], second=people[1]) if len(people) > 1 else ask("Which two people?")


def shelf(said: Said) -> Iterator[Act]:
    args = said.values("shelf")
    if said.of("owned"):
        args = {"show": "owned"}
    elif said.of("list") and args.get("show") != "lists":
        args = {"show": "list", "list": said.values("list")["on_list"]}
    selects = [each for each in said.of(*CONDITIONS) if each.span.label not in ("owned", "list")]
    if films := said.films(*ON_A_FILM):
        tool, args = ("Ratings", {}) if args.get("show") == "rated" else ("Shelf", args)
        yield Act([Action(tool=tool, args=args | {"movie": film}) for film in films])
    elif said.of("movie"):
        yield said.which_film()
    elif selects and said.of("owned", "list", "unseen"):
        yield from lists.acts(retold(said, "films.find"))
    else:
        said.leave_out(*selects)
        yield run("Ratings") if args.get("show") == "rated" else run("Shelf", **args)


def same(said: Said) -> Iterator[Act]:
    """The last question again, of another film or person."""
    last, films, people = said.focus.action, said.films(*ON_A_FILM), said.people(*ON_A_PERSON)
    tool = said.turn.tools.get(last.tool) if last else None
    if (last and tool and last != said.focus.request) or (last and tool and films):
        kind, names = ("film", films) if films else ("person", people)
        places = [name for name in last.args if kind in tool.kinds_of_name(name) and last.args[name]]
        if names and places:
            place = "person" if "person" in places else places[0]
            args = {name: value for name, value in last.args.items() if name not in ("page", "entity_type", "without")}
            if isinstance(args[place], list) and len(args[place]) > 1:  # One of two that were compared.
                yield run(last.tool, **args | {place: [args[place][0], *names]})
                return
            is_after_a_write = tool.writes and not tool.examples and not said.focus.options
            written = said.focus.film if is_after_a_write else None
            yield Act([Action(tool=last.tool, args=args | {place: name}) for name in names])
            if written:  # "And Casino too" adds a film, but "no, I meant Casino" would leave a wrong one stored.
                said.turn.results[-1].answer += f" If {written} was a slip, say “undo” first."
            return
    if said.focus.request and not films and conditions(said):
        yield from lists.acts(retold(_in_the_same_role(said, said.focus.request), "films.change"))
    elif films or people or said.of("movie"):
        yield from facts.acts(retold(_as_the_subject(said), "overview"))
    else:
        yield from lists.acts(retold(said, "films.change"))


def _in_the_same_role(said: Said, request: Action) -> Said:
    """After "films with Hanks", "and Eastwood?" asks for those with Eastwood."""
    roles = [role for role in ("actors", "directors") if request.args.get(role)]
    for person in said.of("person"):
        if len(roles) == 1 and person.values:
            person.values = {roles[0]: next(iter(person.values.values()))}
    return said


def _as_the_subject(said: Said) -> Said:
    for film in said.of(*ON_A_FILM):
        film.span.label = "movie"
    return said


def why(said: Said) -> Iterator[Act]:
    meant = said.ids(*ON_A_FILM)
    explained = [film for film in said.focus.films if film.reason and (film.id in meant or not meant)]
    if explained:
        answer = "\n".join(f"I suggested {film}: {film.reason}." for film in explained)
        about = explained[0] if len(explained) == 1 else None
        yield Act([], instead=Result(answer=answer, movies=explained, about=about))
    elif said.focus.request and any(film.id in meant or not meant for film in said.focus.films):
        asked = ", ".join(each.text for each in said.turn.domain.conditions(said.focus))
        yield Act([], instead=Result(answer=f"It fits what you asked for: {asked or 'any film'}."))
    else:
        yield refuse("I have not suggested that film just now, so I have no reason to give.")


def undo(said: Said) -> Iterator[Act]:
    last = said.focus.action and said.turn.tools.get(said.focus.action.tool)
    if last and last.writes and last.examples:
        yield refuse(f"I can't undo what {last.name} did.")
    else:
        yield Act([Action(tool="Undo", args={})], is_doubtful=said.reading.confidence < SURE_TO_WRITE)


def restart(said: Said) -> Iterator[Act]:
    said.focus.request, said.focus.offered_ids = None, []
    yield Act([], instead=Result(answer="All right, from the start. What sort of film are you after?"))


def note(said: Said) -> Iterator[Act]:
    """A remark that stored nothing. Its film becomes the one under discussion."""
    said.focus.turn_down(said.ids("skip"))
    known = said.turn.context.known
    held = [known[film][0].film for film in said.films(*ON_A_FILM) if len(known.get(film, [])) == 1]
    if said.ids("skip"):
        yield Act([], instead=Result(answer="All right, I'll leave that out in this conversation. Nothing was stored."))
    elif len(held) == 1:
        offer = "You can ask me about it, rate it, or have it put on your watchlist."
        yield Act([], instead=Result(answer=f"I see. I have stored nothing about {held[0]}. {offer}", about=held[0]))
    else:
        yield run("Smalltalk", topic="noted")
        said.focus.film = None if said.of(*ON_A_FILM) else said.focus.film


def assent(said: Said) -> Iterator[Act]:
    """With no question of ours open. After a list, "no" turns it down."""
    if said.intent == "no" and said.focus.request and said.focus.action == said.focus.request:
        yield from lists.acts(retold(said, "films.change"))
    else:
        yield Act([], instead=Result(answer="All right. What would you like to know, or to watch?"))
