"""Whether a film suits a child, and what is in it. A caution that a note lacks is never answered as "no"."""

from movie_cypher import Row
from movie_tools import sources
from movie_tools.conditions.age import TEENAGER, YOUNGEST, aged
from movie_tools.conditions.avoid import cautions_against
from movie_tools.context import Context
from movie_tools.facts.question import lacking
from movie_tools.names import commonness, words
from movie_tools.results import MODEL_WRITTEN, THE_OWNER, Film, Result, listing, quoted, sentences

CERTIFICATES = {
    "G": "for all ages",
    "PG": "parental guidance suggested",
    "PG-13": "some of it may be unsuitable for children under 13",
    "R": "anyone under 17 needs an adult with them",
    "NC-17": "for adults only",
}
VAGUE = 5.3
"""Words as common as "too much" name nothing that a film may have."""
UNCHECKED = f"The note is {MODEL_WRITTEN} and unchecked, and may miss things."


def suitability(context: Context, film: Film, row: Row, age: int | None, asked: list[str]) -> Result:
    """`asked` holds what the user fears may be in it."""
    noted_age = row["note_age"]
    if noted_age is None and (not film.certificate or (asked and age is None)):
        unknown = lacking(
            context, "note on its content" if film.certificate else "age rating", film, sources.AGE_RATING
        )
        genres = f"It is listed under {listing(film.genres)}." if film.genres else ""
        unknown.result.answer = sentences(unknown.result.answer, _certificate(film), genres)
        raise unknown

    cautions = row["cautions"] or []
    found = [each for text in asked for each in cautions_against(text) if each in cautions]
    answer = sentences(
        _verdict(film, noted_age, age, bool(asked)) if age is not None else "Yes." if found else "",
        _certificate(film),
        _note(film, noted_age, cautions, asked) if noted_age is not None else "",
    )
    values = [film.certificate] if film.certificate else []
    return Result(answer=answer, values=values, notes=[] if noted_age is None else [_authors(row["note_by_owner"])])


def _authors(by_owner: list[str]) -> str:
    theirs = [name for name in ("age", "cautions") if name in by_owner]
    if len(theirs) == 2:
        return f"The note is from {THE_OWNER}."
    if theirs:
        return f"The note is {MODEL_WRITTEN} and unchecked, apart from the {theirs[0]}, which {THE_OWNER} gave."
    return UNCHECKED


def _verdict(film: Film, noted_age: int | None, age: int, has_a_fear: bool) -> str:
    """The stricter of the certificate and the note holds. To "is it too scary?", Yes would mean the opposite."""
    yes, no = ("It", "It is") if has_a_fear else ("Yes, it", "No,")
    if age < max(YOUNGEST.get(film.certificate or "", 0), noted_age or 0):
        return f"{no} not for {aged(age)}."
    if age < TEENAGER and "Horror" in (film.genres or []):
        return f"{no} not for {aged(age)}: it is a horror film, whatever its rating."
    return f"{yes} should suit {aged(age)}."


def _certificate(film: Film) -> str:
    return (
        f"{film} is rated {film.certificate} in the US: {CERTIFICATES[film.certificate]}." if film.certificate else ""
    )


def _note(film: Film, age: int, cautions: list[str], asked: list[str]) -> str:
    advice = f"from age {age}" if age else "for all ages"
    warns = f"warns of {listing(cautions)}" if cautions else "mentions no cautions"
    unrecorded = [text for text in asked if not cautions_against(text)]
    absent = [text for text in asked if text not in unrecorded and set(cautions).isdisjoint(cautions_against(text))]
    unrecorded = [text for text in unrecorded if any(commonness(word) < VAGUE for word in words(text))]
    kinds = list(dict.fromkeys(cautions_against(text)[0] for text in absent))
    return sentences(
        f"My note on {'it' if film.certificate else film} suggests it {advice}, and {warns}.",
        f"It mentions no {listing(kinds, 'or')}, which is no promise." if kinds and cautions else "",
        f"Notes don't record {quoted(unrecorded, 'or')}." if unrecorded else "",
    )
