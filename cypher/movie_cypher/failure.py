"""The one exception that reaches a user or an operator."""


class Failure(Exception):
    """Something that a person must act on. The message is one sentence or two: the cause, then the remedy."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
