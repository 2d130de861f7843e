"""Requests for a list of films, and their follow-ups."""

import re
from collections.abc import Iterator

from movie_agent.core.events import Action
from movie_agent.core.turn import Act
from movie_agent.films.intents.conditions import conditions, unbound
from movie_agent.films.intents.said import Said, ask, refuse
from movie_agent.films.intents.update import updated, without
from movie_agent.films.linking.pointers import is_pointer, is_pronoun
from movie_agent.films.reader.labels import CONDITIONS, FOLLOW_UPS, HAS_SEEN, ON_A_PERSON, SELECTING_BY_A_FILM
from movie_agent.reading.binding import Values
from movie_tools import Result
from movie_tools.results import listing

MOST_STARTS = 10
LOOK_UPS = ("films.find", "films.whether")
RULING_OUT = ("not_genre", "not_mood", "not_person", "not_year", "not_language")
NO_SUBJECT = {"limit", "page", "sort", "show"}
COMPARATIVE = re.compile(r"(?i)^more\b|ier$")


def acts(said: Said) -> Iterator[Act]:
    focus, new = said.focus, conditions(said)
    is_a_follow_up = said.intent in FOLLOW_UPS and focus.request is not None
    if starts := said.films("like") or ([] if is_a_follow_up else said.films("loved", "liked")):
        new["movie"] = new.get("movie") or starts[:MOST_STARTS]
    # A title beside the conditions, as in "the Hitchcock film Vertigo", was taken for what is asked about.
    titles = [film for film in said.of("movie") if not is_pointer(film.span.text)]
    said.leave_out(*titles)
    turned_down = said.ids("skip", *HAS_SEEN, "unwanted")
    focus.turn_down(turned_down)

    is_only_more = not new.keys() - {"limit"} and not unbound(said) and not titles
    adds_no_wish = is_only_more or _only_rules_out(said, new)
    if any(is_pronoun(person.span.text) and not person.values for person in said.of(*ON_A_PERSON)):
        yield ask("Who do you mean?")
    elif said.intent == "films.narrow" and focus.action and focus.action.tool in ("Ratings", "Shelf"):
        yield _narrowed_shelf(said, focus.action, new)
    elif focus.request and (said.intent in FOLLOW_UPS or (adds_no_wish and said.intent == "films.suggest")):
        said.leave_out(*unbound(said))
        yield _follow_up(said, focus.request, new, bool(turned_down))
    elif new.keys() - NO_SUBJECT or "sort" in new or (is_only_more and (said.intent == "films.suggest" or turned_down)):
        said.leave_out(*unbound(said))
        yield (act := _new_request(said, new))
        if said.intent == "films.whether" and act.actions[0].tool == "Search" and not said.turn.left_out:
            _open_with_the_answer(said.turn.results[-1])
    else:
        yield _nothing_to_go_by(said)


def _only_rules_out(said: Said, new: Values) -> bool:
    """What is to be avoided is no request by itself, so it narrows the open one."""
    ruled_out = {name for each in said.of(*RULING_OUT) for name in each.values}
    return bool(new) and new.keys() == ruled_out and not said.of("mood", "year")


def _new_request(said: Said, new: Values) -> Act:
    wants_suggestions, old = said.intent not in LOOK_UPS, said.focus.request
    if wants_suggestions and old and "age" in old.args and "certificates" not in new:
        new = {"age": old.args["age"]} | new  # The child is still in the room.
    said.focus.offered_ids = []
    action = fitted(said, new, wants_suggestions)
    if action.tool == "Recommender" and said.focus.turned_down:
        action.args["without"] = said.focus.turned_down
    return Act([action])


def _narrowed_shelf(said: Said, shown: Action, new: Values) -> Act:
    if shown.args.get("show") != "list":
        return refuse("In chat I can narrow down a list, but not your other films. The Shelf page can filter them.")
    said.leave_out(*unbound(said))
    return Act([fitted(said, new | {"on_list": shown.args["list"]}, wants_suggestions=False)])


