"""The conditions of a request. To add one, write its file and its examples, and name it in `AnyCondition`."""

from typing import TYPE_CHECKING, Any, get_args

from pydantic import create_model

from movie_tools.conditions.age import Certified, ForAge
from movie_tools.conditions.avoid import Avoid
from movie_tools.conditions.award import Award
from movie_tools.conditions.character import Character
from movie_tools.conditions.colour import Colour
from movie_tools.conditions.condition import Condition
from movie_tools.conditions.credit import Credit
from movie_tools.conditions.fame import Fame
from movie_tools.conditions.genre import OfGenre
from movie_tools.conditions.length import Length
from movie_tools.conditions.origin import Origin
from movie_tools.conditions.rating import Rating
from movie_tools.conditions.series import Series
from movie_tools.conditions.shared import Shared
from movie_tools.conditions.shelf import OnList, Owned, Seen
from movie_tools.conditions.years import Years
from movie_tools.part import Phrase
from movie_tools.tool import Input

__all__ = [
    "KINDS", "LABELS", "AnyCondition", "Avoid", "Award", "Condition", "Credit", "Filters", "ForAge", "Length",
    "OfGenre", "OnList", "Origin", "Owned", "Rating", "Seen", "Series", "Shared", "Years", "conditions_of", "parse",
]  # fmt: skip

AnyCondition = (
    Fame | OfGenre | Series | Years | Colour | Origin | Credit | Character | Rating | Certified | Length | ForAge
    | Owned | OnList | Avoid | Award | Shared | Seen
)  # fmt: skip
KINDS: tuple[type[Condition], ...] = get_args(AnyCondition)
"""In the order in which a sentence names them."""
LABELS = tuple(dict.fromkeys(label for kind in KINDS for label in kind.labels))
_OF_EVERY_TOOL = [kind for kind in KINDS if kind is not Shared]  # Recommender has another use for `movie`.

if TYPE_CHECKING:

    class Filters(Input):
        """The arguments that Search, Recommender and PlotSearch share."""

else:
    Filters = create_model("Filters", __base__=tuple(kind.Inputs for kind in reversed(_OF_EVERY_TOOL)))


def conditions_of(args: Any) -> list[Condition]:
    """Those that a tool's arguments set."""
    return [condition for kind in KINDS if isinstance(args, kind.Inputs) for condition in kind.from_arguments(args)]


def parse(phrase: Phrase) -> list[Condition]:
    return [condition for kind in KINDS if phrase.label in kind.labels for condition in kind.parse(phrase)]
