"""Parts the `mood` argument of a tool into what is wanted and what is not. The reader labels that in a message."""

import re

from movie_tools.names import words
from movie_tools.parsing.phrases import Vocabulary

PARTICLES = Vocabulary("avoid", "particles")


def clauses_of(mood: str) -> list[tuple[str, bool]]:
    """ "Funny, not scary or sad" wants funny, and neither of the others."""
    clauses = []
    for part in re.split(r"[,;]", mood):
        said, wanted = list[str](), True
        for word in words(part):
            if not (particle := PARTICLES.found(word)):
                said.append(word)
                continue
            clauses.append((" ".join(said), wanted))
            said, wanted = [], {"denial": False, "contrast": True}.get(particle[0], wanted)
        clauses.append((" ".join(said), wanted))
    return [(text, wanted) for text, wanted in clauses if text]
