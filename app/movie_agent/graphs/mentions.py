"""Finds what a message mentions: the graph's values, the layer's words, numbers and dates."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Literal

import inflection
import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from movie_agent.graphs.fields import Schema
from movie_agent.graphs.layer import Attribute, Entity, Part, Relation, key_of
from movie_agent.graphs.periods import periods_in
from movie_agent.graphs.values import Matches, Values
from movie_cypher import Graph
from movie_tools.names import NUMBERS, RARE, commonness, words

LONGEST_RUN = 10
UNHEARD, COMMON, SMALL, SLIGHT = 1.8, 4.5, 5.7, 6.15
"""Zipf frequencies: of what must be a name, may be a value by chance, says nothing by itself, and only joins words."""
TOKEN = re.compile(r"(?<![\w-])-?\d+(?:,\d{3})*(?:\.\d+)?(?!\w)|[^\W_]+(?:['’](?!s\b)[^\W_]+)*|(?<=\w)['’]s\b")
QUOTED = re.compile(r"""(?<!\w)(?:'(.+?)'|"(.+?)"|“(.+?)”|‘(.+?)’)(?!\w)""")
COUNTS = {word: number for word, number in NUMBERS.items() if not re.fullmatch(r"[ivx]+|first|second|third|.+th", word)}
COUNTS |= {"zero": 0, "once": 1, "twice": 2}
SCALES = {"k": 1e3, "hundred": 1e2, "thousand": 1e3, "m": 1e6, "million": 1e6, "billion": 1e9}
PRONOUNS = ("it", "its", "he", "him", "his", "she", "her", "they", "them", "their", "those", "these")


@dataclass
class Mention:
    kind: Literal["word", "value", "text", "number", "date", "pronoun"]
    """A word is one of the layer's. A text stands out as a value would, but is none that we hold."""
    first: int
    last: int
    """Both count tokens."""
    text: str
    parts: list[Part] = field(default_factory=list)
    matches: Matches = field(default_factory=dict)
    value: float | str = ""
    is_weak: bool = False
    """Whether it may be there by chance, or is only a piece of an attribute's name."""

    def gap(self, other: "Mention") -> int:
        """1 for neighbours."""
        return max(other.first - self.last, self.first - other.last)


class Vocabulary:
    """The layer's parts, by the stems of their names."""

    def __init__(self, schema: Schema) -> None:
        self.whole: dict[str, list[Part]] = defaultdict(list)
        self.pieces: dict[str, list[Part]] = defaultdict(list)
        for _, owner in schema.layer.owners():
            self._learn(owner, [owner.label] if isinstance(owner, Entity) else [])
            for each in owner.attributes.values():
                self._learn(each, each.properties if len(each.properties) == 1 else [])
        for key, parts in self.whole.items():  # "City" also means the "home city" of what has no city.
            covered = [schema.owners[part] for part in parts if isinstance(part, Attribute)]
            wider = [part for part in self.pieces.get(key, []) if isinstance(part, Attribute)]
            parts += [part for part in wider if covered and schema.owners[part] not in covered]

    def _learn(self, part: Part, aliases: list[str]) -> None:
        for name in [part.key, *aliases, *part.synonyms]:
            plain, plural = key_of(name).split("_"), inflection.pluralize(key_of(name)).split("_")
            telling = [word for word in plain if commonness(word) < SMALL]
            for key in (_stems(plain), _stems(plural), stem("".join(plain)), _stems(telling) if telling[1:] else ""):
                if key and part not in self.whole[key]:
                    self.whole[key].append(part)
            for word in telling:
                if part not in self.pieces[stem(word)]:
                    self.pieces[stem(word)].append(part)


