"""The reader's labels and intents, in groups. examples/README.md says what each one means."""

import math
from collections.abc import Iterable
from pathlib import Path

from movie_agent.reading.features import Mark
from movie_tools.linking.lookup import Name

HEAD = Path(__file__).with_name("head.onnx")

VERDICTS = ("loved", "liked", "disliked", "hated")
HAS_SEEN = (*VERDICTS, "rated", "seen")
WRITES_ON_A_FILM = (*HAS_SEEN, "wanted", "unwanted", "forget", "unlisted", "unmarked")
SELECTING_BY_A_FILM = ("like", "cast_of", "director_of", "sequel_of", "after", "before", "year_of")
ON_A_FILM = ("movie", *SELECTING_BY_A_FILM, "unlike", "skip", "their_like", "mention", *WRITES_ON_A_FILM)
ON_A_PERSON = ("actor", "director", "actor_director", "writer", "composer", "person", "not_person", "like_person")
CONDITIONS = (
    *ON_A_PERSON, "character", "series", "genre", "not_genre", "their_genre", "year", "not_year", "score", "sort",
    "count", "length", "age", "language", "not_language", "country", "award", "fame", "mood", "not_mood", "topic",
    "plot", "unseen", "owned", "list", "maybe_genre", "maybe_year", "colour", "not_colour", "not_owned", "seen_only",
    "member",
)  # fmt: skip
OF_ONE_INTENT = ("caution", "role", "group", "measure", "day")

FOLLOW_UPS = ("films.change", "films.narrow")
LISTS = ("films.find", "films.suggest", "films.recall", "films.whether", *FOLLOW_UPS)
CHAT = ("note", "greeting", "thanks")
INTENT_FAMILIES = [list(LISTS), list(CHAT), ["awards", "awards.whether"], ["compare", "compare.whether"]]
LABEL_FAMILIES = [
    ["loved", "liked"],
    ["disliked", "hated"],
    ["actor", "director", "person"],
    ["topic", "plot", "mood"],
    ["not_genre", "not_mood"],
    ["language", "country"],
]


def mark(names: Iterable[Name]) -> Mark:
    """The reader's four kinds of name: a title, part of one, a person's name, and a surname."""
    weights = [0.0] * 4
    for name in names:
        kind = 2 * (name.kind == "person") + name.shortened
        weights[kind] = max(weights[kind], 1 + math.log1p(name.fame) / 4)
    return weights
