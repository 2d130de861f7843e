"""Turns what the model wrote under `guided` into whole actions, with the message's values in their arguments."""

from dataclasses import replace
from typing import Any

from movie_agent.core.consent import is_allowed
from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Turn
from movie_agent.grounding.mention import Mention
from movie_agent.grounding.references import LONGEST_WITH_A_PRONOUN
from movie_agent.grounding.values import DATE, preceded
from movie_agent.grounding.vocabulary import AFTER, REQUEST, ROLE_WORDS, VALUES
from movie_agent.strategies.forms import LISTS, PLACEHOLDER, REPEATS, name_kinds
from movie_tools import Tool

LIKED_FROM = 3
HIGHEST_LEAST_RATING = 8  # "Five-star films" asks for the best, and IMDb gives no film a 10.


def fill(choices: list[Action], turn: Turn) -> Act:
    if len(choices) == 2 and all(choice.tool in LISTS for choice in choices) and (halves := turn.grounded.halves):
        first, second = (fill([one], replace(turn, grounded=half)) for one, half in zip(choices, halves, strict=True))
        return Act(first.actions + second.actions, final=True, notes=first.notes + second.notes)
    decision, text = Act([], final=True), turn.grounded.text
    # A film that one action has taken is not also a start for the other, unless the user said that they liked it.
    taken = [value for c in choices if c.args.get("rating", 0) < LIKED_FROM for value in c.args.values()]
    films = [
        film for film in turn.grounded.of("film") if film.mask not in taken and not preceded(text, film.start, "not")
    ]
    for choice in choices:
        if choice.tool in REPEATS:
            decision.actions.append(_again(choice.tool, turn))
        elif _is_about_the_last_list(choice, turn):
            decision.actions.append(_within_the_last_list(choice, turn))
        elif choice.tool == "Calculator":
            decision.actions += _calculation(choice, turn)
        else:
            action = _filled(choice, turn.tools[choice.tool], films, turn, decision.notes)
            # An aside is not worth a question: with a doubtful write and a request, answer the request.
            if not turn.tools[action.tool].writes or is_allowed(action, turn) or choice is choices[-1]:
                decision.actions.append(action)
    return decision


def _is_about_the_last_list(choice: Action, turn: Turn) -> bool:
    """A search is among the last list's films if it points at them ("who made those?") or has no subject of its own."""
    grounded, last = turn.grounded, turn.focus.action
    if not last or last.tool not in LISTS or choice.tool not in LISTS or choice.args.keys() - {"show", "role"}:
        return False
    if choice.args.get("show", "movies") != "movies" and last.tool != choice.tool:
        return False
    if grounded.of("film", "topic") or len(grounded.text.split()) > LONGEST_WITH_A_PRONOUN:
        return False
    has_subject = grounded.of("person") or "genres" in grounded.values or VALUES["films"].search(grounded.text)
    return bool(grounded.mentions or choice.args) and bool(VALUES["list"].search(grounded.text) or not has_subject)


def _within_the_last_list(choice: Action, turn: Turn) -> Action:
    action = _again("Only", turn)
    if action.tool == choice.tool == "Search":
        action.args["show"] = choice.args["show"]
    is_the_same = turn.focus.action and action.args.items() <= turn.focus.action.args.items()
    return _again("More", turn) if is_the_same else action


def _filled(choice: Action, tool: Tool, films: list[Mention], turn: Turn, notes: list[str]) -> Action:
    grounded, text = turn.grounded, turn.grounded.text
    copied = [key for key, field in tool.fields.items() if "enum" not in field]
    args = {key: _unmasked(value, turn) if key in copied else value for key, value in choice.args.items()}
    role = args.pop("role", "any")
    args = {key: value for key, value in grounded.values.items() if key in tool.fields} | args
    if "actors" not in tool.fields:
        if "movie" in tool.fields and films:
            args.setdefault("movie", films[0].label)
        return Action(tool=tool.name, args=args)

    args |= _people(turn, role)
    notes += [
        text[no.start() : person.end] for person in grounded.of("person") if (no := preceded(text, person.start, "not"))
    ]
    if "description" in tool.fields:
        return Action(tool=tool.name, args=args | {"description": _description(turn)})
    if (stars := grounded.values.get("rating")) and not grounded.of("film"):
        args.setdefault("min_rating", min(stars * 2, HIGHEST_LEAST_RATING))
    used = [film for film in films if "series" in film.values and "series" in args]
    if not used and "movie" not in args:
        held = [film for film in films if film.names] or grounded.of("film") * ("same" in args)
        several = tool.fields["movie"]["type"] == "array"
        # With nothing else to go by, a name that we lack is passed on, so that the tool says that it lacks it.
        used = (held if several else held[:1] * ("same" in args)) or films[:1] * (args.keys() <= {"show"})
        if used:
            args["movie"] = [film.label for film in used] if several else used[0].label
    unsortable = [
        m for m in grounded.of("sort") if "sort" not in tool.fields and m.values["sort"] not in ("best", "popular")
    ]
    notes += [mention.text for mention in films + grounded.of("topic") + unsortable if mention not in used]
    return Action(tool=tool.name, args=args)


