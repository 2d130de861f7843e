"""Finds titles and names by how unlikely their words are to be ordinary speech. There are no word lists."""

import math
import re
from dataclasses import dataclass

from movie_agent.grounding.mention import Mention
from movie_agent.grounding.vocabulary import REQUEST
from movie_tools.context import Context
from movie_tools.lookup import Name, closest, edits_allowed, look_up, nearest_in_year
from movie_tools.names import ARTICLES, commonness, key, words

TOKEN = re.compile(r"(?<=\w)'s\b|[0-9A-Za-zÀ-ɏ³½]+(?:'(?!s\b)[A-Za-zÀ-ɏ]+)*|&")
LONGEST, LONGEST_MISSPELT, MOST_MISSPELT = 14, 6, 12
SURE, SURE_IF_ALONE, POSSIBLE = 4.0, 3.3, 1.4
RARE, UNUSUAL = 3.0, 1.5
# Inside a run of capitalised words, these do not end the name.
JOINER = re.compile(r":? (?:(?:of|the|at|to|on|for) )*|-")


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    rarity: float
    """0 for "the" and for words of the vocabulary, up to 3.6 for an unknown word."""
    capital: float
    """1 if it has a capital that tells something, a third at the start of a sentence."""
    plain: bool


async def find_names(text: str, values: list[Mention], context: Context) -> tuple[list[Mention], list[Mention]]:
    """The names that are surely meant, and the words that may be one."""
    tokens = _tokens(text, values)
    spans = {
        (first, last): text[tokens[first].start : tokens[last].end]
        for first in range(len(tokens))
        for last in range(first, min(first + LONGEST, len(tokens)))
        if text[tokens[first].start] != "'"
        # "Toy Story 3 stars" is no sequel.
        and not any(v.kind == "stars" and v.start < tokens[last].end < v.end for v in values)
    }
    found = await look_up(context, set(spans.values()))
    sure, possible = _choose(text, tokens, spans, found)
    unexplained = {i for i, t in enumerate(tokens) if t.rarity >= UNUSUAL and not _covered(t, sure)}
    if suspects := _maybe_misspelt(tokens, spans, unexplained, found):
        exact = {name.id or name.name for mention in sure for name in mention.names}
        for span, names in (await look_up(context, suspects, fuzzy=suspects)).items():
            # "in The Godfather" is two edits from a title that was found already.
            whole = [m for m in sure if m.text in span and not m.names[0].shortened]
            found[span] = [name for name in names if not whole or (name.id or name.name) not in exact]
        sure, possible = _choose(text, tokens, spans, found)
    if not sure and not values:
        sure = [
            mention for mention, score in sorted(possible, key=lambda entry: -entry[1])[:1] if score >= SURE_IF_ALONE
        ]
    weak = [mention for mention, _ in possible]
    for film in sure:  # A title straight after another is a subtitle, of a film that we lack.
        for first in weak:
            if film.kind == "film" and first.end + 1 == film.start and " " in first.text and first.names[0].fame >= 10:
                film.start, film.text, film.names = first.start, text[first.start : film.end], []
    sure = _with_unknown_names(text, tokens, sure)
    rare = [
        Mention(t.start, t.end, text[t.start : t.end], "film") for t in tokens if t.rarity >= RARE or t.capital == 1
    ]
    return sure, [mention for mention in weak + rare if not _covered(mention, sure)]


def _tokens(text: str, values: list[Mention]) -> list[Token]:
    matches = list(TOKEN.finditer(text))
    lettered = [match[0] for match in matches if match[0][0].isalpha()]
    shouting = len(lettered) > 2 and all(word[0].isupper() for word in lettered)
    tokens = []
    for match in matches:
        word, (start, end) = "".join(words(match[0])), match.span()
        plain = bool(REQUEST.fullmatch(word)) or any(v.overlaps(start, end) and v.kind != "topic" for v in values)
        rarity = 0 if plain else 1 if word.isdigit() else min(max(6.3 - commonness(word), 0), 3.6)
        opens = not text[:start].strip(" \"'“") or text[:start].rstrip()[-1] in ".!?\n"
        capital = match[0][0].isupper() and not shouting and not re.fullmatch(r"I(?:'\w+)?", match[0])
        tokens.append(Token(start, end, rarity, capital * (1 / 3 if opens else 1), plain))
    return tokens


def _covered(part: Token | Mention, mentions: list[Mention]) -> bool:
    return any(mention.overlaps(part.start, part.end) for mention in mentions)


