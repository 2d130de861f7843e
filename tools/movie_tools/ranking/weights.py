"""How much each signal counts. benchmarks/fit_ranking.py prints the first two tables."""

LIKE_A_FILM = {
    "co-ratings": 0.57,
    "co-ratings within its genres": 0.6,
    "meaning": 6.0,
    "genres": 2.0,
    "other audience": -0.26,
    "director": 1.0,
    "cast": 1.0,
    "era": 0.72,
    "tags": 0.66,
    "style": 0.98,
    "both from abroad": 1.2,
    "both acclaimed": 0.3,
    "far more famous": -0.7,
    "known": 2.5,
    "liked": 0.0,
    "quality": 0.8,
    "sequel": -0.4,
}
BY_RATINGS = {
    "co-ratings": 2.5,
    "co-ratings within its genres": 1.33,
    "meaning": 6.0,
    "genres": 1.83,
    "other audience": 0.0,
    "director": 0.73,
    "cast": 0.97,
    "era": 2.62,
    "tags": 0.5,
    "style": 0.5,
    "both from abroad": 4.62,
    "both acclaimed": 0.0,
    "far more famous": -0.02,
    "known": 0.33,
    "liked": 0.19,
    "quality": 0.5,
    "sequel": -0.18,
}

# No data set says what suits a mood or a topic. These were set by reading lists, on the same scale.
WITH_NO_SEEDS = {"known": 2.0, "liked": 1.0, "quality": 1.2, "sequel": -1.0}
BESIDE_A_WISH = {"known": 3.0, "liked": 0.2, "quality": 1.2, "sequel": -1.0}
"""With a mood, a topic or a second viewer, which say more about what is wanted than popularity does."""
MAINLY, PREFERRED = 4.0, 6.0
MOOD = {"meaning": 11.0, "wording": 0.5, "called so": 1.3, "called otherwise": -3.0, "genres": 1.0}
TOPIC = {"relevance": 7.0, "has the words": 1.0, "called so": 0.5}
RATINGS_BESIDE_A_WISH = 0.4
"""What is left of the weight of a user's ratings when they ask for a mood or a topic."""
MOOD_BESIDE_A_FILM = 0.5
"""Like Se7en but lighter should still be like Se7en. The mood's genres are conditions in any case."""
FOR_BOTH = 10.0
LUCK = 2.5
"""So that new users are not all offered the same films."""
