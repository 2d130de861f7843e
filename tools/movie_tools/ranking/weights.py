"""How much each signal counts. A difference of 1 makes a film about three times as likely to be the one suggested."""

EXAMPLES = {
    "note": 4, "story": 2.5, "feel": 1, "terms": 1, "kin": 1.8, "names it as kin": 1, "kin of kin": 2.5,
    "co-ratings": 0.4, "co-ratings within its genres": 0.5, "genres": 1.5, "other audience": -0.3, "director": 0.6,
    "cast": 0.5, "era": 0.7, "same age": 0.5, "both from abroad": 0.5, "same language": 0.5, "far more famous": -0.3,
}  # fmt: skip
RATINGS = {
    "note": 2, "story": 2, "feel": 0.5, "terms": 0.5, "kin": 0.5, "names it as kin": 0.2, "kin of kin": 0.5,
    "co-ratings": 2.5, "co-ratings within its genres": 1.3, "genres": 1.5, "other audience": 0, "director": 0.7,
    "cast": 0.9, "era": 2.6, "same age": 0, "both from abroad": 3, "same language": 0, "far more famous": 0,
}  # fmt: skip
WORDS = {
    "note": 7, "story": 4, "feel": 1.5, "terms": 2.5, "summary": 1, "plot": 0.5, "kin of the closest": 1.5,
    "feel of the closest": 1.5, "genres of the closest": 1, "other audience": -0.3,
}  # fmt: skip
DENIED = {"note": 3, "feel": 3, "terms": 3, "summary": 1, "feel of the closest": 2}
MERITS = {"known": 1.5, "liked": 0, "often named": 2.2, "noted": 0.5, "quality": 1, "recent": 0.8, "sequel": -0.6}
MERITS_BY_RATINGS = {"known": 0.3, "liked": 0.2, "often named": 0.2, "noted": 0, "quality": 0.5, "sequel": -0.2}
MERITS_ALONE = {"known": 1.5, "liked": 1, "often named": 2, "noted": 0.5, "quality": 1.2, "recent": 0.5, "sequel": -1}
MEMORY = {"plot": 4, "summary": 1.5, "terms": 1, "story": 5, "note": 3, "fame": 2, "noted": 0}

# No data set measures these. They were set by reading lists, on the same scale.
MAINLY, PERSON = 4.0, 1.0
A_HINT, A_REMEMBERED_HINT = 2.0, 1.5
RATINGS_BESIDE_WORDS = 0.4
LEAST_PLEASED, ALL_VIEWERS = 9.0, 3.0
LUCK = 2.0
"""So that new users are not all offered the same films."""
PROPOSED, OURS_FIRST = 1.0, 3
"""A model's proposals gain the first, and follow at the latest after so many of ours."""
SEQUEL_OF_AN_EXAMPLE = 6.0
SAME_SERIES, SAME_DIRECTOR, SAME_GENRES = 2.5, 0.5, 0.15
"""What a film loses for each such film above it."""
