"""Says why a film is offered: its premise, and what it shares with the request."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from movie_cypher import Row
from movie_tools.ranking.likeness import Taste
from movie_tools.ranking.scores import Aim, pleased
from movie_tools.ranking.summaries import described
from movie_tools.ranking.terms import stem, telling_words, terms_of
from movie_tools.results import capitalised, listing

CLOSE = 0.25
"""How alike two films must be for one to be given as the reason for the other."""
MOST_TAGS = 2
ECHOES = ("a touch of", "something of", "the spirit of")


def closest_example(aim: Aim, tastes: list[Taste], id: str) -> str | None:
    """Of the films that these viewers like, the one that a film is most like, if it is like any."""
    table, tastes = aim.table, [taste for taste in tastes if not taste.viewer.is_a_member]
    # Three stars pull a little, but nobody wants to hear that a film is like one that they found so-so.
    so_so = {
        each["id"] for taste in tastes if taste.is_from_ratings for each in taste.viewer.ratings if each["stars"] <= 3
    }
    liked = [row for taste in tastes for row in taste.rows[taste.pulls > 0].tolist()]
    liked = [row for row in liked if table.ids[row] != id and table.ids[row] not in so_so]
    if not liked or id not in table.rows:
        return None
    rows, film = np.array(liked), table.rows_of([id])
    kin, directors = table.kin.columns_of(film[0]), table.traits["directors"][:, 0]
    closeness = (
        table.notes.of(rows) @ table.notes.of(film)[0]
        + 0.5 * table.stories.of(rows) @ table.stories.of(film)[0]
        + 0.2 * table.genres[rows] @ table.genres[film[0]]
        + 0.2 * (directors[rows] == directors[film]) * bool(directors[film[0]])
        + 0.4 * np.array([row in kin or film[0] in table.kin.columns_of(row) for row in liked])
    )
    return table.ids[rows[closeness.argmax()]] if closeness.max() >= CLOSE else None


class Reasons:
    """Those of one page, on which a way of putting it is not used again while there is another."""

    def __init__(self, aim: Aim) -> None:
        self._aim, self._used = aim, Counter[str]()
        self._named = [taste for taste in aim.tastes if not taste.viewer.is_a_member]
        self._pleased = pleased(aim) if len(self._named) < len(aim.tastes) else {}

    def of(self, row: Row) -> str:
        """`row` is one of films/offered."""
        premise = (row["pitch"] or described(row["film"], row["summary"])).rstrip(".")
        tie = self._for_each_viewer(row) if len(self._named) > 1 else self._freshest(row)
        tie = "; ".join(filter(None, [tie, self._whom_it_suits(row["film"]["id"])]))
        return capitalised(re.sub(r"([?!…])\.$", r"\1", f"{premise} — {tie}." if tie else f"{premise}."))

    def _whom_it_suits(self, id: str) -> str:
        if not self._pleased or (row := self._aim.table.rows.get(id)) is None:
            return ""
        suited = [name for name, films in self._pleased.items() if films[row]]
        rest = [name for name in self._pleased if name not in suited]
        if not rest:
            return f"should suit {listing(suited)}"
        return f"more for {listing(suited)} than for {listing(rest)}" if suited else f"a gamble for {listing(rest)}"

    def _freshest(self, row: Row) -> str:
        if self._aim.wishes.is_a_memory:
            return ""
        ties = list(self._ties(row))
        form, tie = min(ties, key=lambda each: self._used[each[0]], default=("", ""))
        self._used[form] += 1
        return tie

    def _ties(self, row: Row) -> Iterator[tuple[str, str]]:
        """Each with the name of its form, the most telling first."""
        feel, about = self._asked(row["feel"]), self._asked(row["about"])
        about = [tag for tag in about if not set(terms_of(tag)) & set(terms_of(row["pitch"] or ""))]
        feels = _distinct(feel + row["feel"])
        if about:
            said = f"{about[0]}, as you asked"
            yield "asked about", next((f"{said}, and {each}" for each in feels if each not in about[0].lower()), said)
        if feel:
            yield f"asked for {feel[0]}", listing(feels[:MOST_TAGS])
        if row["because"] and (self._aim.feel or self._aim.denied_feel):
            # Who wants something lighter is not told that it is just as dark.
            yield from _beside(row | {"feel": feel}, row["because"])
        elif row["because"]:
            yield from _beside(row, row["because"])
        if feels:
            yield f"feels {feels[0]}", listing(feels[:MOST_TAGS])

    def _asked(self, tags: list[str]) -> list[str]:
        """Those that the request has, in whole or for the most part."""
        wanted, vocabulary = self._aim.wanted, self._aim.table.vocabulary

        def share(tag: str) -> float:
            columns = [vocabulary.get(stem(word)) for word in telling_words(tag)]
            return (
                sum(at is not None and wanted.terms[at] > 0 for at in columns) / max(len(columns), 1) if wanted else 0
            )

        return [tag for tag in tags if share(tag) > 0.5]

    def _for_each_viewer(self, row: Row) -> str:
        table, draws = self._aim.table, []
        for taste in self._named:
            name, example = taste.viewer.name, closest_example(self._aim, [taste], row["film"]["id"])
            genres = [genre.lower() for genre in row["film"]["genres"] or [] if taste.viewer.genres.get(genre, 0) > 0]
            if genres:
                draws.append(f"{listing(genres[:MOST_TAGS])} for {name}")
            elif example:
                form = min(ECHOES, key=lambda each: self._used[each])
                self._used[form] += 1
                draws.append(f"{form} {table.titles[table.rows[example]]} for {name}")
        feel = min(row["feel"], key=lambda each: self._used[each], default="")
        self._used[feel] += 1
        return ": ".join(filter(None, [feel, ", ".join(draws)]))


def _distinct(feels: list[str]) -> list[str]:
    """Nobody calls a film fun and funny."""
    return [feel for at, feel in enumerate(feels) if not any(feel[:3] == earlier[:3] for earlier in feels[:at])]


def _beside(row: Row, example: Row) -> Iterator[tuple[str, str]]:
    title = example["title"]
    feel, about = ([tag for tag in row[field] if tag in example[field]] for field in ("feel", "about"))
    if set(row["film"]["directors"] or []) & set(example["directors"]):
        yield "director", f"from the director of {title}"
    if feel:
        yield "feel", f"{listing(feel[:MOST_TAGS])}, like {title}"
    if about:
        yield "about", f"{listing(about[:MOST_TAGS])} again, as in {title}"
    if feel:
        yield "as much", f"as {feel[0]} as {title}"
    if example["is_kin"]:
        yield "kin", f"a natural next step after {title}"
    if row["feel"]:
        yield "cousin", f"{'an' if row['feel'][0][0] in 'aeiou' else 'a'} {row['feel'][0]} cousin of {title}"
    if example["is_co_rated"]:
        yield "co-rated", f"liked by people who liked {title}"
    if not row["feel"]:
        yield "vein", f"in the vein of {title}"
