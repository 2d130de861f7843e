"""The composer. One answer: what was stored, what was asked for, what was not used, and at most one question."""

from movie_agent.core.turn import Turn
from movie_tools.names import is_named
from movie_tools.results import URGENCY, Answer, Option, Result, listing, not_used, paragraphs, quoted, sentences

GAVE_UP = "I could not work that out. Try asking it more simply, one thing at a time."
ACCEPT = "Yes, save that"
SHALL_I = "Shall I "


def say(turn: Turn) -> Answer:
    """If a model has put it in other words than the tools', it keeps the films and people that those words name."""
    results, text = turn.results, turn.text
    questions = [result for result in results if result.status == "needs_clarification"]
    asked = _asked(questions)
    body = text or paragraphs(*(result.answer for result in results if result not in questions))
    if turn.gave_up and not text:
        body = f"{GAVE_UP} What I found so far:\n\n{body}" if body else GAVE_UP

    not_applied = list(dict.fromkeys([*turn.left_out, *(part for result in results for part in result.not_applied)]))
    waiting = [result.unclear for result in questions if result not in asked and result.unclear]
    remarks = [
        not_used(not_applied, turn.unknown),
        f"Ask me about {quoted(waiting)} again afterwards." if waiting else "",
        *turn.notes,
        *(note for result in results for note in result.notes),
        *new_advice(turn),
        f"I have saved nothing{' else' if turn.has_written else ''}." if turn.offer and questions else "",
    ]
    question = _as_one([result.answer for result in asked] or [question for _, question in turn.offer])
    films = {film.id: film for result in results for film in result.movies}.values()
    people = {person.name: person for result in results for person in result.people}.values()
    return Answer(
        status="gave_up" if turn.gave_up else min((r.status for r in results), key=URGENCY.index, default="answered"),
        answer=paragraphs(
            body, sentences(*(r for r in remarks if r not in body)), "" if question in body else question
        ),
        movies=[film for film in films if not text or is_named(film.title, text)],
        people=[person for person in people if not text or is_named(person.name, text)],
        total=next((result.total for result in reversed(results) if result.total), None),
        table=results[-1].table if results else None,
        options=asked[-1].options if asked else [Option(label=ACCEPT)] if turn.offer else None,
        not_applied=not_applied + list(dict.fromkeys(turn.unknown)),
        chosen=next((result.chosen for result in results if result.chosen), None),
    )


def new_advice(turn: Turn) -> list[str]:
    """What the thread has not been told yet."""
    advice = [sentence for result in turn.results for sentence in result.advice]
    return [sentence for sentence in dict.fromkeys(advice) if sentence and sentence not in turn.state.advised]


def _asked(questions: list[Result]) -> list[Result]:
    """The last, which is the one that the thread waits on. One yes answers all the requests for consent before it."""
    if questions and not questions[-1].unclear and questions[-1].options:
        return [question for question in questions if not question.unclear and question.options]
    return questions[-1:]


def _as_one(questions: list[str]) -> str:
    if len(questions) < 2 or not all(question.startswith(SHALL_I) for question in questions):
        return sentences(*questions)
    return f"{SHALL_I}{listing([question.removeprefix(SHALL_I).removesuffix('?') for question in questions])}?"
