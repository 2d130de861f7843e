"""How a head reads examples that it was not trained on."""

from collections import Counter
from dataclasses import dataclass

from movie_agent.films.reader.examples import LABELLED, Example
from movie_agent.films.reader.labels import INTENT_FAMILIES, LABEL_FAMILIES
from movie_agent.films.reader.training.messages import AFTER_A_LIST, AFTER_A_QUESTION
from movie_agent.reading.features import WORD
from movie_agent.reading.reading import Reading
from movie_agent.reading.trained import LONG, TWO_REQUESTS, LookUp, TrainedReader
from movie_tools.names import key


@dataclass
class Outcome:
    example: Example
    readings: list[Reading]

    @property
    def is_long(self) -> bool:
        return len(WORD.findall(self.example.text)) >= LONG

    @property
    def has_its_intent(self) -> bool:
        intent = self.readings[0].intent if len(self.readings) == 1 else TWO_REQUESTS
        return _family(intent) == _family(self.example.intent)

    @property
    def wanted(self) -> Counter[tuple[str, str]]:
        return Counter((key(text), _family(label)) for text, label in LABELLED.findall(self.example.line))

    @property
    def found(self) -> Counter[tuple[str, str]]:
        return Counter((key(span.text), _family(span.label)) for each in self.readings for span in each.spans)

    @property
    def is_right(self) -> bool:
        return self.has_its_intent and (self.example.intent == TWO_REQUESTS or self.found == self.wanted)


async def outcomes(reader: TrainedReader, examples: list[Example], look_up: LookUp) -> list[Outcome]:
    async def read(example: Example) -> list[Reading]:
        is_asked = example.intent in AFTER_A_QUESTION or example.is_an_answer
        return await reader.read(example.text, look_up, example.intent in AFTER_A_LIST, is_asked)

    return [Outcome(example, await read(example)) for example in examples]


def scores(read: list[Outcome]) -> dict[str, float]:
    """Shares of the messages, and the F1 of their spans, whose words and label's family must both be right."""
    single = [each for each in read if each.example.intent != TWO_REQUESTS]
    shared = sum((each.wanted & each.found).total() for each in single)
    return {
        "intent": sum(each.has_its_intent for each in read) / len(read),
        "all": sum(each.is_right for each in read) / len(read),
        "spans": 2 * shared / sum(each.wanted.total() + each.found.total() for each in single),
    }


async def report(reader: TrainedReader, examples: list[Example], look_up: LookUp) -> None:
    read = await outcomes(reader, examples, look_up)
    for outcome in read:
        if not outcome.is_right:
            readings = " || ".join(
                f"{each.intent}: {each.labelled} ({each.confidence:.2f})" for each in outcome.readings
            )
            print(f"✗ {outcome.example.intent}: {outcome.example.line}\n  {readings.replace(chr(10), ' ⏎ ')}")
    for name, is_long in (("Short", False), ("Long", True)):
        if alike := [each for each in read if each.is_long == is_long]:
            print(f"{name} messages, {len(alike)}:", *(f"{what} {share:.1%}" for what, share in scores(alike).items()))
    spans = [
        (span.confidence, (key(span.text), _family(span.label)) in each.wanted)
        for each in read
        for span in each.readings[0].spans
        if each.example.intent != TWO_REQUESTS
    ]
    for least, most in ((0, 0.45), (0.45, 0.75), (0.75, 0.9), (0.9, 1.01)):
        kept = [is_right for confidence, is_right in spans if least <= confidence < most]
        print(f"Spans with a confidence from {least}: {sum(kept)} of {len(kept)} are right")


def _family(name: str) -> str:
    return next((family[0] for family in (*INTENT_FAMILIES, *LABEL_FAMILIES) if name in family), name)