class Message:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, list(TOKEN.finditer(text))
        self.mentions: list[Mention] = []

    def run(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start() : self.tokens[last].end()]

    def is_free(self, first: int, last: int) -> bool:
        return not any(each.first <= last and first <= each.last for each in self.mentions)

    def free_runs(self, longest: int, shortest: int = 1) -> Iterator[tuple[int, int]]:
        """The longest first. Each is still free when its turn comes."""
        for length in range(longest, shortest - 1, -1):
            for first in range(len(self.tokens) - length + 1):
                if self.is_free(first, first + length - 1):
                    yield first, first + length - 1

    def within(self, start: int, end: int) -> tuple[int, int] | None:
        inside = [at for at, token in enumerate(self.tokens) if token.start() < end and start < token.end()]
        return (inside[0], inside[-1]) if inside and self.is_free(inside[0], inside[-1]) else None

    def is_capitalised(self, at: int) -> bool:
        token = self.tokens[at]
        opens_a_sentence = self.text[: token.start()].rstrip()[-1:] in ".?!"
        is_a_heading = len(self.tokens) > 3 and not any(each[0][0].islower() for each in self.tokens)
        return token[0][0].isupper() and token[0] != "I" and not (opens_a_sentence or is_a_heading)

    def is_marked(self, first: int, last: int) -> bool:
        """Whether its capitals make it look like one name."""
        return all(map(self.is_capitalised, range(first, last + 1))) and "," not in self.run(first, last)

    def of(self, *kinds: str) -> list[Mention]:
        return sorted((each for each in self.mentions if each.kind in kinds), key=lambda each: each.first)


