"""What a turn emits. JSON, SSE, LangServe, OpenAI and the terminal are all readers of these."""

from typing import Any, ClassVar

from pydantic import BaseModel, Field

from movie_agent.model.prompt import Call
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

    @classmethod
    def of(cls, calls: list[Call], seconds: float) -> "Usage":
        return cls(
            model_calls=sum(not call.cached for call in calls),
            output_tokens=sum(call.output_tokens for call in calls),
            model_seconds=round(sum(call.seconds for call in calls), 4),
            seconds=round(seconds, 4),
        )


class Condition(BaseModel):
    """One part of the open request."""

    text: str
    message: str = Field(description="Send it as the next message to drop the condition.")
    arguments: list[str]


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
    request: list[Condition] | None = Field(None, description="The conditions of the thread's open request.")
    next_steps: list[str] = Field([], description="Messages that can be offered as buttons.")


Event = Started | Planned | Acting | Observation | Token | Reply
