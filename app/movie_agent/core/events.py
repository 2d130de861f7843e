"""What a turn emits. JSON, SSE, LangServe, OpenAI and the terminal are all readers of these."""

from typing import Any, ClassVar

from pydantic import BaseModel, Field

from movie_tools.context import QueryRun
from movie_tools.results import Answer, Result


class Action(BaseModel):
    tool: str
    args: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.tool}({', '.join(f'{name}={value!r}' for name, value in self.args.items())})"


class Step(Action):
    seconds: float


class Usage(BaseModel):
    model_calls: int
    output_tokens: int
    model_seconds: float
    seconds: float


class Started(BaseModel):
    event: ClassVar[str] = "start"
    thread_id: str
    strategy: str


class PlanStep(BaseModel):
    question: str
    status: str = Field("waiting", description="`waiting`, `running`, or the status that it ended with.")


class Planned(BaseModel):
    """The plan as it stands. It is sent again whenever a step starts or ends."""

    event: ClassVar[str] = "plan"
    steps: list[PlanStep]


class Acting(Action):
    event: ClassVar[str] = "action"
    id: int


class Observation(Step):
    event: ClassVar[str] = "observation"
    id: int
    result: Result
    queries: list[QueryRun]


class Token(BaseModel):
    """A piece of the answer. None is sent before the whole answer has been checked."""

    event: ClassVar[str] = "token"
    text: str


class Reply(Answer):
    event: ClassVar[str] = "done"
    thread_id: str
    steps: list[Step]
    usage: Usage


Event = Started | Planned | Acting | Observation | Token | Reply
