"""Puts a turn's results together as one answer."""

from movie_agent.core.turn import Turn
from movie_tools.results import Answer, listing, together

GAVE_UP = "I could not work that out. Try asking it more simply, one thing at a time."


def say(turn: Turn) -> Answer:
    answer = together(turn.results, turn.text)
    if turn.gave_up:
        answer.status = "gave_up"
        if not turn.text:
            answer.answer = f"{GAVE_UP} What I found so far:\n\n{answer.answer}" if answer.answer else GAVE_UP
    if quoted := [f"“{words}”" for words in dict.fromkeys(turn.left_out)]:
        ignored = "it" if len(quoted) == 1 else "them"
        answer.answer = f"I couldn't apply {listing(quoted)}, so this ignores {ignored}.\n\n{answer.answer}"
    return answer
