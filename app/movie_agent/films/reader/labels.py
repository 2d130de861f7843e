"""The reader's labels and intents, in groups. examples/README.md says what each one means."""

from pathlib import Path

MODEL = Path(__file__).with_name("model")

VERDICTS = ("loved", "liked", "disliked", "hated")
HAS_SEEN = (*VERDICTS, "rated", "seen")
TAKING_BACK = ("forget", "unlisted", "unmarked")
WRITES_ON_A_FILM = (*HAS_SEEN, "wanted", "unwanted", *TAKING_BACK)
SELECTING_BY_A_FILM = ("like", "cast_of", "director_of", "sequel_of", "after", "before", "year_of")
ON_A_FILM = ("movie", *SELECTING_BY_A_FILM, "unlike", "skip", "their_like", "mention", *WRITES_ON_A_FILM)
ON_A_PERSON = ("actor", "director", "actor_director", "writer", "composer", "person", "not_person", "like_person")
CONDITIONS = (
    *ON_A_PERSON, "character", "series", "genre", "not_genre", "their_genre", "year", "not_year", "score", "sort",
    "count", "length", "age", "language", "not_language", "country", "award", "fame", "mood", "not_mood", "topic",
    "plot", "unseen", "owned", "list", "maybe_genre", "maybe_year", "colour", "not_colour", "not_owned", "seen_only",
    "member",
)  # fmt: skip
RULES = ("never", "always", "allow")
DENIED = (
    "not_genre", "not_mood", "not_person", "not_year", "not_language", "not_colour", "unlike", "disliked", "hated",
    "unwanted", "never", "drop", "retracted",
)  # fmt: skip

COSTLY = ("age", "length", "not_genre", "not_mood", "not_person", "not_year", "not_language", "not_colour")
"""To miss one of these is worse than to see one too many."""

FOLLOW_UPS = ("films.change", "films.narrow")
LISTS = ("films.suggest", "films.find", "films.recall", "films.whether", *FOLLOW_UPS)
CHAT = ("note", "greeting", "thanks")
INTENT_FAMILIES = [list(LISTS), list(CHAT), ["awards", "awards.whether"], ["compare", "compare.whether"]]
LABEL_FAMILIES = [
    ["loved", "liked"],
    ["disliked", "hated"],
    ["actor", "director", "person"],
    ["topic", "plot", "mood"],
    ["genre", "their_genre"],
    ["not_genre", "not_mood"],
    ["language", "country"],
]
