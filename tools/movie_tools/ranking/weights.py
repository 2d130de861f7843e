"""How much each signal counts. benchmarks/fit_ranking.py prints the first two tables."""

LIKE_A_FILM = {
    "co-ratings": 0.5,
    "co-ratings within its genres": 1.5,
    "meaning": 8.0,
    "genres": 2.0,
    "other audience": -0.5,
    "director": 0.7,
    "cast": 0.7,
    "era": 1.5,
    "origin": 1.0,
    "far more famous": 0.0,
    "fame": 2.5,
    "liked": 0.0,
    "quality": 0.7,
}
BY_RATINGS = LIKE_A_FILM | {"co-ratings": 4.0}

# No data set says what suits a mood or a topic. These were set by reading lists, on the same scale.
WITH_NO_SEEDS = {"fame": 1.0, "liked": 1.5, "quality": 1.2}
MAINLY, PREFERRED = 4.0, 6.0
MOOD_MEANING, MOOD_WORDS, MOOD_GENRES = 11.0, 1.5, 1.0
TOPIC = 7.0
RATINGS_BESIDE_A_WISH = 0.4
"""What is left of the weight of a user's ratings when they ask for a mood or a topic."""
FOR_BOTH = 2.5
LUCK = 1.0
"""So that new users are not all offered the same films."""
