"""How the saved head reads examples that it was not trained on."""

from collections.abc import Collection

from movie_agent.films.reader.examples import LABELLED, Example
from movie_agent.films.reader.labels import INTENT_FAMILIES, LABEL_FAMILIES
from movie_agent.films.reader.training.messages import AFTER_A_LIST, AFTER_A_QUESTION
from movie_agent.films.reader.training.names import Names
from movie_agent.reading.features import Mark
from movie_agent.reading.reading import Reading
from movie_agent.reading.trained import TWO_REQUESTS, TrainedReader
from movie_tools.names import key


async def report(reader: TrainedReader, examples: list[Example], names: Names) -> None:
    async def look_up(texts: Collection[str]) -> dict[str, Mark]:
        return {text: names.marked[key(text)] for text in texts if key(text) in names.marked}

    outcomes = []
    for example in examples:
        situation = example.intent in AFTER_A_LIST, example.intent in AFTER_A_QUESTION
        readings = await reader.read(example.text, look_up, *situation)
        outcomes.append((readings[0].confidence, _is_right(readings, example)))
        if not outcomes[-1][1]:
            read = " || ".join(f"{each.intent}: {each.labelled} ({each.confidence:.2f})" for each in readings)
            print(f"✗ {example.intent}: {example.line}\n  {read}")
    for least in (0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
        kept = [is_right for confidence, is_right in outcomes if confidence >= least]
        print(f"Confidence {least} or more: {len(kept)} of {len(outcomes)}, {sum(kept)} with every label right")


def _is_right(readings: list[Reading], example: Example) -> bool:
    if example.intent == TWO_REQUESTS or len(readings) > 1:
        return example.intent == TWO_REQUESTS and len(readings) > 1
    wanted = [(key(text), _family(label)) for text, label in LABELLED.findall(example.line)]
    found = [(key(span.text), _family(span.label)) for span in readings[0].spans]
    return found == wanted and _family(readings[0].intent) == _family(example.intent)


def _family(name: str) -> str:
    return next((family[0] for family in (*INTENT_FAMILIES, *LABEL_FAMILIES) if name in family), name)
