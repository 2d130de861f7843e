"""A write needs more than the model's word: evidence in the user's own message, or their yes."""

import re
from typing import Any

from movie_agent.core.check import is_named
from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Turn
from movie_agent.grounding import Grounded
from movie_agent.grounding.vocabulary import VALUES, WRITES
from movie_tools import Result
from movie_tools.lookup import find_film
from movie_tools.names import words
from movie_tools.results import Option, Unanswered, counted

CLAUSE_END = re.compile(r"[.,;!?](?!\d)|\b(?:and|but)\b|$")
LONGEST_PICK = 4


def evidence(grounded: Grounded, tool: str) -> list[bool]:
    """For each word that speaks for this write, whether it is the user's own and not a question."""
    text = grounded.text
    for name in grounded.of("film", "person"):  # "Good Will Hunting" is no verdict, and a person is somebody else.
        stand_in = "they" if name.kind == "person" and WRITES["verdict"].match(text, name.end + 1) else "_"
        text = text[: name.start] + stand_in.ljust(name.end - name.start)[: name.end - name.start] + text[name.end :]
    pattern = {"Memory": "verdict", "Forget": "forget"}.get(tool)
    places = [match.start() for match in WRITES[pattern].finditer(text)] if pattern else []
    places += [stars.start for stars in grounded.of("stars") if tool == "Memory"]
    return [_is_own(text, place, tool) for place in places]


def _is_own(text: str, place: int, tool: str) -> bool:
    ends = list(CLAUSE_END.finditer(text))
    start = max((end.end() for end in ends if end.end() <= place), default=0)
    clause = text[start : next(end.end() for end in ends if end.start() > place)].strip()
    orders = WRITES["forget" if tool == "Forget" else "command"].search(clause)
    if WRITES["question"].match(clause) or (clause.endswith("?") and not orders) or WRITES["other"].search(clause):
        return False
    # "My brother saw it and loved it": the subject may stand in an earlier clause.
    speakers = [(m.end(), who) for who in ("other", "self") for m in WRITES[who].finditer(text, 0, place)]
    return max(speakers, default=(0, "self"))[1] == "self"


def is_allowed(action: Action, turn: Turn) -> bool:
    asked, title = turn.asked, action.args.get("movie", "")
    stars = [mention.values["rating"] for mention in asked.of("stars")]
    if not any(evidence(asked, action.tool)) or (
        action.tool == "Memory" and stars and action.args["rating"] not in stars
    ):
        return False
    meant = [mention.label for mention in asked.of("film")] + [m.names[0].name for m in asked.of("film") if m.names]
    meant += [str(turn.focus.film), turn.focus.film.title] if turn.focus.film and not meant else []
    # With no film in the thread, "I loved it" is not about the film It.
    return words(title) in map(words, meant) or (is_named(title, asked.text) and not VALUES["film"].fullmatch(title))


async def objection(action: Action, turn: Turn, allowed: bool) -> Result | None:
    """What to say in place of this write, if it is not to run: a question, or a note where history is replayed."""
    if allowed and not turn.read_only:
        return None
    question, film = f"Shall I run {action}?", None
    if action.tool in ("Memory", "Forget"):
        try:
            film = await find_film(turn.context, action.args["movie"], lead=0)
        except Unanswered as missing:
            return missing.result
        stars = counted(action.args.get("rating", 0), "star")
        title = action.args["movie"]
        question = (
            f"Shall I save {stars} for {title}?"
            if action.tool == "Memory"
            else f"Shall I forget your rating of {title}?"
        )
    if allowed:
        return Result(answer="Nothing was stored again.", about=film)
    options = [Option(label="Yes"), Option(label="No")]
    return Result(status="needs_clarification", answer=question, options=options, about=film)


def resumed(turn: Turn) -> Act | None:
    """The action that waited for this message, if the message is no more than the answer to our question."""
    focus, grounded = turn.focus, turn.grounded
    if not focus.action or focus.action.tool not in turn.tools or len(grounded.masked.split()) > LONGEST_PICK:
        return None
    if focus.unconfirmed and not grounded.mentions:
        if VALUES["no"].search(grounded.text):
            return Act([Action(tool="Smalltalk", args={"topic": "remark"})])
        return (
            Act([focus.action])
            if VALUES["yes"].fullmatch(" ".join(words(grounded.text)).removesuffix(" please"))
            else None
        )
    labels = [option.label for option in focus.options]
    says_more = WRITES["question"].search(grounded.masked) or WRITES["other"].search(grounded.masked)
    if len(grounded.mentions) == 1 and (label := grounded.mentions[0].label) in labels and not says_more:
        args = {name: _replaced(value, focus.unclear, label) for name, value in focus.action.args.items()}
        return Act([Action(tool=focus.action.tool, args=args)])
    return None


def _replaced(value: Any, old: str | None, new: str) -> Any:
    return [_replaced(item, old, new) for item in value] if isinstance(value, list) else new if value == old else value