def _unmasked(value: Any, turn: Turn) -> Any:
    if not isinstance(value, str):
        return value
    if turn.focus.film and (value == "IT" or VALUES["film"].fullmatch(value)):
        return str(turn.focus.film)
    mentions = turn.grounded.mentions
    if whole := next((mention for mention in mentions if mention.mask == value), None):
        return whole.label
    for mention in reversed(mentions):
        value = value.replace(mention.mask, mention.text.lower(), 1) if mention.mask else value
    start = turn.grounded.text.lower().find(value)
    return turn.grounded.text[start : start + len(value)] if start >= 0 else value  # With its capitals back.


def _people(turn: Turn, role: str) -> dict[str, list[str]]:
    """Each person in the role that the model gave, or the words beside them give, or that they are known for."""
    text, people = turn.grounded.text, dict[str, list[str]]()
    spoken_of = [role] if role in ROLE_WORDS and ROLE_WORDS[role].search(turn.grounded.masked) else []
    for person in turn.grounded.of("person"):
        if preceded(text, person.start, "not"):
            continue
        beside = [
            r for r in ("director", "actor") if preceded(text, person.start, r) or AFTER[r].match(text, person.end)
        ]
        is_plain = preceded(text, person.start, "directing")
        chosen = "director" if is_plain else [*spoken_of, *beside, person.names[0].role][0]
        people.setdefault(f"{chosen}s", []).append(person.label)
    return people


def _description(turn: Turn) -> str:
    """The message, less its conditions and the words of asking. What looked like a title stays as words."""
    text = turn.grounded.text
    for mention in reversed(turn.grounded.of("person", "years", "min_rating", "sort", "limit", "genre")):
        if mention.kind != "genre" or len(text.split()) < 8:
            text = text[: mention.start] + text[mention.end :]
    return " ".join(REQUEST.sub("", text).split()) or "?"


def _again(how: str, turn: Turn) -> Action:
    last = turn.focus.action
    assert last, "A repeat is offered only after an action"
    tool, args = turn.tools[last.tool], dict(last.args)
    if how == "More":
        return Action(tool=tool.name, args=args | {"page": args.get("page", 1) + 1})
    args.pop("page", None)
    new = {key: value for key, value in turn.grounded.values.items() if key in tool.fields}
    if "actors" in tool.fields and turn.grounded.of("person"):
        roles = [role for role in ("actor", "director") if args.get(f"{role}s")]
        new |= _people(turn, roles[0] if how == "Same" and len(roles) == 1 else "any")
    for key in args.keys() - {"actors", "directors"}:
        if names := [mention.label for mention in turn.grounded.mentions if mention.kind in name_kinds(tool, key)]:
            new[key] = names if isinstance(args[key], list) else names[0]
            args.pop("entity_type", None)
            break
    if how == "Same" and new.keys() & {"year_from", "year_to"}:
        args = {key: value for key, value in args.items() if not key.startswith("year_")}
    if how == "Only":
        new = {k: list(dict.fromkeys(args.get(k, []) + v)) if isinstance(v, list) else v for k, v in new.items()}
    return Action(tool=tool.name, args=args | new)


def _calculation(choice: Action, turn: Turn) -> list[Action]:
    """A title stands for its year. The years are looked up in steps of their own, so that the answer shows them."""
    if not PLACEHOLDER.search(expression := choice.args["expression"]):
        for mention in turn.grounded.of("years"):
            expression = expression.replace(DATE, str(mention.values.get("year_from")), 1)
        return [Action(tool=choice.tool, args={"expression": expression})]
    films = turn.grounded.of("film")
    steps = [Action(tool="Information", args={"entity": film.label, "fact": "year"}) for film in films]
    years = sorted(year for film in films if len(film.names) == 1 and (year := film.names[0].year))
    if len(years) == 2:
        steps.append(Action(tool=choice.tool, args={"expression": f"{years[1]} - {years[0]}"}))
    return steps
