"""Our genres, from the words that other sources have for kinds of film."""

import re
from collections.abc import Iterable

WORDS = {
    "Action": "action|martial arts|martial, arts|wuxia",
    "Adventure": "adventure",
    "Animation": "animation|animated|anime|stop.motion",
    "Children": "family film|children's|^family$",
    "Comedy": "comedy|rom-?com|farce|satire|slapstick",
    "Crime": "crime|gangsters?|heist|yakuza",
    "Documentary": "documentary|concert film",
    "Drama": "drama|melodrama|biopic",
    "Fantasy": "fantasy",
    "Film-Noir": "film.noir|^noir$",
    "Horror": "horror|slasher",
    "Musical": "musical",
    "Mystery": "mystery|whodunn?it",
    "Romance": "romance|romantic|rom-?com",
    "Sci-Fi": "science,? fiction|sci(-|, | )fi",
    "Thriller": "thrillers?",
    "War": "war film|^war$|world war",
    "Western": "western",
}
PATTERNS = {genre: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for genre, words in WORDS.items()}


def genres_among(kinds: Iterable[str]) -> list[str]:
    kinds = list(kinds)
    return [genre for genre, pattern in PATTERNS.items() if any(map(pattern.search, kinds))]
