"""LangServe's protocol, for `RemoteRunnable` and the clients of LangChain's movie template."""

import uuid
from collections.abc import Callable, Iterator
from typing import Any

from fastapi import APIRouter, Request
from pydantic import AliasChoices, BaseModel, Field
from starlette.responses import Response, StreamingResponse

from movie_agent.agent import Agent
from movie_agent.api import sse
from movie_agent.api.dependencies import TheAgent, user_of
from movie_agent.api.errors import status_of
from movie_agent.api.history import Content, Text, paired
from movie_agent.core.events import Acting, Event, Observation, Reply, Started
from movie_agent.core.question import LONGEST_HISTORY, History, Id, Message, Question
from movie_agent.settings import StrategyName
from movie_cypher import Failure

NAME = "movie-agent"
LARGEST_BATCH = 16

router = APIRouter(prefix=f"/{NAME}", tags=["LangServe"])


class ChatMessage(BaseModel):
    type: str = Field(validation_alias=AliasChoices("type", "role"))
    content: Content


class Input(BaseModel):
    input: Message
    chat_history: list[tuple[Text, Text] | ChatMessage] = Field([], max_length=2 * LONGEST_HISTORY)

    @property
    def history(self) -> History:
        messages: list[tuple[str, Content]] = []
        for item in self.chat_history:
            if isinstance(item, ChatMessage):
                messages.append((item.type, item.content))
            else:  # LangChain also writes a message as a pair of its role and its text.
                messages += (
                    [item]
                    if item[0] in ("human", "user", "ai", "assistant", "system")
                    else [("human", item[0]), ("ai", item[1])]
                )
        return paired(messages)


class Output(BaseModel):
    output: str


class Configurable(BaseModel):
    user_id: Id | None = None
    strategy: StrategyName | None = None


class Config(BaseModel):
    configurable: Configurable = Configurable()

    def question(self, given: Input, request: Request) -> Question:
        user_id = user_of(request, self.configurable.user_id)
        return Question(message=given.input, user_id=user_id, strategy=self.configurable.strategy)


class Invocation(BaseModel):
    input: Input
    config: Config = Config()


class Batch(BaseModel):
    inputs: list[Input] = Field(max_length=LARGEST_BATCH)
    config: Config | list[Config] = Config()


def _metadata() -> dict[str, Any]:
    return {"run_id": str(uuid.uuid4()), "feedback_tokens": []}


@router.post("/invoke")
async def invoke(call: Invocation, request: Request, agent: TheAgent) -> dict[str, Any]:
    reply = await agent.ask(call.config.question(call.input, request), call.input.history)
    return {"output": {"output": reply.answer}, "metadata": _metadata()}


@router.post("/batch")
async def batch(calls: Batch, request: Request, agent: TheAgent) -> dict[str, Any]:
    """One after the other, so that a batch takes one place in the queue."""
    configs = calls.config if isinstance(calls.config, list) else [calls.config] * len(calls.inputs)
    if len(configs) != len(calls.inputs):
        raise Failure("bad_request", "Send one config, or one for each input.")
    done = [
        await invoke(Invocation(input=i, config=c), request, agent) for i, c in zip(calls.inputs, configs, strict=True)
    ]
    responses = [each["metadata"] for each in done]
    metadata = {"responses": responses, "run_ids": [response["run_id"] for response in responses]}
    return {"output": [each["output"] for each in done], "metadata": metadata}


Translation = Callable[[Event, str], Iterator[Any]]


async def _stream(
    call: Invocation, request: Request, agent: Agent, data: Translation, announce: bool = False
) -> Response:
    run_id = str(uuid.uuid4())

    def frames(event: Event) -> Iterator[sse.Frame]:
        if announce and isinstance(event, Started):
            yield sse.frame({"run_id": run_id}, "metadata")
        yield from (sse.frame(chunk, "data") for chunk in data(event, run_id))
        if isinstance(event, Reply):
            yield {"event": "end"}

    def failed(failure: Failure) -> sse.Frame:
        return sse.frame({"status_code": status_of(failure), "message": failure.message}, "error")

    return await sse.stream(agent.stream(call.config.question(call.input, request), call.input.history), frames, failed)


@router.post("/stream", response_class=StreamingResponse, responses=sse.DOCUMENTED)
async def stream(call: Invocation, request: Request, agent: TheAgent) -> Response:
    """One chunk with the whole output, as LangChain's own agents send it."""

    def data(event: Event, run_id: str) -> Iterator[Any]:
        if isinstance(event, Reply):
            yield {"output": event.answer}

    return await _stream(call, request, agent, data, announce=True)


@router.post("/stream_log", response_class=StreamingResponse, responses=sse.DOCUMENTED)
async def stream_log(call: Invocation, request: Request, agent: TheAgent) -> Response:
    def data(event: Event, run_id: str) -> Iterator[Any]:
        def patch(op: str, path: str, value: Any) -> dict[str, Any]:
            return {"ops": [{"op": op, "path": path, "value": value}]}

        match event:
            case Started():
                state: dict[str, Any] = {
                    "id": run_id,
                    "streamed_output": [],
                    "final_output": None,
                    "logs": {},
                    "name": NAME,
                    "type": "chain",
                }
                yield patch("replace", "", state)
            case Observation():
                entry = {"id": _step_id(run_id, event.id), "name": event.tool, "type": "chain", "inputs": event.args}
                yield patch(
                    "add", f"/logs/{event.tool}:{event.id}", entry | {"final_output": {"output": event.result.answer}}
                )
            case Reply():
                yield patch("add", "/streamed_output/-", {"output": event.answer})
                yield patch("replace", "/final_output", {"output": event.answer})

    return await _stream(call, request, agent, data)


@router.post("/stream_events", response_class=StreamingResponse, responses=sse.DOCUMENTED)
async def stream_events(call: Invocation, request: Request, agent: TheAgent) -> Response:
    def data(event: Event, run_id: str) -> Iterator[Any]:
        def run_event(what: str, **data: Any) -> dict[str, Any]:
            fields = {
                "event": what,
                "name": NAME,
                "run_id": run_id,
                "tags": [],
                "metadata": {},
                "data": data,
                "parent_ids": [],
            }
            if isinstance(event, Acting | Observation):
                fields |= {"name": event.tool, "run_id": _step_id(run_id, event.id), "parent_ids": [run_id]}
            return fields

        match event:
            case Started():
                yield run_event("on_chain_start", input={"input": call.input.input})
            case Acting():
                yield run_event("on_tool_start", input=event.args)
            case Observation():
                yield run_event("on_tool_end", input=event.args, output=event.result.answer)
            case Reply():
                yield run_event("on_chain_stream", chunk={"output": event.answer})
                yield run_event("on_chain_end", output={"output": event.answer})

    return await _stream(call, request, agent, data)


def _step_id(run_id: str, step: int) -> str:
    return str(uuid.uuid5(uuid.UUID(run_id), str(step)))


@router.get("/input_schema")
async def input_schema() -> dict[str, Any]:
    return Input.model_json_schema()


@router.get("/output_schema")
async def output_schema() -> dict[str, Any]:
    return Output.model_json_schema()


@router.get("/config_schema")
async def config_schema() -> dict[str, Any]:
    return Config.model_json_schema()