class Linker:
    def __init__(self, schema: Schema, values: Values) -> None:
        self._layer, self._values, self._vocabulary = schema.layer, values, Vocabulary(schema)
        self._names = [entity.name for entity in schema.entities.values()]
        self._owners, self._joined = schema.owners, [each for each in self._names if len(each.properties) > 1]
        self._texts = [each for each in schema.owners if each.is_text]

    async def link(self, text: str, graph: Graph) -> Message:
        """Each pass takes only the words that the surer ones before it have left."""
        await self._values.refresh(graph)
        message = Message(text)
        for start, end, period in periods_in(text, date.today()):
            if (place := message.within(start, end)) and not self._is_in_a_value(message, *place):
                message.mentions.append(Mention("date", *place, text[start:end], value=period))
        runs = [message.run(*place) for place in message.free_runs(6)]
        unheld = await self._values.unheld_names(graph, runs)
        await asyncio.to_thread(self._link, message, unheld)  # Each search for a slip reads all the names.
        return message

    def _link(self, message: Message, unheld: dict[str, Matches]) -> None:
        for match in QUOTED.finditer(message.text):
            quote = next(filter(None, match.groups()))
            if (place := message.within(*match.span())) and not _is_a_number(quote):
                known = self._known(message, *place, unheld, quote)
                message.mentions.append(known or self._unknown(*place, quote))
        # A misspelt full name comes before a word of it that is a value by itself.
        for longest, shortest in ((LONGEST_RUN, 2), (1, 1)):
            for first, last in message.free_runs(longest, shortest):
                if known := self._known(message, first, last, unheld):
                    message.mentions.append(known)
            for first, last in message.free_runs(4, 2) if shortest > 1 else []:
                if misspelt := self._misspelt(message, first, last):
                    message.mentions.append(misspelt)
        self._numbers(message)
        self._rest(message)

    def _misspelt(self, message: Message, first: int, last: int) -> Mention | None:
        text = message.run(first, last)
        ends = [commonness(message.run(at, at).lower()) for at in (first, last)]
        if max(ends) >= SLIGHT or not (min(ends) < RARE or message.is_marked(first, last)):
            return None
        near = self._values.roughly(text, self._texts if message.is_marked(first, last) else self._names)
        return Mention("text", first, last, text, matches=near) if near else None

    def _is_in_a_value(self, message: Message, first: int, last: int) -> bool:
        """As in "April Jones"."""
        around = [(first - 1, last), (first, last + 1)]
        return any(self._values.exactly(message.run(a, b)) for a, b in around if a >= 0 and b < len(message.tokens))

    def _known(
        self, message: Message, first: int, last: int, unheld: dict[str, Matches], quote: str = ""
    ) -> Mention | None:
        text = quote or message.run(first, last)
        plain = words(text)
        matches = self._values.exactly(text) | unheld.get(text, {})
        is_marked = bool(quote) or any(message.is_capitalised(at) for at in range(first, last + 1))
        is_as_stored = is_marked and any(text in each for each in matches.values())
        if not is_as_stored and (parts := self._vocabulary.whole.get(_stems(key_of(text).split("_")))):
            return Mention("word", first, last, text, parts=parts)
        if _is_a_number(text) or not plain:
            return None
        rarest = min(map(commonness, plain))
        matches = matches or (self._values.inflected(text) if is_marked or rarest < SMALL else {})
        if not matches or not (is_as_stored or quote or rarest < SMALL):
            return None
        is_weak = not is_marked and len(plain) == 1 and rarest >= COMMON
        if is_weak and stem(plain[0]) in self._vocabulary.pieces:
            return None
        for whole in self._joined:  # A surname alone names a person too.
            if any(
                each.properties[0] in whole.properties and self._owners[each] is self._owners[whole] for each in matches
            ):
                matches = {whole: [text]} | matches
        return Mention("value", first, last, text, matches=matches, is_weak=is_weak)

    def _unknown(self, first: int, last: int, text: str) -> Mention:
        near = {} if text in self._layer.missing else self._values.roughly(text, self._texts)
        return Mention("text", first, last, text, matches=near)

    def _numbers(self, message: Message) -> None:
        tokens = [token[0].lower() for token in message.tokens]
        for at, _ in message.free_runs(1):
            digits, scale = re.fullmatch(r"(.*?)((?<=\d)[km])?", tokens[at]).groups()  # type: ignore[union-attr]
            number = float(digits.replace(",", "")) if _is_a_number(digits) else COUNTS.get(digits)
            if number is None:
                continue
            following = tokens[at + 1] if at + 1 < len(tokens) else ""
            last = at + 1 if following in SCALES and len(following) > 1 else at  # A lone "m" may be metres.
            number *= SCALES.get(scale or tokens[last], 1)
            text = message.run(at, last)
            matches = self._values.exactly(text) if _is_a_number(text) else {}
            message.mentions.append(
                Mention("number", at, last, text, matches=matches, value=number, is_weak=digits == "one")
            )

    def _rest(self, message: Message) -> None:
        """Names that are misspelt, partial or unknown; pieces of the layer's words; pronouns."""
        for first, last in message.free_runs(4):
            text, plain = message.run(first, last), words(message.run(first, last))
            is_marked = message.is_marked(first, last) and min(map(commonness, plain), default=SMALL) < SMALL
            is_rare = len(plain) == 1 and commonness(plain[0]) < RARE and len(text) > 3
            if len(plain) == 1 and (parts := self._vocabulary.pieces.get(_stems(plain))):
                message.mentions.append(Mention("word", first, last, text, parts=parts, is_weak=True))
            elif len(plain) == 1 and not is_marked and (parts := self._akin(plain[0])):
                message.mentions.append(Mention("word", first, last, text, parts=parts))
            elif is_marked or (is_rare and (commonness(plain[0]) < UNHEARD or self._values.roughly(text, self._texts))):
                message.mentions.append(self._unknown(first, last, text))
            elif text.lower() in PRONOUNS:
                message.mentions.append(Mention("pronoun", first, last, text, is_weak=True))

    def _akin(self, word: str) -> list[Part]:
        """What it is a slip for, or the relation that it is a noun for, as "rental" is for "rented"."""
        whole = self._vocabulary.whole
        if len(word) > 5 and commonness(word) < RARE:
            near = process.extractOne(stem(word), whole.keys(), scorer=OSA.distance, score_cutoff=1)
            return whole[near[0]] if near else []
        roots = [stem(word)[:-cut] for cut in (2, 3) if len(stem(word)) - cut > 3]
        return [part for root in roots for part in self._vocabulary.pieces.get(root, []) if isinstance(part, Relation)]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A stemmer cannot be shared between threads."""
    return str(Stemmer.Stemmer("english").stemWord(word))


def _stems(plain: list[str]) -> str:
    return " ".join(map(stem, plain))


def _is_a_number(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,18}(,[0-9]{3})*(\.[0-9]+)?", text))
