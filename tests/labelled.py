"""Stands in for the trained reader, so that a test of what is done with a reading does not depend on the head."""

from movie_agent.films.reader.examples import LABELLED
from movie_agent.reading.reading import SURE, SURE_TO_WRITE, UNCLEAR, Reading, Span
from movie_agent.strategies.guided import HOPELESS

CERTAIN = 0.99
FAIRLY_SURE = (SURE + SURE_TO_WRITE) / 2
"""Enough to answer, but not to write."""
UNSURE = (HOPELESS + SURE) / 2
LOST = HOPELESS / 2

USUAL = [
    ("directors", "who made [Jaws|movie]"),
    ("year", "when was [Jaws|movie] first released"),
    ("year", "when was [Alien|movie] first released"),
    ("actors", "who acts in [it|movie]"),
    ("note", "[Fargo|loved] was brilliant"),
    ("note", "[Jaws|loved] was brilliant"),
    ("films.find", "any [drama|genre] movies from [1950 on|year]"),
    ("films.change", "a few more"),
]


def reading_of(intent, labelled, confidence=CERTAIN):
    spans, text = [], labelled
    while match := LABELLED.search(text):
        spans.append(Span(label=match[2], text=match[1], start=match.start(), confidence=confidence))
        text = text[: match.start()] + match[1] + text[match.end() :]
    return Reading(text=text, intent=intent, spans=spans, confidence=confidence)


class LabelledReader:
    """It reads what it was taught, and is sure that anything else is unclear."""

    def __init__(self):
        self._readings = {}
        for intent, labelled in USUAL:
            self.learn(intent, labelled)

    def learn(self, intent, labelled, confidence=CERTAIN):
        """Returns the message as it is typed."""
        return self.learn_together(reading_of(intent, labelled, confidence))

    def learn_together(self, *readings):
        """One message with a request for each reading."""
        message = " ".join(reading.text for reading in readings)
        self._readings[message] = readings
        return message

    async def read(self, text, look_up, *situation):
        readings = self._readings.get(text, [Reading(text=text, intent=UNCLEAR, confidence=CERTAIN)])
        return [(await look_up(reading.text)).snapped(reading) for reading in readings]
