"""What the model may write for a message under `guided`.

A tool's examples show its forms: the sets of keys that the model writes. A form is offered only if the message gives
each key something to hold, and every key of a form is required, since a small model fills whatever it may.
"""

import re
from collections.abc import Iterator

from movie_agent.core.consent import evidence
from movie_agent.core.events import Action
from movie_agent.core.turn import Turn
from movie_agent.grounding import Grounded
from movie_agent.grounding.values import DATE, GENRE, preceded
from movie_agent.grounding.vocabulary import REQUEST, ROLE_WORDS, VALUES, WRITES
from movie_agent.model.prompt import Schema, exactly
from movie_tools import Tool
from movie_tools.plot_search import TOPIC_WORDS, telling_words

# Follow-ups: the model never sees earlier turns, so it names a way to run the last action again.
REPEATS = {
    "More": "Continues the last list.",
    "Only": "Narrows the last list.",
    "Same": "Asks the last question about something else.",
}
LISTS = ("Search", "Recommender")
ROLES = ["actor", "director", "any"]
LONGEST_RUN, MOST_WORDS, MOST_FILMS = 6, 24, 3
PLACEHOLDER = re.compile(r"\b(?:TITLE|NAME)\d*\b")

Form = dict[str, Schema]


def forms_of(tool: Tool) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(tuple(example) for example in tool.examples.values()))


def name_kinds(tool: Tool, key: str) -> list[str]:
    field = tool.fields.get(key, {})
    return list(field.get("items", field).get("x-names", []))


def offered(turn: Turn) -> list[tuple[str, Form]]:
    forms = [(tool.name, form) for tool in turn.tools.values() if _suits(tool, turn) for form in _forms(tool, turn)]
    return forms + [(way, {}) for way in _ways_to_repeat(turn)]


def schema_of(forms: list[tuple[str, Form]], grounded: Grounded) -> Schema:
    def one_of(names: set[str]) -> Schema:
        return {"anyOf": [exactly({name: exactly(form)}) for name, form in forms if name in names]}

    tools = {name for name, _ in forms}
    sequels = {
        first: rest for first, rest in _sequels(grounded, tools) if all(tools & step for step in [{first}, *rest])
    }
    if not sequels:
        return {"type": "array", "items": one_of(tools), "minItems": 1, "maxItems": 2}
    others = tools - sequels.keys()
    shapes = [[others], [others, tools], *([{first}, *rest] for first, rest in sequels.items())]
    return {"anyOf": [{"type": "array", "prefixItems": list(map(one_of, shape))} for shape in shapes]}


def _sequels(grounded: Grounded, tools: set[str]) -> Iterator[tuple[str, list[set[str]]]]:
    """A tool that alone would drop some of the message's values, and the tools that must follow it to take them."""
    films = [film for film in grounded.of("film") if film.names and not preceded(grounded.text, film.start, "not")]
    judged = [film for film in grounded.of("film") if film.names and preceded(grounded.text, film.start, "judged")]
    if grounded.halves:
        yield from ((name, [tools - {"Smalltalk"}]) for name in LISTS)
    if films and grounded.of("person") and "series" not in grounded.values:
        yield "Search", [{"Information"}]
    elif films and grounded.of("sort"):
        yield "Information", [{"Search"}]
    if 0 < len(judged) <= MOST_FILMS and any(evidence(grounded, "Memory")):
        yield from ((name, [{"Memory"}] * len(judged)) for name in ("Recommender", "Information"))
    if 1 < len(films) <= MOST_FILMS:
        yield "Information", [tools - {"Smalltalk"}] * (len(films) - 1)


def fits(action: Action, forms: list[tuple[str, Form]]) -> bool:
    """Some servers ignore a schema, so every reply is held against it."""
    return any(
        action.tool == name
        and action.args.keys() == form.keys()
        and all(value in form[key].get("enum", [value]) for key, value in action.args.items())
        for name, form in forms
    )


def _suits(tool: Tool, turn: Turn) -> bool:
    """Whether the message has what the tool needs, and the tool can use what the message has."""
    grounded = turn.grounded
    if tool.writes:
        own = evidence(turn.asked, tool.name)
        asks = WRITES["enquiry"].search(grounded.masked) or WRITES["question"].match(grounded.masked)
        has_film = grounded.of("film") or turn.focus.film
        if grounded.of("genre") and not (has_film or grounded.possible):  # "I love westerns" rates no film.
            return False
        return any(own) or bool(has_film and not (own or grounded.of("stars") or asks))
    if "description" in tool.fields:
        return _has_a_story(grounded)
    if "actors" in tool.fields and turn.context.holdings.has_plots and not grounded.of("film"):
        # A topic is PlotSearch's, but in a chatty request for a recommendation it is only an aside.
        is_aside = "show" not in tool.fields and len(_story(grounded)) > TOPIC_WORDS
        return is_aside or not any(telling_words(REQUEST.sub("", topic.text)) for topic in grounded.of("topic"))
    if "series" in grounded.values and "actors" not in tool.fields and ("fact" in tool.fields or grounded.of("sort")):
        # It would speak of one film alone.
        return len(grounded.of("film")) > 1 or bool(grounded.of("unsupported"))
    if "actors" in tool.fields or grounded.of("film"):
        return True
    if any(name_kinds(tool, key) for form in forms_of(tool) for key in form):
        if grounded.of("person"):
            return not grounded.of("genre", "years", "sort", "min_rating")
        return bool(grounded.possible or turn.focus.film or not grounded.of("sort", "min_rating"))
    return not grounded.of("person", "genre")


