"""A write needs more than a model's word: a sure reading of the user's own message, or their yes."""

import json
from typing import Any

from movie_agent.core.events import Action
from movie_agent.core.turn import Turn
from movie_tools import Result, Tool
from movie_tools.names import words
from movie_tools.results import Option, Unanswered

YES, NO = "Yes", "No"


async def objection(action: Action, turn: Turn, is_doubtful: bool) -> Result | None:
    """What to say in place of this action, if it is not to run: a question, or a note where history is replayed."""
    tool = turn.tools[action.tool]
    is_allowed = not is_doubtful and (not tool.writes or is_consented(action, turn))
    if is_allowed and not (tool.writes and turn.is_replayed):
        return None
    try:
        asked = await question_for(action, turn)
    except Unanswered as missing:
        return missing.result
    if is_allowed:
        return Result(answer="Nothing was stored again.", about=asked.about)
    options = [Option(label=YES), Option(label=NO)]
    return asked.model_copy(update={"status": "needs_clarification", "options": options})


async def question_for(action: Action, turn: Turn) -> Result:
    tool = turn.tools[action.tool]
    if not tool.question:
        return Result(answer=f"Shall I run {action}?")
    return await tool.question(tool.args_schema(**action.args), turn.context)


def is_consented(action: Action, turn: Turn) -> bool:
    return all(_consents(action, turn))


def with_what_the_user_said(action: Action, turn: Turn) -> dict[str, Any]:
    """Its arguments, and those that no model is shown, which only the reading of the user's words can set."""
    shown = turn.tools[action.tool].fields
    consents = [given for given in _consents(action, turn) if given]
    hidden = {name: value for given in consents for name, value in given.args.items() if name not in shown}
    return action.args | hidden


def _consents(action: Action, turn: Turn) -> list[Action | None]:
    """A write on several films is consented to as a whole, or film by film. None stands for a missing consent."""
    tool = turn.tools[action.tool]
    given = {_plain(each.args, tool): each for each in turn.consented if each.tool == action.tool}
    whole, films = given.get(_plain(action.args, tool)), action.args.get("movie")
    if whole or not isinstance(films, list) or not films:
        return [whole]
    return [given.get(_plain(action.args | {"movie": film}, tool)) for film in films]


def _plain(args: dict[str, Any], tool: Tool) -> str:
    """All the arguments, apart from how their text is spelt."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(item) for item in value]
        return words(value) or value if isinstance(value, str) else value

    plain_args = {name: plain(value) for name, value in tool.args_schema(**args).model_dump().items()}
    return json.dumps(plain_args, sort_keys=True, default=str)
