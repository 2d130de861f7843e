"""What ties a film to the films and genres that the viewers like."""

from dataclasses import dataclass, field

from movie_tools.ranking.genres import genres_in_words
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.wish import Likes, Seed, Wish
from movie_tools.results import listing

TRUSTED = 0.2
"""Below this, a film has too few raters for what else they liked to be a reason."""


@dataclass(frozen=True)
class Ties:
    phrases: list[str] = field(default_factory=list)
    """The most telling first."""
    seed_id: str | None = None


def ties_of(film: Traits, wish: Wish) -> Ties:
    mine = _to_the_closest_seed(film, wish.mine)
    if not wish.theirs:
        return mine
    theirs = _to_the_closest_seed(film, wish.theirs)
    phrases = [f"for you, {_the_draw(film, wish.mine, mine)}"] if wish.mine else []
    phrases.append(f"for them, {_the_draw(film, wish.theirs, theirs)}")
    return Ties(phrases, mine.seed_id or theirs.seed_id)


def quoted(tags: list[str]) -> str:
    return listing([f"“{tag}”" for tag in tags[:2]])


def _the_draw(film: Traits, likes: Likes, ties: Ties) -> str:
    if ties.phrases:
        return ties.phrases[0]
    return genres_in_words(_shared(likes.genres, film.genres)) or "something different"


def _to_the_closest_seed(film: Traits, likes: Likes) -> Ties:
    if not likes.liked:
        return Ties()
    seed = max(likes.liked, key=lambda seed: seed.pull**0.5 * _closeness(film, seed))
    phrases = _phrases(film, seed)
    return Ties(phrases, seed.film.id) if phrases else Ties()


def _phrases(film: Traits, seed: Seed) -> list[str]:
    """Only the first names the seed."""
    title, phrases = seed.film.title, []
    if film.series and film.series == seed.film.series:
        phrases.append(f"in the same series as {title}")
    elif directors := _shared(film.directors, seed.film.directors):
        phrases.append(f"also by {listing(directors[:2])}, like {title}")
    elif actors := _shared(film.actors, seed.film.actors):
        phrases.append(f"also with {listing(actors[:2])}, like {title}")
    if tags := _shared(film.tags, seed.film.tags):
        phrases.append(f"both are tagged {quoted(tags)}" if phrases else f"tagged {quoted(tags)}, like {title}")
    if _co_rating(film, seed):
        phrases.append("liked by the same people" if phrases else f"liked by people who liked {title}")
    if not phrases and (genres := genres_in_words(_shared(film.genres, seed.film.genres))):
        phrases.append(f"{genres}, like {title}")
    return phrases


def _closeness(film: Traits, seed: Seed) -> float:
    closeness = len(_shared(film.genres, seed.film.genres)) / max(len({*film.genres, *seed.film.genres}), 1)
    if _shared(film.directors, seed.film.directors):
        closeness += 3
    if film.people & seed.film.people:
        closeness += 1
    if weight := _co_rating(film, seed):
        closeness += 1 + 40 * weight
    return closeness


def _co_rating(film: Traits, seed: Seed) -> float:
    return seed.alike.get(film.id, 0) if seed.trust >= TRUSTED else 0


def _shared(first: list[str], second: list[str]) -> list[str]:
    return [each for each in first if each in second]
