"""Moods, as the genres that suit them and those that spoil them."""

from dataclasses import dataclass

from movie_tools.conditions import Condition, condition
from movie_tools.names import words


@dataclass(frozen=True)
class Mood:
    words: str
    names: str
    suits: str
    spoils: str = ""

    def conditions(self, asked_genres: list[str]) -> list[Condition]:
        """A genre that was asked for spoils nothing: a light horror film is a horror comedy."""
        spoils = [genre for genre in self.spoils.split() if genre not in asked_genres]
        return [condition("genre", self.suits.split()), condition("genre", spoils, wanted=False)]


MOODS = (
    Mood(
        "something light",
        "light lighter lighthearted easy fun cheerful happy happier uplifting feelgood feel cosy cozy gentle relaxing",
        "Comedy Musical Children",
        "Horror War Crime Thriller Film-Noir",
    ),
    Mood("something funny", "funny funnier silly hilarious laugh", "Comedy", "Horror War Drama"),
    Mood("something dark", "dark darker gritty grittier bleak", "Crime Film-Noir Horror", "Comedy Children Musical"),
    Mood("something scary", "scary scarier creepy spooky frightening", "Horror", "Comedy Children"),
    Mood("something tense", "tense gripping suspenseful intense", "Thriller", "Comedy Children"),
    Mood("something exciting", "exciting thrilling fast epic", "Action Adventure"),
    Mood("something sad", "sad sadder moving emotional cry tearjerker", "Drama", "Comedy Action Thriller Horror"),
    Mood("something serious", "serious heavier thoughtful deep deeper", "Drama Documentary", "Comedy Children Action"),
    Mood("something romantic", "romantic", "Romance", "Horror"),
)
OPPOSITES = {"not", "no", "nothing", "less"}


def find_mood(text: str) -> Mood | None:
    """None for a mood that we don't know, and for the opposite of one, which we would get wrong."""
    given = set(words(text))
    if given & OPPOSITES:
        return None
    return next((mood for mood in MOODS if given & set(mood.names.split())), None)