def _score(text: str, span: list[Token], name: Name) -> float:
    start, end = span[0].start, span[-1].end
    typed = words(text[start:end])
    quoted = bool(start and text[start - 1] in '"“' and text[end : end + 1] in ('"', "”"))
    score = sum(token.rarity for token in span) + 0.5 * (len(span) - 1) - 1.5 * name.edits
    score += 4 if quoted else 3 * max(token.capital for token in span) * (span[-1].capital > 0 or span[-1].rarity > 0)
    if name.kind == "person":
        spelt = words(name.name)  # "De Niro" is two words of a name, and "old man" is not Oldman.
        whole = len(typed) > 1 and (not name.shortened or set(typed) <= set(spelt))
        stray_article = typed[0] in ARTICLES and typed[0] != spelt[0]
        return 0 if stray_article else score + (1.5 if whole else -1.2) + 0.4 * math.log1p(name.fame)
    respelt = not name.edits and not set(typed) <= {*words(name.name), "the"}
    dated = bool((year := re.match(r" ?\((\d{4})\)", text[end:])) and nearest_in_year([name], int(year[1])))
    punctuated = bool(re.search(r"\w[-/·.]\w", text[start:end]))
    return score + 0.45 * math.log1p(name.fame) - 1.2 * name.shortened - respelt + punctuated + 4 * dated


def _choose(
    text: str, tokens: list[Token], spans: dict[tuple[int, int], str], found: dict[str, list[Name]]
) -> tuple[list[Mention], list[tuple[Mention, float]]]:
    """The longest sure spans that do not overlap, and the possible titles with their scores."""
    scored = []
    for (first, last), span in spans.items():
        if rivals := [names for kind in ("film", "person") if (names := [n for n in found[span] if n.kind == kind])]:
            best = [closest(span, names) for names in rivals]
            score, names = max(((_score(text, tokens[first : last + 1], n[0]), n) for n in best), key=lambda e: e[0])
            mention = Mention(tokens[first].start, tokens[last].end, span, names[0].kind, names=names)
            scored.append((len(key(span)) - 2 * names[0].edits, score, mention))
    sure: list[Mention] = []
    for _, score, mention in sorted(scored, key=lambda entry: entry[:2], reverse=True):
        if score >= SURE and not _covered(mention, sure):
            sure.append(mention)
    return sure, [
        (mention, score) for _, score, mention in scored if POSSIBLE <= score < SURE and mention.kind == "film"
    ]


def _maybe_misspelt(
    tokens: list[Token], spans: dict[tuple[int, int], str], unexplained: set[int], found: dict[str, list[Name]]
) -> list[str]:
    """A fuzzy search costs milliseconds a span, so only the likeliest are tried."""
    suspects = {
        span: (tokens[first].rarity + tokens[last].rarity) / (1 + 0.2 * (last - first))
        for (first, last), span in spans.items()
        if last - first < LONGEST_MISSPELT
        and unexplained.intersection(range(first, last + 1))
        and tokens[first].rarity * tokens[last].rarity > 0
        and not found[span]
        and edits_allowed(span)
    }
    return sorted(suspects, key=suspects.__getitem__, reverse=True)[:MOST_MISSPELT]


def _with_unknown_names(text: str, tokens: list[Token], sure: list[Mention]) -> list[Mention]:
    """A name that we hold, inside a longer one that we lack, is a near-namesake: "Once" in "All at Once"."""
    runs: list[list[Token]] = []
    for token in tokens:
        film = next((m for m in sure if m.kind == "film" and m.overlaps(token.start, token.end)), None)
        sequel = text[token.start : token.end].isdigit() and not token.plain and bool(runs)
        if film or ((token.capital == 1 or token.rarity >= RARE or sequel) and not token.plain):
            gap = text[runs[-1][-1].end : token.start] if runs else "."
            alike = runs and (sequel or bool(token.capital) == bool(runs[-1][0].capital))
            if (film and film.start < token.start) or (
                alike and JOINER.fullmatch(gap) and (token.capital or gap == " ")
            ):
                runs[-1].append(token)
            elif not sequel or film:
                runs.append([token])
    for run in runs:
        start, end = run[0].start, run[-1].end
        inside = [mention for mention in sure if mention.overlaps(start, end)]
        strangers = [token for token in run if not _covered(token, inside)]
        # A lower-case stranger beside a known name is more likely a misspelt ordinary word.
        telling = [t for t in strangers if t.capital or not inside or text[t.start : t.end].isdigit()]
        has_person = any(mention.kind == "person" and " " in mention.text for mention in inside)
        is_gibberish = not (run[0].capital or inside or any(commonness(key(text[t.start : t.end])) for t in run))
        if len(run) > 1 and telling and not has_person and not is_gibberish:
            sure = [m for m in sure if m not in inside] + [Mention(start, end, text[start:end], "film")]
    return sure
