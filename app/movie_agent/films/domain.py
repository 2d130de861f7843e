"""The film assistant, as a `Domain`: link, read, edit, find, say."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action, Condition
from movie_agent.core.turn import Decision, Turn
from movie_agent.data.vectors.phrases import Phrases
from movie_agent.films import intents, own_tools
from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.intents import repairs, saving, taps
from movie_agent.films.intents.dialogue import settle
from movie_agent.films.intents.lookup import Lookup
from movie_agent.films.intents.picking import picked
from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.linking import hearsay
from movie_agent.films.linking.linker import link
from movie_agent.films.linking.names import Finder
from movie_agent.films.overhearing import overhear
from movie_agent.films.proposing import THINK_HARDER, Proposer, may_help
from movie_agent.films.reader import teaching
from movie_agent.films.reader.labels import LISTS, MODEL, ON_A_FILM, ON_A_PERSON, RULES, WRITES_ON_A_FILM
from movie_agent.films.slots import fill
from movie_agent.model.models import Models
from movie_agent.reading.chat import ChatReader, Form, Lesson
from movie_agent.reading.encoder import load_encoder
from movie_agent.reading.reading import SURE_TO_WRITE, Reading, Span
from movie_agent.reading.trained import TrainedReader
from movie_agent.settings import Settings
from movie_cypher import Failure, Graph
from movie_cypher.schema import ensure_schema, is_current, read_state
from movie_tools import load_tools
from movie_tools.context import CatalogueInfo

SURE_TO_LOOK = 0.2


class Films(Domain):
    state_type = FilmState
    has_trained_reader = True
    known_names = ("IMDb",)
    query_folders = ("films", "threads", "shelf")

    def __init__(self, settings: Settings) -> None:
        super().__init__(load_tools(settings.movie_agent_tools).values(), "films", teaching.PROMPTS)
        self.role = "a film assistant"
        self.caveat = "The films and people in the first eight exchanges are made up, to show the form."
        self._cache, self._loading = settings.movie_agent_cache, asyncio.Lock()
        self.encode = Phrases(self._cache).vectors
        self._reader: TrainedReader | None = None
        self._own_examples = own_tools.Examples(self.tools.values())
        prefix = ChatReader(self.role, self.lessons(), self.forms()).prefix
        self.proposer = Proposer(prefix, settings.movie_agent_proposal_seconds)

    async def catalogue(self, graph: Graph) -> CatalogueInfo:
        state = await read_state(graph)
        if state.get("source") and not is_current(state):
            state = await ensure_schema(graph)
        if state.get("loading"):
            remedy = "Wait; if that load was cut off, run `movie-agent load`."
            raise Failure("not_loaded", f"The films are being loaded. {remedy}")
        if not state.get("source"):
            raise Failure("not_loaded", "The database has no films yet. Run `movie-agent load`.")
        return CatalogueInfo(**state)

    async def prepare(self) -> None:
        await self._trained()

    async def try_out(self, models: Models) -> None:
        await self.proposer.measure(models)

    async def _trained(self) -> TrainedReader:
        async with self._loading:
            if not self._reader:
                self._reader = await asyncio.to_thread(lambda: TrainedReader(load_encoder(self._cache), MODEL))
        return self._reader

    def lessons(self) -> list[Lesson]:
        return teaching.lessons() + super().lessons()

    def forms(self) -> list[Form]:
        return teaching.FORMS

    async def read(self, turn: Turn) -> list[Reading]:
        reader, state = await self._trained(), _film_state(turn)
        return await reader.read(
            turn.message, partial(link, turn.context, turn.names), state.has_a_request, state.has_a_question
        )

    async def nearness_to_untaught(self, reading: Reading) -> float:
        return self._own_examples.nearness(reading, await asyncio.to_thread(load_encoder, self._cache))

    def is_sure(self, reading: Reading) -> bool:
        """Looking for films does no harm, and the chips show how the message was taken."""
        is_a_look = reading.intent in LISTS and (reading.is_long or reading.confidence >= SURE_TO_LOOK)
        return is_a_look or super().is_sure(reading)

    def agree(self, first: Reading, second: Reading) -> bool:
        return teaching.bears_out(first, second)

    async def consented(self, turn: Turn) -> list[Action]:
        actions = []
        for reading in turn.readings:
            if reading.intent == "undo" and reading.confidence >= SURE_TO_WRITE:
                actions.append(Action(tool="Undo", args={}))
            if reading.intent == "correct":
                actions += await repairs.consented(await self._said(reading, turn))
            elif reading.of(*WRITES_ON_A_FILM, "stars", *RULES):
                actions += await saving.consented(settle(await self._said(reading, turn)))
        return actions

    async def tapped(self, turn: Turn) -> Decision | None:
        return await taps.tapped(turn, _film_state(turn), Lookup(turn, self.proposer))

    async def picked(self, turn: Turn) -> str | None:
        if len(turn.readings) != 1:
            return None
        return await picked(await self._said(turn.readings[0], turn), _finder(turn.readings[0], turn))

    async def decisions(self, reading: Reading, turn: Turn) -> AsyncIterator[Decision]:
        if reading.intent in self.tools:
            first = await self._said((await self.read(turn))[0], turn)
            yield await own_tools.decide(self.tools[reading.intent], _finder(reading, turn), first)
            return
        chosen = [Span(label=label, text=str(value), start=-1) for label, value in reading.choices.items()]
        said = await self._said(reading.model_copy(update={"spans": reading.spans + chosen}), turn)
        turn.linked += [(slot.span, slot.meaning) for slot in said.slots if slot.label not in ("or", "drop")]
        for decision in await intents.decisions(settle(said)):
            yield decision

    def conditions(self, state: DialogueState) -> list[Condition]:
        assert isinstance(state, FilmState)
        return [taps.chip(part) for part in state.request.parts if part.chip]

    def next_steps(self, turn: Turn) -> list[str]:
        state = _film_state(turn)
        is_unasked = not turn.calls and not turn.models.obstacle and turn.models.is_in_use
        return [THINK_HARDER] if is_unasked and state.is_on_the_request and may_help(state.request) else []

    def checked(self, text: str, turn: Turn) -> str | None:
        names_something = any(reading.of(*ON_A_FILM, *ON_A_PERSON, "genre", "stars") for reading in turn.readings)
        if names_something and not turn.results:
            return None
        if any(seen.tool == "Information" and seen.result.notes for seen in turn.observations):
            return None  # Age advice and quotations are given in our words, which cannot bend them.
        if any(result.request for result in turn.results):
            turn.left_out += [span.text for reading in turn.readings for span in reading.of("other")]
        return hearsay.with_years(text, turn.results, turn.message)

    async def overhear(self, answer: str, turn: Turn) -> None:
        await overhear(answer, turn, _film_state(turn))

    async def _said(self, reading: Reading, turn: Turn) -> Utterance:
        slots = await fill(_finder(reading, turn))
        return Utterance(reading.intent, reading, slots, turn, _film_state(turn), Lookup(turn, self.proposer))


def _film_state(turn: Turn) -> FilmState:
    assert isinstance(turn.state, FilmState)
    return turn.state


def _finder(reading: Reading, turn: Turn) -> Finder:
    return Finder(reading, _film_state(turn), turn.context, turn.names)
