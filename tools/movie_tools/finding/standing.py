"""A user's standing tastes, as far as they apply to one request."""

from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.filters import PEOPLE_FIELDS, Filters
from movie_tools.results import listing
from movie_tools.sources import AnyFilters

LATEST_RATINGS = 300
NAMED = 4


@dataclass(frozen=True)
class Standing:
    ratings: list[Row]
    """The latest first."""
    never_genres: list[str]
    never_people: list[str]
    preferred_genres: list[str]
    only_owned: bool

    def narrow(self, filters: AnyFilters) -> AnyFilters:
        return filters.model_copy(
            update={
                "not_genres": [*filters.not_genres, *self.never_genres],
                "not_people": [*filters.not_people, *self.never_people],
                "owned": filters.owned or self.only_owned,
            }
        )

    def note(self) -> str:
        done = []
        never = self.never_genres + self.never_people
        if len(never) > NAMED + 1:
            never = [*never[:NAMED], f"{len(never) - NAMED} others"]
        if never:
            done.append(f"left out {listing(never)}")
        if self.preferred_genres:
            done.append(f"favoured {listing(self.preferred_genres)}")
        if self.only_owned:
            done.append("kept to your library")
        return f"As you asked before, I {listing(done)}." if done else ""


async def read_standing(context: Context, request: Filters, has_a_direction: bool) -> Standing:
    """What the request itself asks for, or rules out, comes before a standing taste.

    Preferred genres count only for a request that has no direction of its own, such as a genre or a film to start from.
    """
    [viewer] = await context.run("films/viewer", viewer=context.user_id, limit=LATEST_RATINGS)
    named = {
        name for field in ("genres", "any_genres", "not_genres", *PEOPLE_FIELDS) for name in getattr(request, field)
    }
    return Standing(
        ratings=viewer["ratings"],
        never_genres=[genre for genre in viewer["never_genres"] if genre not in named],
        never_people=[person for person in viewer["never_people"] if person not in named],
        preferred_genres=[] if has_a_direction else [genre for genre in viewer["always_genres"] if genre not in named],
        only_owned=viewer["only_owned"] and context.holdings.has_library and not request.owned,
    )
