"""How much each signal counts. benchmarks/fit_ranking.py prints the tables; docs/recommendations.md explains them."""

Weights = dict[str, float]

# Someone who says little is best served by well-known films, and someone who says much by close ones.
EXAMPLES_IF_BRIEF: Weights = {
    "themes": 2,
    "circle": 3.3, "story": 1.8, "feel": 0.2, "terms": 0.6, "kin": 0.45, "names it as kin": 0.6, "kin of kin": 0.9,
    "co-ratings": 0.35, "genres": 0.75, "other audience": -0.3, "director": 0.5, "cast": 0.9, "era": 0.4,
    "both from abroad": 0.9, "same language": 0.1,
}  # fmt: skip
EXAMPLES_IF_DETAILED: Weights = {
    "themes": 2.7,
    "circle": 2.4, "story": 0.1, "feel": 0.1, "terms": 0.4, "kin": 0.15, "names it as kin": 0, "kin of kin": 1.5,
    "co-ratings": 0.15, "genres": 0.35, "other audience": -0.35, "director": 0.25, "cast": 0, "era": 0.15,
    "both from abroad": 0.25, "same language": 0.15,
}  # fmt: skip
MERITS_IF_BRIEF: Weights = {
    "known": 0.3, "fame": 2, "often named": 1.1, "quality": 0.3, "recent": 1, "sequel": -0.2,
}  # fmt: skip
MERITS_IF_DETAILED: Weights = {
    "known": 0, "fame": 0, "often named": 1.4, "quality": 0.5, "recent": 0.6, "sequel": -0.6,
}  # fmt: skip
WORDS: Weights = {
    "themes": 6, "note": 0.9, "story": 0.6, "feel": 0.15, "circle": 1.5, "terms": 0.9, "terms of its kin": 0.5,
    "summary": 0.2, "plot": 0.5, "kin of the closest": 0.5, "circle of the closest": 0.8,
    "for children": -0.4, "documentary": -0.4,
}  # fmt: skip
MEMORY: Weights = {
    "too new": -3.3, "too old": -0.7, "plot": 4.2, "summary": 1.6, "terms": 2.1, "story": 4.1, "note": 8.6, "genre": 1,
    "in living memory": 1.5, "fame, in a line": 2, "themes, in a line": 5,
}  # fmt: skip
RATINGS: Weights = {
    "circle": 1.5, "story": 0.5, "feel": 0.7, "terms": 0.45, "kin": 0, "names it as kin": 0.65, "kin of kin": 0.65,
    "co-ratings": 3, "genres": 0.55, "other audience": -0.1, "director": 0.95, "cast": 0.7, "era": 3.5,
    "both from abroad": 0.9,
}  # fmt: skip
MERITS_BY_RATINGS: Weights = {
    "known": 0.8, "fame": 1, "quality": 0.6, "sequel": -0.2,
}  # fmt: skip

# No data set measures these. They were set by reading lists, on the same scale.
MERITS_ALONE: Weights = {
    "known": 1, "fame": 1.3, "often named": 1.6, "quality": 0.9, "recent": 1.3, "sequel": -1,
}  # fmt: skip
DENIED: Weights = {
    "themes": 6, "note": 3, "feel": 3, "circle": 2, "terms": 2, "summary": 0.5, "circle of the closest": 1,
}  # fmt: skip
WORDS_BESIDE_EXAMPLES, FEELS_BESIDE_EXAMPLES, RATINGS_BESIDE_WORDS = 0.5, 0.4, 0.4
BORNE_OUT, OFF_THE_SUBJECT = 0.9, 1.0
"""Beside examples, being like them does not make up for having nothing to do with the words."""
FEELS_BESIDE_A_SUBJECT = 0.45
MAINLY, THEMES_OF_A_GENRE = 3.0, 1.5
EVERY_WORD, WITHOUT_A_THEME = 1.0, 9.0
"""The second is added for a short phrase of which every theme has only a part."""
FEEL, LESS_IF_DETAILED, DENIED_FEEL = 9.0, 7.2, 16.0
"""Enough to outweigh an example, as "like Se7en but lighter" needs."""
A_HINT, A_REMEMBERED_HINT = 2.2, 1.0
LEAST_PLEASED, ALL_VIEWERS = 6.0, 2.0
KIN_OF_A_SHOW = 4.0
WITH_AN_ADMIRED_STAR = 2.5
"""Whoever names a director knows the films, and wants others. Whoever names a star wants to see more of them."""
FEEL_IN_PROSE, FEEL_THAT_STEERS = 0.4, 5.5
LUCK = 1.2
"""So that new users are not all offered the same films."""
PROPOSED, OURS_FIRST = 0.7, 3
"""A model's proposals gain the first, and follow at the latest after so many of ours."""
SAME_SERIES, SAME_ADMIRED, SAME_DIRECTOR, SAME_GENRES = 2.5, 1.0, 0.25, 0.05
"""What a film loses for each such film above it."""
