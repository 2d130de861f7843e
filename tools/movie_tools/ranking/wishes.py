"""What a ranking aims at. Nothing here rules a film out: conditions do that."""

from dataclasses import dataclass, field

from movie_cypher import Row

Pulls = dict[str, float]
"""Each with how much it pulls, up to 1, or pushes, down to -1."""


@dataclass
class Viewer:
    """One of those who will watch."""

    name: str = "you"
    """As a reason calls them."""
    films: Pulls = field(default_factory=dict)
    """The ids of the films that the request names."""
    genres: Pulls = field(default_factory=dict)
    ratings: list[Row] = field(default_factory=list)
    """From their shelf, as {id, stars, timestamp}, the latest first."""
    is_a_member: bool = False
    """Whether this is another user, whose films and genres no reason may name."""


@dataclass
class Wishes:
    viewers: list[Viewer]
    """The user first. With several, a film is as good as it is for the least pleased."""
    words: Pulls = field(default_factory=dict)
    """Phrases for a feel, a subject, a place or a movement."""
    texts: Pulls = field(default_factory=dict)
    """The user's whole messages, less what they deny."""
    people: Pulls = field(default_factory=dict)
    """Those named as examples of a taste."""
    kin: Pulls = field(default_factory=dict)
    """The ids of films that are like the series, games and books that were named."""
    hints: list[Row] = field(default_factory=list)
    """Conditions that are only preferred, or may be misremembered, as parts/meets.cypher tests them."""
    proposed: list[str] = field(default_factory=list)
    """The ids of films that a model proposes, its best first."""
    is_steered: bool = False
    """Whether the latest words came after the rest, as "anything lighter?" does, and so must change the list."""
    is_a_memory: bool = False
    """Whether `texts` tell the story of one film, which is to be found."""
    seed: str = ""
    """With nothing to go by, lists differ by this, and hold still for it."""