def _forms(tool: Tool, turn: Turn) -> list[Form]:
    forms = [{key: _choices(tool, key, keys, turn) for key in keys} for keys in forms_of(tool)]
    forms = [form for form in forms if all(schema.get("enum", True) for schema in form.values())]
    if "series" in tool.fields and "series" in turn.grounded.values:
        return [form for form in forms if "same" not in form]
    # A name in the message must not go unused where the tool has a form for it.
    using = [form for form in forms if "role" in form or ("same" in form and "movie" not in form)]
    if using or not any("same" in form for form in forms_of(tool)):
        return using or forms
    if turn.grounded.of("person"):
        return [form for form in forms if "same" not in form]
    return [] if any(film.names for film in turn.grounded.of("film")) else forms


def _story(grounded: Grounded) -> list[str]:
    return telling_words(REQUEST.sub("", re.sub(rf"{PLACEHOLDER.pattern}|{GENRE}|{DATE}", "", grounded.masked)))


def _has_a_story(grounded: Grounded) -> bool:
    # Beside a title, a word or two is more likely a way of saying "like" than a story.
    titled = any(film.names and not film.text.islower() for film in grounded.of("film"))
    return len(_story(grounded)) > TOPIC_WORDS * titled or bool(VALUES["topic"].search(grounded.text))


def _choices(tool: Tool, key: str, keys: tuple[str, ...], turn: Turn) -> Schema:
    grounded, field = turn.grounded, tool.fields.get(key, {})
    if key == "role":
        return {"enum": ROLES if len(grounded.of("person")) == 1 else []}
    if key == "same":
        has_film = "movie" in keys or sum(bool(film.names) for film in grounded.of("film")) == 1
        spoken_of = [f"{role}s" for role, words in ROLE_WORDS.items() if words.search(grounded.masked)]
        return {"enum": (spoken_of if grounded.masked.isascii() else field["enum"]) * has_film}
    if kinds := name_kinds(tool, key):
        names = _names(turn, kinds, key in tool.input_json_schema.get("required", []))
        return {"enum": names * (len(names) >= sum(name_kinds(tool, other) == kinds for other in keys))}
    if key == "rating" and tool.name == "Memory":
        stars = [mention.values["rating"] for mention in grounded.of("stars")]
        return {"enum": [int(value) if value % 1 == 0 else value for value in stars] or [1, 2, 3, 4, 5]}
    if key == "genre" and grounded.mentions:
        return {"enum": []}
    if key == "expression" and tool.name == "Calculator":
        if len(grounded.of("film")) == 2:
            return {"enum": ["abs(TITLE - TITLE2)"] * bool(VALUES["interval"].search(grounded.masked))}
        return {"type": "string", "maxLength": 80} if len(re.findall(r"\d+", grounded.text)) > 1 else {"enum": []}
    if "enum" in field:
        return {"enum": field["enum"]}
    return {"enum": _runs(grounded.masked)} if field.get("type") == "string" else {"type": field.get("type", "string")}


def _names(turn: Turn, kinds: list[str], required: bool) -> list[str]:
    grounded = turn.grounded
    masks = [mention.mask or "" for mention in grounded.mentions if mention.kind in kinds]
    it = ["IT"] if turn.focus.film and "film" in kinds else []
    possible = list(dict.fromkeys(mention.text.lower() for mention in grounded.possible))
    if not required:  # The form without this key takes the message's titles.
        return [] if masks else it + possible
    if it and not masks and VALUES["film"].search(grounded.masked):
        return it + possible
    if kinds == ["person"]:
        return masks + [mention.mask or "" for mention in grounded.of("film") if not mention.names]
    # Grounding must not trap: any words may be a name, and a title that we hold may begin one that we lack.
    runs = [run for run in _runs(grounded.masked) if not PLACEHOLDER.search(run, 1) and not run.startswith("NAME")]
    return list(dict.fromkeys(masks + it + runs))


def _runs(masked: str) -> list[str]:
    words = masked.replace('"', " ").replace("\\", " ").split()[:MOST_WORDS]
    spans = (words[i:j] for i in range(len(words)) for j in range(i + 1, min(i + LONGEST_RUN, len(words)) + 1))
    return list(dict.fromkeys(filter(None, (" ".join(span).strip(",.?!:;")[:100] for span in spans))))


def _ways_to_repeat(turn: Turn) -> list[str]:
    if not (last := turn.focus.action) or not (tool := turn.tools.get(last.tool)) or tool.writes:
        return []
    grounded = turn.grounded
    kinds = {kind for key in last.args for kind in name_kinds(tool, key)}
    narrows = "actors" in tool.fields and bool(grounded.values.keys() & tool.fields.keys() or grounded.of("person"))
    swaps = narrows or any(mention.kind in kinds for mention in grounded.mentions)
    return ["More"] * ("page" in tool.fields and not swaps) + ["Only"] * narrows + ["Same"] * swaps