def _follow_up(said: Said, request: Action, new: Values, turns_down: bool) -> Act:
    focus, old = said.focus, {name: value for name, value in request.args.items() if name != "without"}
    page = old.pop("page", 1)
    if "genre" in old:
        old["genres"] = [*old.get("genres", []), old.pop("genre")]
    if isinstance(old.get("movie"), str) and request.tool == "Recommender":
        old["movie"] = [old["movie"]]
    whole = old
    for drop in said.of("drop"):
        if (rest := without(old, drop.span.text)) is not None:
            old = rest
    if old == whole and not new:
        said.leave_out(*said.of("drop"))
    adds = any(COMPARATIVE.search(genre.span.text) for genre in said.of("genre"))  # "Funnier" keeps the other genres.
    args = updated(old, new, keeps_all=adds or said.intent == "films.narrow")
    action = fitted(said, args, wants_suggestions=request.tool == "Recommender" or not args.keys() - NO_SUBJECT)
    is_the_same = not new and not said.of("drop")
    skipped = list(request.args.get("without", [])) if is_the_same else []
    if is_the_same and action.args.get("show") == "count":  # "Show me them."
        del action.args["show"]
    elif action.tool != "Recommender" and is_the_same and not turns_down:
        action.args["page"] = page + 1
    elif is_the_same or (new.keys() == {"limit"} and said.intent != "films.narrow"):  # "Three more".
        skipped += focus.offered_ids
    elif action.tool == "Recommender" and said.intent != "films.narrow":
        skipped += [film.id for film in focus.films]  # Whoever asks for a change has not chosen one of these.
    if skipped := list(dict.fromkeys(focus.turned_down + skipped)):
        action.args["without"] = skipped[-2000:]
    return Act([action])


def fitted(said: Said, args: Values, wants_suggestions: bool) -> Action:
    """The action of the tool that suits the conditions. What it cannot take, the user is told of."""
    args = dict(args)
    is_ranked = args.get("sort") in ("best", "popular")
    if "same" in args or "series" in args:
        tool = "Search"
    elif "description" in args and "movie" not in args:
        tool = "PlotSearch"
    elif args.keys() & {"movie", "mood", "their_genres", "their_movies"}:
        tool = "Recommender"
    elif "topic" in args:
        tool = "Recommender" if wants_suggestions or is_ranked else "PlotSearch"
    else:
        tool = "Recommender" if wants_suggestions and "sort" not in args else "Search"
    if tool == "PlotSearch":
        args["description"] = " ".join(args.pop(name) for name in ("description", "topic", "mood") if name in args)
    if tool == "Recommender" and "description" in args:
        args["topic"] = f"{args.get('topic', '')} {args.pop('description')}".strip()[:100]
    if tool == "Recommender" and is_ranked:
        del args["sort"]  # It offers the best that it has.
    unusable = args.keys() - said.turn.tools[tool].fields.keys()
    said.leave_out(*(each for each in said.of(*CONDITIONS) if each.values.keys() & unusable))
    return Action(tool=tool, args={name: value for name, value in args.items() if name not in unusable})


def _nothing_to_go_by(said: Said) -> Act:
    """A list of the whole catalogue would answer nothing."""
    said.turn.left_out.clear()
    if said.of(*SELECTING_BY_A_FILM, "skip"):
        return said.which_film()
    if words := [f"“{each.span.text}”" for each in unbound(said)]:
        return refuse(
            f"I can't choose films by {listing(words, 'or')}. Try a genre, a person, a year or a film you like."
        )
    return ask("What sort of film are you after? Give me a genre, a person, a year, or a film that you like.")


def _open_with_the_answer(result: Result) -> None:
    if result.status == "answered" and result.movies and not result.dropped:
        result.answer = f"Yes. {result.answer}"
    elif result.status == "not_found" and result.movies:
        result.answer = f"Not that I know of. {result.answer}"
