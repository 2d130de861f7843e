"""Spellings of titles and names, reduced to keys that are equal when people mean the same thing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import wordfreq
from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

ARTICLES = ("the", "a", "an")
FOREIGN_ARTICLES = "La|Le|Les|L'|El|Los|Las|Il|Lo|Der|Die|Das|Det|Den|De|Un|Une|En"
ARTICLE_LAST = re.compile(rf"^(.+), (The|An?|{FOREIGN_ARTICLES})(: .+)?$", re.IGNORECASE)
PARTS = ("part", "episode", "vol", "volume", "chapter")
PARTICLES = ("de", "del", "di", "da", "van", "von", "le", "la", "du")
LONGEST_KEY = 120
RARE, UNUSUAL, SMALL_WORD = 3, 3.3, 6
"""Zipf frequencies. Small words are those that titles leave in lower case."""

_COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth",
    "i ii iii iv v vi vii viii ix x xi xii xiii",
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: number for series in _COUNTS for number, word in enumerate(series.split(), 1)}
NUMBERS |= {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}


def words(text: str) -> list[str]:
    """Lower-case ASCII words, without accents and punctuation."""
    return re.findall(r"[a-z0-9]+", re.sub(r"['`]", "", anyascii(text).lower().replace("&", " and ")))


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """ "Godfather: Part II, The" and "godfather 2" have the same key."""
    parts: list[str] = []
    for index, word in enumerate(spelt := _without_article(words(article_first(text)))):
        number = NUMBERS.get(word) if index or word != "i" else None
        if number is None:
            word = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", word)
        elif number < 10 and index and NUMBERS.get(spelt[index - 1], 0) >= 20:
            word = str(int(parts.pop()) + number)
        else:
            word = str(number)
        if word.isdigit() and parts and parts[-1] in PARTS:
            parts.pop()
        parts.append(word)
    return "".join(parts)[:LONGEST_KEY]


def article_first(title: str) -> str:
    if match := ARTICLE_LAST.match(title.strip()):
        name, article, subtitle = match.groups("")
        return f"{article}{'' if article.endswith(chr(39)) else ' '}{name}{subtitle}"
    return title.strip()


def split_title(listed: str) -> tuple[str, list[str]]:
    """ "Postman, The (Postino, Il)" is shown as "The Postman", and also known as "Il Postino"."""
    title, others = " ".join(listed.split()), []
    while (match := re.fullmatch(r"(.+) \(([^()]+)\)", title)) and not match[1].lower().endswith(" or"):
        title = match[1]
        others.append(article_first(re.sub(r"^a\.?k\.?a\.? ", "", match[2])))
    return article_first(title), others


def title_keys(
    title: str,
    others: list[str],
    translations: Sequence[str] = (),
    well_known: bool = False,
    nicknames: Sequence[str] = (),
) -> str:
    """What the name index holds for a film: its keys, a bar, and the weaker keys of shortenings and translations."""
    full = [spelling for name in (title, *others) for spelling in (key(name), "".join(_without_article(words(name))))]
    pieces = re.split(r"(?: or)?: | - ", title)
    short = [*pieces, " ".join(pieces[:2]), " ".join(pieces[:1] + pieces[-1:]), *nicknames]
    if series := re.match(r"(\S+ \S+) and (the .+)|(\S+) the (\S+)$", title):
        short += filter(None, series.groups()[:3])
    if parts := re.fullmatch(r"(.+?)(?::.*?| and) the (.+)", title, re.IGNORECASE):
        short.append(" ".join(parts.groups()))  # Harry Potter Prisoner of Azkaban.
    # A translation that reads as plain English is more likely the title of a film that we lack.
    short += [other for other in translations if any(commonness(word) < 3 for word in words(other))]
    if well_known:
        short += _initials(pieces[0])
    return _keys(full, [key(piece) for piece in short if not key(piece).isdigit() or piece == pieces[0]])


def _initials(title: str) -> list[str]:
    """As fans write them: "LOTR", "EEAAO". Few letters, or an English word, would mean too much else."""
    initials = "".join(word[0] for word in _without_article(words(title)))
    return [initials] if len(initials) > 3 and initials.isalpha() and commonness(initials) < UNUSUAL else []


def person_keys(
    name: str, well_known: bool, note: str = "", is_a_star: bool = False, nicknames: Sequence[str] = ()
) -> str:
    """The same for a person. Only the well known go by their surname, and only stars by an unusual first name. A note
    tells one from a namesake."""
    parts = [part for part in name.replace(",", " ").split() if part not in ("Jr.", "Sr.")] or [name]
    plain = [part for part in parts if not re.fullmatch(r"\w\.", part)]
    surname = parts[-2:] if len(parts) > 2 and parts[-2].lower() in PARTICLES else parts[-1:]
    short = [" ".join(parts), *nicknames]
    if len(plain) > 1:
        short.append(" ".join(plain))
    if well_known:
        short.append(" ".join(surname))
    if is_a_star and len(key(parts[0])) > 3 and commonness(key(parts[0])) < UNUSUAL:
        short.append(parts[0])
    return _keys([key(name), key(f"{name} {note}")], [key(form) for form in short])


def commonness(word: str) -> float:
    """A word's Zipf frequency in English: 7 for "the", 4 for "alien", and 0 for what is probably a typing error."""
    return _frequencies().get(word, 0.0)


def respelt(word: str) -> list[str]:
    """The common words that a rare one may be a slip for, the commonest first."""
    if commonness(word) >= RARE or len(word) < 4:
        return []
    near = process.extract(word, _frequencies().keys(), scorer=OSA.distance, score_cutoff=1, limit=None)
    return sorted((each for each, _, _ in near if commonness(each) >= RARE), key=commonness, reverse=True)


@cache
def _frequencies() -> dict[str, float]:
    # Read past wordfreq's own caches, which would hold three times the memory. A band is a hundredth of a Zipf.
    frequencies: dict[str, float] = {}
    for band, members in enumerate(wordfreq.read_cBpack(wordfreq.available_languages("large")["en"])[:700]):
        zipf = 9 - band / 100
        for word in members:
            # A copy, so that the strings of the list that we drop are freed together.
            frequencies.setdefault(word.replace("'", "").encode().decode(), zipf)
    return frequencies


def _without_article(parts: list[str]) -> list[str]:
    return parts[1:] if len(parts) > 1 and parts[0] in ARTICLES else parts


def _keys(full: list[str], short: list[str]) -> str:
    return " ".join(name[:LONGEST_KEY] for name in dict.fromkeys([*full, "|", *short]) if name)


def is_named(name: str, text: str) -> bool:
    """Whether the text has the name, as whole words."""
    return f" {' '.join(words(name))} " in f" {' '.join(words(text))} "
