"""How far `up` has come in fetching the model, behind the API that this process serves."""

from dataclasses import dataclass

from movie_cypher import Failure


@dataclass
class Arrival:
    doing: str | None = None
    """Such as "Downloading granite3.3:2b: 40%". None when nothing is under way."""
    failure: Failure | None = None

    @property
    def state(self) -> str | None:
        """For people to read. None means that there is no news: ask the model server itself."""
        return f"failed: {self.failure}" if self.failure else self.doing

    def obstacle(self) -> Failure | None:
        """Why the model cannot be called, if the fetching explains it."""
        if self.doing:
            remedy = "Try again later, or use the strategy guided."
            return Failure("model_coming", f"The chat model is not here yet ({self.doing}). {remedy}")
        return Failure(self.failure.code, self.failure.message) if self.failure else None


arrival = Arrival()
