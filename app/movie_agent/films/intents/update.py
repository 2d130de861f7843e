"""How a follow-up changes the open request: a condition lasts until it is replaced or dropped."""

from movie_agent.films.binders import dates, kinds, numbers
from movie_agent.reading.binding import Values, merged
from movie_tools.names import is_named

ALTERNATIVES = (
    {"genres", "any_genres"},
    {"year_from", "year_to"},
    {"not_year_from", "not_year_to"},
    {"min_minutes", "max_minutes"},
    {"language", "not_language", "country"},
    {"award", "award_category"},
    {"actors", "any_people"},
    {"directors", "any_people"},
    {"movie", "same", "series"},
    {"sort", "limit"},
)
"""A new value for one of a set replaces them all."""
ADDED_UP = ("not_genres", "not_people", "their_genres", "their_movies")
OPPOSITES = {"not_genres": ("genres", "any_genres"), "not_people": ("actors", "directors", "any_people")}


def updated(old: Values, new: Values, keeps_all: bool) -> Values:
    """With `keeps_all`, as in "only the funny ones", the new conditions are added to the old."""
    replaced = set() if keeps_all else {name for names in ALTERNATIVES if names & new.keys() for name in names}
    if "limit" in new and "sort" not in new:
        replaced.discard("sort")
    kept = {name: value for name, value in old.items() if name not in replaced or name in ADDED_UP}
    if not keeps_all or type(kept.get("movie")) is not type(new.get("movie")):
        kept = {name: value for name, value in kept.items() if name not in new or name in ADDED_UP}
    for negative, positives in OPPOSITES.items():
        for positive in positives:
            kept[positive] = [each for each in kept.get(positive, []) if each not in new.get(negative, [])]
            kept[negative] = [each for each in kept.get(negative, []) if each not in new.get(positive, [])]
    whole = merged([kept, new])
    if "mood" in new and old.get("mood", "").startswith("not "):  # What was ruled out stays so.
        whole["mood"] = f"{old['mood']}, {new['mood']}"[-100:]
    if "description" in old:  # Clues add up.
        whole["description"] = " ".join([old["description"], new.get("description", ""), whole.pop("topic", "")])
        whole["description"] = " ".join(whole["description"].split())[:2000]
    return {name: value for name, value in whole.items() if value != []}


def without(old: Values, words: str) -> Values | None:
    """The request less the condition that these words name. None if they name none of its conditions."""
    genres = kinds.genres_in(words)

    def is_meant(value: object) -> bool:
        return isinstance(value, str) and (value in genres or is_named(words, value) or is_named(value, words))

    rest = {}
    for name, value in old.items():
        if isinstance(value, list) and name != "without":
            value = [each for each in value if not is_meant(each)]
        if value != [] and not is_meant(value):
            rest[name] = value
    if rest == old:
        fields = [field for names in kinds.named("conditions", words) for field in names.split()]
        as_a_value = numbers.length(words) if numbers.has(r"hours?|min\w*", words) else dates.years(words)
        fields += [field for names in ALTERNATIVES if names & as_a_value.keys() for field in names]
        rest = {name: value for name, value in old.items() if name not in fields}
    if "movie" not in rest:
        rest.pop("same", None)
    return rest if rest != old else None
