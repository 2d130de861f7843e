"""Words that point at films of the conversation: "it", "the second one", "the 2005 version"."""

import re

from movie_tools.linking.lookup import Name, nearest_in_year
from movie_tools.names import NUMBERS, words

ONE = {"it", "its", "that", "this", "thats", "similar"}
ALL = {"those", "these", "them", "they", "all", "both", "either", "any", "none", "neither", "each", "every", "lot"}
ALL |= {"everything", "em", "rest", "others", "most", "theyre"}
REST = {"others", "rest"}
NEWER = {"newer", "newest", "latest", "recent", "new", "remake", "later", "modern", "reboot"}
OLDER = {"older", "oldest", "old", "earlier", "earliest", "original", "classic"}
PLACES = {
    word: place for place, word in enumerate(["first", "second", "third", "fourth", "fifth", "sixth", "seventh"], 1)
}
PLACES |= {"eighth": 8, "ninth": 9, "tenth": 10, "top": 1, "former": 1, "last": -1, "final": -1, "bottom": -1}
PLACES |= {"latter": -1}
NOUNS = {"one", "ones", "film", "films", "movie", "movies", "version", "pick", "picks", "suggestion", "suggestions"}
NOUNS |= {"option", "options", "choice", "flick", "title", "titles", "director", "rating"}
GLUE = {"the", "of", "and", "or", "number", "numbers", "no", "your", "from", "more", "other", "middle", "couple"}
GLUE |= {"few", "single", "whole", "list", "on", "in", "to", "very", "same", "my"}
HE, SHE = {"he", "him", "his", "hes", "guy", "man"}, {"she", "her", "hers", "shes", "actress", "woman"}
THEY = {"they", "them", "their", "those", "two", "both"}
PRONOUNS = HE | SHE | THEY | {"that", "this", "the", "of", "first", "same", "director", "actor", "person"}


def is_pointer(text: str) -> bool:
    known = ONE | ALL | NEWER | OLDER | PLACES.keys() | NOUNS | GLUE
    return all(word in known or _number(word) is not None for word in words(text))


def is_it(text: str) -> bool:
    """Whether it points at the film under discussion, and not at a place in a list."""
    said = set(words(text))
    return bool(said & ONE) and said <= ONE | {"one", "film", "movie"}


def is_a_place(text: str) -> bool:
    """ "The third one" and "number 3" are, and "the 1953 one" is not."""
    return any(word in PLACES or 1 < (_number(word) or 0) <= len(PLACES) for word in words(text))


def is_them(text: str) -> bool:
    return not ALL.isdisjoint(words(text))


def is_its_director(text: str) -> bool:
    return is_pronoun(text) and "director" in words(text)


def is_both(text: str) -> bool:
    said = set(words(text))
    return said - {"the", "of", "them", "those", "these"} == {"both"} or said in ({"the", "two"}, {"those", "two"})


def is_pronoun(text: str) -> bool:
    return set(words(text)) <= PRONOUNS


def is_personal(text: str) -> bool:
    return is_pronoun(text) and not (HE | SHE).isdisjoint(words(text))


def pointed_at(text: str, current: Name | None, offered: list[Name]) -> list[Name]:
    """The films that a pointer means, given the one under discussion and those last offered. Maybe none."""
    said = words(text)
    if years := [int(word) for word in said if re.fullmatch(r"(19|20)\d\d", word)]:
        return nearest_in_year(offered, years[0])[:1]
    by_year = sorted(offered, key=lambda name: name.year or 0)
    if NEWER.intersection(said):
        return by_year[-1:]
    if OLDER.intersection(said):
        return by_year[:1]
    if "middle" in said:
        return offered[len(offered) // 2 :][:1]
    places = [PLACES.get(word) or _number(word) for word in said if word in PLACES or re.fullmatch(r"\d+\D\D", word)]
    numbers = [_number(word) for word in said if word not in PLACES and not re.fullmatch(r"\d+\D\D", word)]
    counts = [number for number in numbers if number] + [2 for word in said if word in ("couple", "few")]
    if places in ([1], [-1]) and counts and counts[0] > 1:  # "The first two".
        return offered[: counts[0]] if places == [1] else offered[-counts[0] :]
    if places == [2, -1] and not {"and", "or"}.intersection(said):  # "The second last".
        return _at([-2], offered)
    if places:
        return _at(places, offered)
    if is_both(text):
        return offered if len(offered) == 2 else []
    if current and offered and (REST.intersection(said) or ("other" in said and len(offered) == 2)):
        return [name for name in offered if name.id != current.id]
    if ALL.intersection(said) or "ones" in said or (ONE.isdisjoint(said) and said[-1:] in (["films"], ["movies"])):
        return offered or _only(current)
    if counts and ONE.isdisjoint(said) and said != ["the", "one"]:  # "Number 3", "1 and 4".
        return _at(list(counts), offered)
    return _only(current)


def _at(places: list[int | None], offered: list[Name]) -> list[Name]:
    held = [place for place in places if place and abs(place) <= len(offered)]
    return [offered[place - 1 if place > 0 else place] for place in held] if held == places else []


def _only(name: Name | None) -> list[Name]:
    return [name] if name else []


def _number(word: str) -> int | None:
    digits = re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)?", word)
    return int(digits[1]) if digits else NUMBERS.get(word)
