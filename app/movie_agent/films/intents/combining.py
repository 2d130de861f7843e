"""How the conditions of one message stand to each other: all must hold, any may, or they are only examples."""

from collections import Counter

from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.linking.titles import is_a_figure
from movie_agent.films.reader.labels import HAS_SEEN, ON_A_FILM
from movie_agent.films.slots import Slot
from movie_tools.conditions import Condition, Credit, ForAge, OfGenre, Origin
from movie_tools.conditions.age import ADULT, Certified
from movie_tools.conditions.award import with_awards_merged
from movie_tools.part import Part, distinct
from movie_tools.request.wishes import Likeness, Preference, softened

Found = list[tuple[Slot, Part]]
SURELY_DENIED, MOST = 0.8, 0.7
MOST_GENRES = 2
"""In prose, a longer run of genres lists what the writer likes, not what one film must be."""
BLURRED = {"Action", "Adventure", "Crime", "Drama", "Fantasy", "Film-Noir", "Mystery", "Thriller", "Western"}
"""Sources disagree on these, so the films that a message gives as examples say better what is meant by them."""


async def combined(found: Found, said: Utterance) -> list[Part]:
    found = await _without_seeming_denials(_without_the_vague(found), said)
    found = _with_alternatives_joined(_without_what_is_denied(found, said), said)
    parts = _as_prose(found, said) if said.is_long else [part for _, part in found]
    parts = with_awards_merged(parts)
    ages = [part for part in parts if isinstance(part, ForAge)]
    # A post also gives the age of its writer, or of their baby.
    watching = [age for age in ages if 0 < age.years < ADULT or not said.is_long]
    youngest = [min(watching, key=lambda age: age.years)] if watching else []
    parts = [*(part for part in parts if part not in ages), *youngest]
    if youngest:  # Beside an age, a certificate is the most that is allowed.
        parts = [part.and_milder if isinstance(part, Certified) else part for part in parts]
    return [part for part in distinct(parts) if not _is_also_firm(part, parts)]


def _is_also_firm(part: Part, parts: list[Part]) -> bool:
    return isinstance(part, Preference) and part.condition in parts


def _without_the_vague(found: Found) -> Found:
    """In "old ones, from before 1970" and "90 minutes, no longer", the figure says what the other words mean."""
    exact = {slot.label for slot, _ in found if slot.label in ("year", "length", "score") and is_a_figure(slot.text)}
    return [(slot, part) for slot, part in found if slot.label not in exact or is_a_figure(slot.text)]


async def _without_seeming_denials(found: Found, said: Utterance) -> Found:
    """Whoever asks for "horror for people who hate horror" wants it. A heading shows that, or the films named do."""
    kept = []
    for slot, part in found:
        wishes = [(other, wish) for other, wish in found if never_gives_way(part) and _is_denied_by(wish, part)]
        is_the_subject = said.has_a_heading and any(said.opens_with(other) for other, _ in wishes)
        is_asked_for_later = any(other.span.start > slot.span.start for other, _ in wishes)
        is_in_doubt = is_asked_for_later or slot.span.confidence < SURELY_DENIED
        has_a_language = isinstance(part, Origin) and part.is_a_denial and bool(wishes)  # Not all speak English.
        if not (is_the_subject or has_a_language or (is_in_doubt and await _fits_the_examples(part, said))):
            kept.append((slot, part))
    return kept


async def _fits_the_examples(denied: Part, said: Utterance) -> bool:
    if not isinstance(denied, OfGenre) or denied.wanted:
        return False
    ids = [film.id for film in said.films("like", "their_like", "loved", "liked", "seen", "skip")]
    genres = [row["film"]["genres"] or [] for row in await said.context.run("films/by_id", ids=ids)]
    fitting = sum(denied.any_of[0] in each for each in genres)
    return fitting > 1 and fitting > MOST * len(genres)


def never_gives_way(part: Part) -> bool:
    return isinstance(part, Condition) and not part.may_give_way


def _is_denied_by(wish: Part, denial: Part) -> bool:
    return not never_gives_way(wish) and (denial.contradicts(wish) or wish.contradicts(denial))


def _without_what_is_denied(found: Found, said: Utterance) -> Found:
    """A denial beats a wish for the same thing, and "it needn't be a thriller" makes that no condition."""
    denials = [part for _, part in found if never_gives_way(part)]
    waived = [slot.text for slot in said.of("drop")] if said.is_long else []
    return [
        (slot, softened(part) if any(map(part.is_called, waived)) else part)
        for slot, part in found
        if not any(_is_denied_by(part, denial) for denial in denials)
    ]


def _with_alternatives_joined(found: Found, said: Utterance) -> Found:
    """Conditions of a kind are alternatives if "or" stands among them, or if no film could meet them all."""
    joined: Found = []
    for slot, part in found:
        earlier = next((each for each in reversed(joined) if type(each[1]) is type(part) and each[0] is not slot), None)
        if earlier and isinstance(part, Condition) and isinstance(old := earlier[1], Condition):
            last = max(other.span.start for other, each in found if type(each) is type(part))
            has_or = any(earlier[0].span.start < word.span.start < last for word in said.of("or"))
            if (has_or or part.contradicts(old)) and (either := old.joined(part)):
                joined.remove(earlier)
                joined += [(slot, each) for each in either]
                continue
        joined.append((slot, part))
    return joined


def _as_prose(found: Found, said: Utterance) -> list[Part]:
    """Several people, or one who is named beside films and not in the heading, are examples of a taste.

    Of genres that are named here and there, only those that are named each time must hold.
    """
    credits = {part for _, part in found if isinstance(part, Credit) and part.wanted}
    genres = [(slot, part) for slot, part in found if isinstance(part, OfGenre) and part.wanted]
    runs = _runs(genres)
    firm = [genre for genre, times in Counter(genre for run in runs for genre in run).items() if times == len(runs)]
    if len(firm) > MOST_GENRES or (genres and not firm):
        firm = [OfGenre(any_of=tuple(dict.fromkeys(name for _, genre in genres for name in genre.any_of)))]
    beside_films = any(isinstance(part, Likeness) for _, part in found) or bool(said.films(*HAS_SEEN))
    blurred = [genre for genre in firm if beside_films and BLURRED.issuperset(genre.any_of)]
    opens_with_films = any(said.opens_with(slot) for slot in said.of(*ON_A_FILM))
    people = [(slot, part) for slot, part in found if slot.label == "person" and beside_films]
    asked_for = [part for slot, part in people if said.opens_with(slot) and not opens_with_films]
    examples = credits if len(credits) > 1 else [part for _, part in people if part not in asked_for]
    loose = [*(genre for _, genre in genres), *examples]
    stated = [Preference(condition=genre, is_required=True) if genre in blurred else genre for genre in firm]
    return [*stated, *(softened(part) if part in loose else part for _, part in found if part not in blurred)]


def _runs(genres: list[tuple[Slot, OfGenre]]) -> list[list[OfGenre]]:
    """Those that stand side by side, as in "sci-fi horror"."""
    runs: list[list[OfGenre]] = []
    end = -100
    for slot, genre in genres:
        if slot.span.start > end + 1:
            runs.append([])
        runs[-1] += [] if genre in runs[-1] else [genre]
        end = slot.span.end
    return runs
