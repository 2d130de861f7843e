"""A write needs more than a model's word: a sure reading of the user's own message, or their yes."""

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
    return all(_consents(each, turn) for each in _one_by_one(action, turn))


def _one_by_one(action: Action, turn: Turn) -> list[Action]:
    """A write on several films is consented to as a whole, or film by film."""
    films = action.args.get("movie")
    if _consents(action, turn) or not isinstance(films, list) or not films:
        return [action]
    return [Action(tool=action.tool, args=action.args | {"movie": film}) for film in films]


def with_what_the_user_said(action: Action, turn: Turn) -> dict[str, Any]:
    """Its arguments, and those that no model is shown, which only the reading of the user's words can set."""
    shown = turn.tools[action.tool].fields
    consents = [given for each in _one_by_one(action, turn) for given in _consents(each, turn)]
    hidden = {name: value for given in consents for name, value in given.args.items() if name not in shown}
    return action.args | hidden


def _consents(action: Action, turn: Turn) -> list[Action]:
    tool = turn.tools[action.tool]
    return [
        given for given in turn.consented if given.tool == action.tool and _plain(given, tool) == _plain(action, tool)
    ]


def _plain(action: Action, tool: Tool) -> dict[str, Any]:
    """All its arguments, apart from how their text is spelt."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(item) for item in value]
        return words(value) or value if isinstance(value, str) else value

    return {name: plain(value) for name, value in tool.args_schema(**action.args).model_dump().items()}
