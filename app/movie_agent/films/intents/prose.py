"""The user's own words, as a wish. They say more than the labels do."""

import re
from bisect import bisect

from movie_agent.films.intents.utterance import SENTENCE, Utterance
from movie_agent.films.reader.labels import DENIED, ON_A_FILM, VERDICTS
from movie_agent.reading.reading import Span
from movie_tools.part import Part
from movie_tools.ranking.terms import stem, telling_words
from movie_tools.request.wishes import Message, Preference, Wish

LINK = re.compile(r"https?://\S+")
DENYING_WORDS = 4
A_SHORT_MESSAGE, CIRCUMSTANCE = 0.9, 0.6
"""How much prose counts. Beside example films, and with no subject in it, it mostly tells of the writer."""
IN_MANY_WORDS = ("genre", "maybe_genre", "fame", "sort")
"""The labels whose words may say more than their value: "scariest" is more than Horror."""


def whole_message(said: Utterance) -> list[Part]:
    text = _without(said, said.reading.of(*ON_A_FILM, "show"))
    strength = 1 if said.is_long else A_SHORT_MESSAGE
    if said.intent != "films.recall" and said.films("like", "their_like", *VERDICTS) and not said.of("topic", "plot"):
        strength = CIRCUMSTANCE
    return [Message(text=text, strength=strength)] if text else []


def gloss(said: Utterance, stated: list[Part]) -> list[Part]:
    """A short request with no wish, if it says more than its chips do."""
    if any(isinstance(part, Wish) and not isinstance(part, Preference) for part in stated):
        return []
    kept = {slot.span.start for slot in said.of(*IN_MANY_WORDS)}
    text = _without(said, [span for span in said.reading.spans if span.start not in kept])
    says_more = _stems(text) - _stems(" ".join(part.chip for part in stated))
    return [Message(text=text, strength=A_SHORT_MESSAGE, is_a_gloss=True)] if says_more else []


def _stems(text: str) -> set[str]:
    return set(map(stem, telling_words(text)))


def _without(said: Utterance, spans: list[Span]) -> str:
    """Also without its denials. One has no clear bounds, so the cut runs from just before it to the full stop."""
    text = LINK.sub(lambda link: " " * len(link[0]), said.reading.text)
    ends = [sentence.end() for sentence in SENTENCE.finditer(text)]
    cuts = [(span.start, span.end) for span in [*spans, *said.reading.maybe_denied]]
    for span in said.reading.of(*DENIED):
        place = bisect(ends, span.start)
        before = text[ends[place - 1] if place else 0 : span.start]
        starts = [word.start() for word in re.finditer(r"\S+", before)][-DENYING_WORDS:]
        start = span.start - len(before) + min(starts, default=0)
        cuts.append((start, max(ends[place : place + 1], default=len(text))))
    letters = list(text)
    for start, end in cuts:
        letters[start:end] = [letter if letter == "\n" else " " for letter in text[start:end]]
    return "\n".join(" ".join(line.split()) for line in "".join(letters).splitlines() if any(map(str.isalpha, line)))
