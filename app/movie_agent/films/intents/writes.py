"""The writes that a message states. Each comes from a label on one film's own words, or on one taste's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from movie_agent.core.events import Action
from movie_agent.core.turn import Act
from movie_agent.films.intents.said import UNNAMED, Said, ask, refuse
from movie_agent.films.reader.labels import ON_A_FILM, VERDICTS
from movie_agent.reading.binding import Bound
from movie_agent.reading.reading import SURE, SURE_TO_WRITE, Span
from movie_tools.results import Result, listing

SCALE = "My ratings run from 0.5 to 5 stars, or from 1 to 10 out of 10, so I have not saved “{}”. What shall I put?"
GIVEN_FOR = {5: (4, 4.5), 4: (3.5, 4.5, 5), 2: (0.5, 1, 1.5, 2.5), 1: (0.5, 1.5, 2)}
"""Our stars for a verdict, and others that a model may fairly give it."""


@dataclass
class Write:
    action: Action
    is_sure: bool
    words: Span
    is_a_verdict: bool = False


def stated(said: Said) -> Iterator[Write | Act]:
    """The writes, and what has to be said where one cannot be made."""
    is_trusted = said.reading.reader == "trained" and said.reading.confidence >= SURE
    judged, scores = _judged(said), said.of("stars")
    for bound in [*said.bound, *(each for each in judged if each not in said.bound)]:
        tool = next((tool for tool in said.turn.tools.values() if bound.span.label in tool.labels), None)
        if not tool:
            continue
        args, confidence = dict(tool.labels[bound.span.label]), bound.span.confidence
        score = _score_of(bound, judged, scores)
        if score and not 0.5 <= score.values.get("rating", 0) <= 5:
            yield _about(bound, said, refuse(SCALE.format(score.span.text)))
            continue
        if score:
            args, confidence = args | score.values | {"guessed": False}, min(confidence, score.span.confidence)
        elif bound.span.label == "rated":
            yield _about(bound, said, ask(f"How many stars for “{bound.span.text}”? Say, for example, “4 stars”."))
            continue
        if "list" in tool.fields and bound.span.label in ("wanted", "unlisted") and said.of("list"):
            args["list"] = said.values("list")["on_list"]
        is_sure = is_trusted and confidence >= SURE_TO_WRITE and not _may_be_part_of_a_title(bound, said)
        if score and len(scores) > len(judged):  # We have missed a film, or that a score was taken back.
            is_sure = False
        if bound.span.label not in ON_A_FILM and not bound.values:
            yield refuse(f"I can keep a rule on a genre, a person or your library, but not on “{bound.span.text}”.")
        elif bound.span.label not in ON_A_FILM:
            yield Write(Action(tool=tool.name, args=args | bound.values), is_sure, bound.span)
        elif not (films := bound.values.get("films")):
            yield said.which_film(Action(tool=tool.name, args=args | {"movie": UNNAMED}) if is_sure else None)
        else:
            takes_several = "anyOf" in tool.input_json_schema["properties"]["movie"]
            for movie in [films] if takes_several and len(films) > 1 else films:
                action = Action(tool=tool.name, args=args | {"movie": movie})
                yield Write(action, is_sure, bound.span, is_a_verdict=bound.span.label in VERDICTS and not score)


def acts(said: Said, is_an_aside: bool) -> Iterator[Act]:
    """Beside a request, a doubtful write is not worth a question: the request is answered."""
    made: list[Action] = []
    for write in stated(said):
        if isinstance(write, Act):
            if not (is_an_aside and write.instead and write.instead.status == "needs_clarification"):
                yield write
        elif write.action in made:
            continue
        elif write.is_sure or not is_an_aside:
            made.append(write.action)
            yield Act([write.action], is_doubtful=not write.is_sure)
        else:
            yield Act([], instead=_not_saved(write))


def _may_be_part_of_a_title(film: Bound, said: Said) -> bool:
    """As "Once" may, one word after "Everything Everywhere All", which is no title of ours."""
    for other in said.of(*ON_A_FILM):
        is_unknown = any(title not in said.turn.context.known for title in other.values.get("films", []))
        between = said.reading.text[min(film.span.end, other.span.end) : max(film.span.start, other.span.start)]
        if other is not film and is_unknown and re.fullmatch(r" (\w\w )?", between):
            return True
    return False


def _about(film: Bound, said: Said, act: Act) -> Act:
    """So that a score in the next message is for this film."""
    names = [name for title in film.values.get("films", []) for name in said.turn.context.known.get(title, [])]
    if act.instead and len(names) == 1:
        act.instead.about = names[0].film
    return act


def _not_saved(write: Write) -> Result:
    movie = write.action.args.get("movie", write.words.text)
    about = listing(movie) if isinstance(movie, list) else movie
    return Result(answer=f"I wasn't sure that you wanted it kept, so I have saved nothing about {about}.")


def consented(said: Said) -> Iterator[Action]:
    """Each sure write, in every form that a model may give it."""
    for write in stated(said):
        if not isinstance(write, Write) or not write.is_sure:
            continue
        args = write.action.args
        forms = [args]
        if movie := args.get("movie"):
            titles = movie if isinstance(movie, list) else [movie]
            forms += [args | {"movie": spelling} for title in titles for spelling in _spellings(title, said)]
        if write.is_a_verdict:
            forms += [form | {"rating": stars} for form in forms for stars in GIVEN_FOR[args["rating"]]]
        yield from (Action(tool=write.action.tool, args=form) for form in forms)


def _spellings(title: str, said: Said) -> set[str]:
    """With its year only where the message leaves no doubt which film is meant."""
    names = said.turn.context.known.get(title, [])
    return {title, *(name.name for name in names[:1]), *(str(name) for name in names if len(names) == 1)}


def _judged(said: Said) -> list[Bound]:
    """The films that a score can belong to. A score with no film at all is for the one under discussion."""
    scores = said.of("stars")
    if scores and not said.of(*ON_A_FILM) and said.intent in ("note", "same", "no", "undo"):
        films = {"films": [str(said.focus.film)]} if said.focus.film else {}
        if said.focus.current:
            said.turn.context.known[str(said.focus.film)] = [said.focus.current]
        return [Bound(scores[-1].span.model_copy(update={"label": "rated", "text": "that"}), films)]
    return said.of("rated") or said.of(*VERDICTS)


def _score_of(film: Bound, judged: list[Bound], scores: list[Bound]) -> Bound | None:
    if film not in judged or not scores:
        return None
    if len(judged) == len(scores):
        return scores[judged.index(film)]
    if len(judged) == 1:
        return scores[-1]
    if film.span.label == "rated":
        return min(scores, key=lambda score: abs(score.span.start - film.span.start))
    nearest = min(judged, key=lambda each: abs(scores[0].span.start - each.span.start))
    return scores[0] if nearest is film else None
