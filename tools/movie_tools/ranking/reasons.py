"""Says why a film is offered, in facts that the graph holds about it."""

from movie_cypher import Row
from movie_tools.names import words
from movie_tools.ranking.genres import genres_in_words
from movie_tools.ranking.stories import telling_words
from movie_tools.ranking.summaries import kind_of, mentions, passage_on, premise_of
from movie_tools.ranking.ties import Ties, quoted
from movie_tools.ranking.wish import Wish
from movie_tools.results import listing

MOST_PARTS = 3
WELL_RATED = 7.0


def reason(row: Row, ties: Ties, wish: Wish) -> str:
    """`row` is one of films/offered."""
    blurb = _blurb(row, " ".join(ties.phrases))
    asked = [_on_the_topic(row, blurb, wish.topic or ""), _in_the_mood(row, wish)]
    if wish.theirs:
        parts = [*ties.phrases, *asked, blurb, _merit(row)]
    else:
        parts = [*asked, *ties.phrases[:1], blurb, *ties.phrases[1:], _merit(row)]
    return "; ".join([part for part in parts if part][:MOST_PARTS]) or "in the catalogue"


def _blurb(row: Row, said: str) -> str:
    """What the film is. It leaves out the genres and the people that have been `said`."""
    film, kind = row["film"], kind_of(row["summary"])
    if not kind:
        kind = genres_in_words([genre for genre in film["genres"] if genre not in said]).lower()
    a_film = f"{'an' if kind.lower().startswith(tuple('aeiou')) else 'a'} {kind} film" if kind else "a film"
    if premise := premise_of(row["summary"]):
        return f"{a_film} about {premise}"
    if directors := [name for name in film["directors"] if name not in said]:
        return f"{a_film} by {listing(directors[:2])}"
    if actors := [name for name in film["actors"] if name not in said]:
        return f"{a_film} with {listing(actors[:2])}"
    return a_film if kind else ""


def _on_the_topic(row: Row, blurb: str, topic: str) -> str:
    terms = telling_words(topic)
    if mentions(blurb, terms):
        return ""
    if tags := [tag for tag in row["tags"] if mentions(tag, terms)]:
        return f"tagged {quoted(tags)}"
    if passage := passage_on(terms, row["summary"]):
        return f"its summary says “…{passage}…”"
    return f"a looser match for “{topic}”"


def _in_the_mood(row: Row, wish: Wish) -> str:
    wanted = {word for mood in wish.moods for word in mood.tags.split()}
    tags = [tag for tag in row["tags"] if wanted & set(words(tag))]
    return f"tagged {quoted(tags)}" if tags else ""


def _merit(row: Row) -> str:
    won, rating = row["oscars_won"], row["film"]["rating"]
    if "Best Picture" in won:
        return "won the Oscar for Best Picture"
    if rating and rating >= WELL_RATED:
        return f"{rating} on IMDb"
    if won:
        return f"won the Oscar for {won[0]}"
    if "Best Picture" in row["nominations"]:
        return "nominated for Best Picture"
    return f"{rating} on IMDb" if rating else ""
