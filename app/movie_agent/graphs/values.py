"""Finds the graph's names and values from how people write them."""

import asyncio
import math
import time
from collections import defaultdict
from contextlib import suppress
from itertools import chain

from rapidfuzz import process
from rapidfuzz.distance import OSA

from movie_agent.graphs.compiling import as_stored
from movie_agent.graphs.expressions import escaped, stored, value
from movie_agent.graphs.fields import Schema
from movie_agent.graphs.layer import Attribute, Entity, Relation
from movie_agent.graphs.sampling import statement
from movie_cypher import Failure, Graph
from movie_tools.names import words

HELD, LONGEST = 300_000, 120
"""Texts in memory, shared equally among the labels and relations, and the length of each. Others are looked up."""
FRESH_SECONDS, LOOKUP_SECONDS = 30, 3
Matches = dict[Attribute, list[str]]


class Values:
    def __init__(self, schema: Schema) -> None:
        self._layer, self._owners = schema.layer, schema.owners
        self._held: dict[Attribute, dict[str, list[str]]] = {}
        self._beyond: set[Attribute] = set()
        """Those of which only a part is held."""
        self._lock, self._fresh_until = asyncio.Lock(), -math.inf

    async def refresh(self, graph: Graph) -> None:
        """The longer that reading takes, the more seldom it is done."""
        async with self._lock:
            if (started := time.monotonic()) < self._fresh_until:
                return
            owners = [owner for _, owner in self._layer.owners() if any(a.is_text for a in owner.attributes.values())]
            for owner in owners:
                await self._read(graph, owner, HELD // len(owners))
            self._fresh_until = time.monotonic() + max(FRESH_SECONDS, 200 * (time.monotonic() - started))

    async def _read(self, graph: Graph, owner: Entity | Relation, room: int) -> None:
        attributes = [each for each in owner.attributes.values() if each.is_text]
        for attribute in attributes:
            is_a_name = isinstance(owner, Entity) and attribute is owner.name
            most = room // 2 if is_a_name else room // 2 // len(attributes)
            text = f"""MATCH {_pattern(owner)} WITH x LIMIT $most
                WITH count(*) AS rows, collect(DISTINCT {value("x", attribute)}) AS held
                RETURN rows, [each IN held | [text IN [] + each WHERE size(text) <= $longest]] AS texts"""
            [row] = await graph.run(statement("values", text), most=most, longest=LONGEST, missing=self._layer.missing)
            self._held[attribute] = await asyncio.to_thread(_by_key, attribute, [*chain(*row["texts"])])
            if row["rows"] == most:
                self._beyond.add(attribute)
            else:
                self._beyond.discard(attribute)

    def exactly(self, text: str) -> Matches:
        """But for case, accents and punctuation."""
        key = _key(text)
        found = {attribute: held[key] for attribute, held in self._held.items() if key in held}
        return {attribute: [text] if text in texts else texts for attribute, texts in found.items()}

    def inflected(self, text: str) -> Matches:
        """ "owners" for Owner, and "beverage" for Beverages."""
        forms = [f"{text}s", text.removesuffix("s"), text.removesuffix("es"), f"{text.removesuffix('ies')}y"]
        return next(filter(None, map(self.exactly, forms)), {}) if len(text) > 3 else {}

    def roughly(self, text: str, among: list[Attribute]) -> Matches:
        """The values that have these words among theirs, or else those that the text may be a slip for."""
        key = _key(text)
        held = {attribute: self._held.get(attribute, {}) for attribute in among if attribute.type != "id"}
        if len(key) < 3 or key.isdigit():
            return {}
        found = {
            attribute: [each for known, texts in keys.items() if f" {key} " in f" {known} " for each in texts]
            for attribute, keys in held.items()
        }
        most_slips = 2 if len(key) > 10 else 1 if len(key) > 4 else 0
        for slips in range(1, most_slips + 1):
            if not any(found.values()):
                for attribute, keys in held.items():
                    near = process.extract(key, keys.keys(), scorer=OSA.distance, score_cutoff=slips, limit=20)
                    # "Room 12" is no slip for "Room 13".
                    found[attribute] = [
                        each for known, _, _ in near if _digits(known) == _digits(key) for each in keys[known]
                    ]
        return {attribute: texts for attribute, texts in found.items() if texts}

    async def unheld_names(self, graph: Graph, texts: list[str]) -> dict[str, Matches]:
        """Which of the texts are names that memory has no room for. It is quick if the names have an index."""
        found: dict[str, Matches] = defaultdict(dict)
        spellings = {spelling: text for text in texts for spelling in (text.title(), text.upper(), text)}

        async def look(entity: Entity) -> None:
            with suppress(Failure):  # The tool looks again, for longer, at what the model takes for a name.
                for name in await self._stored(graph.within(LOOKUP_SECONDS), entity.name, list(spellings)):
                    found[spellings[name]][entity.name] = [name]

        await asyncio.gather(*(look(each) for each in self._layer.entities.values() if each.name in self._beyond))
        return found

    async def meant(self, graph: Graph, attribute: Attribute, text: str) -> list[str]:
        """The stored values that the text may mean."""
        await self.refresh(graph)
        if held := self.exactly(text).get(attribute):
            return held
        spellings = [text, text.title(), text.upper()]  # It may be new, or beyond what is held.
        return (
            await self._stored(graph, attribute, spellings)
            or self.inflected(text).get(attribute)
            or self.roughly(text, [attribute]).get(attribute, [])
        )

    async def _stored(self, graph: Graph, attribute: Attribute, texts: list[str]) -> list[str]:
        each = stored("x", attribute)
        texts_of = f"UNWIND {each} AS text" if attribute.type == "list" else f"WHERE {each} IN $texts"
        text = f"""MATCH {_pattern(self._owners[attribute])} {texts_of}
            WITH {"text" if attribute.type == "list" else each} AS text WHERE text IN $texts
            WITH text LIMIT 100 RETURN DISTINCT toString(text) AS text"""
        rows = await graph.run(statement("lookup", text), texts=as_stored(texts), missing=self._layer.missing)
        return [row["text"] for row in rows]


def _pattern(owner: Entity | Relation) -> str:
    return f"(x:{escaped(owner.label)})" if isinstance(owner, Entity) else f"()-[x:{escaped(owner.type)}]->()"


def _key(text: str) -> str:
    return " ".join(words(text))


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _by_key(attribute: Attribute, texts: list[str]) -> dict[str, list[str]]:
    held = defaultdict(list)
    for text in dict.fromkeys([*texts, *attribute.values]):
        held[_key(text)].append(text)
    for text, synonyms in attribute.value_synonyms.items():
        for synonym in synonyms:
            held[_key(synonym)].append(text)
    return {key: texts for key, texts in held.items() if key}
