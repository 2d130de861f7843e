"""Regular expressions for names that people give loosely. Python and Cypher read them alike, as a whole match."""

import re

OTHER_NAMES = {
    "chinese": ["chinese", "mandarin", "cantonese"],
    "farsi": ["persian"],
    "america": ["united states"],
    "us": ["united states"],
    "usa": ["united states"],
    "uk": ["united kingdom"],
    "britain": ["united kingdom"],
    "great britain": ["united kingdom"],
    "england": ["united kingdom"],
    "holland": ["netherlands"],
    "ussr": ["soviet union"],
}
OTHER_CATEGORIES = {
    "film": "picture",
    "movie": "picture",
    "directing": "director",
    "music": "score",
    "foreign film": "international",
    "foreign language film": "international",
    "documentary": "documentary feature",
    "editing": "film editing",
    "animation": "animated feature",
    "animated": "animated feature",
    "animated film": "animated feature",
}


def containing(*names: str) -> str:
    """Any text that holds one of these as whole words, in any letter case."""
    return rf"(?isu)(.*\W)?({'|'.join(map(re.escape, names))})(\W.*)?"


def place_or_language(name: str) -> str:
    """ "Korea" finds South Korea, and "Chinese" finds Mandarin."""
    return containing(*names_for(name))


def names_for(place_or_language: str) -> list[str]:
    plain = place_or_language.lower().replace(".", "").removeprefix("the ")
    return OTHER_NAMES.get(plain, [plain])


def category(name: str | None) -> str:
    """ "Screenplay" finds both the original and the adapted one, but "Actor" does not find Best Supporting Actor."""
    if name is None:
        return ".*"
    plain = name.lower().removeprefix("best ")
    return rf"(?iu)(best )?(original |adapted )?{re.escape(OTHER_CATEGORIES.get(plain, plain))}(\W.*)?"
