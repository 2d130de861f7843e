"""Binds the values that are named by a word of kinds.toml: genres, languages, countries and awards."""

import re
import tomllib
from pathlib import Path

from rapidfuzz.distance import OSA

from movie_agent.films.binders.numbers import has
from movie_agent.reading.binding import Values
from movie_tools.names import commonness, respelt

TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
FILLER = r"movies?|films?|flicks?|ones?|stuff|an?|the|some|more|good|friendly|packed|film|neo|and|or|genre"


def named(table: str, text: str) -> list[str]:
    return [name for name, pattern in TABLES[table].items() if has(pattern, text)]


def genres_in(text: str) -> list[str]:
    found = [genre for names in named("genres", text) for genre in names.split()]
    for word in re.findall(r"[a-z]{4,}", text.lower()):
        if not found and commonness(word) < 3:
            slips = [name for name in TABLES["genres"] if _is_a_slip(word, name.lower())]
            found += slips[:1] or [name for meant in respelt(word) for name in named("genres", meant)][:1]
    return list(dict.fromkeys(found))


def is_only_genres(text: str) -> bool:
    """Whether nothing else is said: "war" is a genre, and "the cold war" a topic."""
    rest = re.sub(rf"(?i)\b(?:{'|'.join(TABLES['genres'].values())}|{FILLER})\b", "", text)
    return bool(genres_in(text)) and not re.search(r"\w", rest)


def _is_a_slip(word: str, name: str) -> bool:
    allowed = 2 if len(name) > 7 else 1
    return min(OSA.distance(word, form) for form in (name, f"{name}s", f"{name[:-1]}ies")) <= allowed


def origin(text: str) -> Values:
    """A language or a country. "French" is taken as the language."""
    if languages := named("languages", text):
        return {"not_language" if has("non|not", text) else "language": languages[0]}
    if countries := named("countries", text):
        return {"country": countries[0]}
    return {"not_language": "English"} if has(r"foreign|international|subtitle[sd]|world|subs", text) else {}


def not_in_language(text: str) -> Values:
    if languages := named("languages", text):
        return {"not_language": languages[0]}
    return {"language": "English"} if "not_language" in origin(text) else {}


def award(text: str) -> Values:
    """We hold only the Oscars."""
    if has(r"globes?|baftas?|cannes|palme|emmys?|sundance|razzies?|venice|berlin\w*|grammys?", text):
        return {}
    values = {"award": "nominated" if has(r"nom\w*|up for", text) else "won"}
    categories = named("awards", text)
    return values | {"award_category": categories[0]} if categories else values


def fame(text: str) -> Values:
    is_famous = has(r"famous|known|popular|mainstream|blockbusters?|big|hits?|iconic|everyone|everybody|obvious", text)
    is_denied = has(r"less|lesser|little|not|no|nothing|nobody|never|least|un\w+", text)
    return {"fame": "famous" if is_famous and not is_denied else "obscure"}


def list_name(text: str) -> str:
    name = re.sub(r"(?i)^(my|our|the) |\s+list$", "", text.strip(" \"'“”"))
    is_the_watchlist = re.fullmatch(r"(?i)wa\w*ch\W?(li\w+|later)?|list|queue|to\W(watch|see)", name)
    return "watchlist" if is_the_watchlist or not name.strip() else name
