"""Says why a film is offered, in facts that the graph holds about it."""

import re
from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.filters import genre_words
from movie_tools.names import words
from movie_tools.ranking.genres import RARITY
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.wish import Likes, Seed, Wish
from movie_tools.results import listing
from movie_tools.stories import telling_words

MOST_PARTS = 3
WELL_RATED = 7.0
TRUSTED = 0.2
"""Below this, a film has too few raters for what else they liked to be a reason."""
ROOT = 6
"""Words that agree in so many letters are taken for forms of one: journalism and journalist."""
WORDS_BEFORE, WORDS_AFTER = 3, 3
KIND = re.compile(r"\bis an? (?:\d{4} )?(?:American )?([^.,()]{3,70}? film)\b")


@dataclass(frozen=True)
class Lead:
    """What ties a film to what the viewers like."""

    ties: tuple[str, ...] = ()
    seed_id: str | None = None
    tags: tuple[str, ...] = ()


def lead_to(film: Traits, wish: Wish) -> Lead:
    mine, seed = _ties(film, wish.mine)
    if wish.theirs:
        theirs, their_seed = _ties(film, wish.theirs)
        for_me = [f"for you, {(mine or [_genres(film, wish.mine) or 'something different'])[0]}"] if wish.mine else []
        mine = [*for_me, f"for them, {(theirs or [_genres(film, wish.theirs) or 'something different'])[0]}"]
        seed = seed or their_seed
    return Lead(tuple(mine), seed.film.id if seed else None, tuple(film.tags))


def reason(row: Row, lead: Lead, wish: Wish) -> str:
    """`row` is one of films/offered."""
    asked = [_on_the_topic(row, lead, wish.topic) if wish.topic else "", _in_the_mood(lead, wish)]
    kind = _kind(row, wish) if wish.moods or len(lead.ties) < 2 else ""
    parts = [*lead.ties, *asked, kind] if wish.theirs else [*asked, *lead.ties[:1], kind, *lead.ties[1:]]
    return "; ".join([part for part in (*parts, _merit(row)) if part][:MOST_PARTS]) or "in the catalogue"


def _ties(film: Traits, likes: Likes) -> tuple[list[str], Seed | None]:
    """To the one seed that speaks most for the film."""
    if not likes.liked:
        return [], None
    seed = max(likes.liked, key=lambda seed: seed.pull**0.5 * _closeness(film, seed))
    title, ties = seed.film.title, []
    if film.series and film.series == seed.film.series:
        ties.append(f"in the same series as {title}")
    elif directors := _both(film.directors, seed.film.directors):
        ties.append(f"also by {listing(directors[:2])}, like {title}")
    elif actors := _both(film.actors, seed.film.actors):
        ties.append(f"also with {listing(actors[:2])}, like {title}")
    if film.id in seed.alike and seed.trust >= TRUSTED:
        ties.append(f"liked by people who liked {'that' if ties else title}")
    if tags := _both(film.tags, seed.film.tags):
        ties.append(f"tagged {_quoted(tags[:2])}, like {'it' if ties else title}")
    genres = sorted(_both(film.genres, seed.film.genres), key=lambda genre: -RARITY.get(genre, 0))
    if not ties and (genres := [genre for genre in genres if genre != "IMAX"]):
        ties.append(f"{listing(genres[:3])}, like {title}")
    return ties, seed if ties else None


def _closeness(film: Traits, seed: Seed) -> float:
    people = 3 * bool(_both(film.directors, seed.film.directors)) + bool(film.people & seed.film.people)
    genres = len(_both(film.genres, seed.film.genres)) / max(len({*film.genres, *seed.film.genres}), 1)
    return people + genres + (1 + 40 * seed.alike[film.id] if film.id in seed.alike and seed.trust >= TRUSTED else 0)


def _genres(film: Traits, likes: Likes) -> str:
    return listing(_both(likes.genres, film.genres))


def _on_the_topic(row: Row, lead: Lead, topic: str) -> str:
    roots = [term.removesuffix("s")[:ROOT] for term in telling_words(topic)]

    def found_in(text: str) -> int:
        return sum(any(word.startswith(root) for word in words(text)) for root in roots)

    if tags := [tag for tag in lead.tags if found_in(tag) == len(roots)]:
        return f"tagged {_quoted(tags[:1])}"
    told = (row["summary"] or "").split()
    hits = [at for at, word in enumerate(told) if found_in(word)]
    passages = [" ".join(told[max(at - WORDS_BEFORE, 0) : at + WORDS_AFTER + 1]).strip(".,;") for at in hits]
    # The first mention is often its own title, so of equals the last is taken.
    if passages and 2 * found_in(best := max(reversed(passages), key=found_in)) > len(roots):
        return f"its summary says “…{best}…”"
    return f"its {'summary' if told else 'title'} comes close to “{topic}”"


def _in_the_mood(lead: Lead, wish: Wish) -> str:
    wanted = {word for mood in wish.moods for word in mood.tags.split()}
    tags = [tag for tag in lead.tags if wanted & set(words(tag))]
    return f"tagged {_quoted(tags[:2])}" if tags else ""


def _kind(row: Row, wish: Wish) -> str:
    if called := KIND.search((row["summary"] or "")[:250]):
        return f"{'an' if called[1][0].lower() in 'aeiou' else 'a'} {called[1]}"
    film = row["film"]
    genres = sorted((genre for genre in film["genres"] if genre != "IMAX"), key=lambda g: g not in wish.mine.genres)
    by = f"by {listing(film['directors'][:2])}" if film["directors"] and not wish.mine.liked else ""
    return f"{listing([genre_words(genre) for genre in genres[:3]])} {by}".strip()


def _merit(row: Row) -> str:
    won, rating = row["oscars_won"], row["film"]["rating"]
    if "Best Picture" in won:
        return "won the Oscar for Best Picture"
    if rating and (rating >= WELL_RATED or not won):
        return f"{rating} on IMDb"
    return f"won the Oscar for {won[0]}" if won else ""


def _both(first: list[str], second: list[str]) -> list[str]:
    return [each for each in first if each in second]


def _quoted(texts: list[str]) -> str:
    return listing([f"“{text}”" for text in texts])
