"""Links a whole text to the graph's names, before it is read."""

import asyncio
from collections.abc import Mapping
from functools import cached_property

from movie_agent.films.linking.snapping import snapped
from movie_agent.films.linking.spotting import Spotted
from movie_agent.reading.features import WORD, Mark, Run, runs, spelt
from movie_agent.reading.reading import Reading
from movie_tools import Context
from movie_tools.linking.lookup import Name, look_up


class LinkedText:
    def __init__(self, text: str) -> None:
        self._places = list(WORD.finditer(text))
        self.words = spelt(self._places)
        self.runs = {
            (first, last): text[self._places[first].start() : self._places[last].end()]
            for from_one_word in runs(self.words)
            for first, last in from_one_word
        }
        self.found: Mapping[str, list[Name]] = {}
        """What each run's text may mean."""

    @cached_property
    def spotted(self) -> Spotted:
        return Spotted(self.words, {run: self.found[text] for run, text in self.runs.items() if text in self.found})

    def marks(self) -> Mapping[Run, Mark]:
        return self.spotted.marks

    def snapped(self, reading: Reading) -> Reading:
        return reading.model_copy(update={"spans": snapped(reading, self._places, self.spotted)})


async def link(context: Context, found: dict[str, list[Name]], text: str) -> LinkedText:
    """Adds the text's names to `found`. A long text has thousands of runs, so they are made in a thread."""
    linked = await asyncio.to_thread(LinkedText, text)
    found |= {run: names for run, names in (await look_up(context, set(linked.runs.values()))).items() if names}
    linked.found = found
    return linked
