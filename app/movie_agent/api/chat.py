"""Our own protocol: turns, threads and tools."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from pydantic import BaseModel
from starlette.responses import Response, StreamingResponse

from movie_agent.api import sse
from movie_agent.api.dependencies import TheAgent, checked_user_id, user_of
from movie_agent.api.errors import body_of
from movie_agent.core.events import Reply
from movie_agent.core.question import Id, Question
from movie_agent.core.threads import Transcript
from movie_tools.results import Answer

router = APIRouter(tags=["chat"])


class ToolSchema(BaseModel):
    name: str
    description: str
    writes: bool
    input_schema: dict[str, Any]


@router.post("/chat", response_model_exclude_none=True)
async def chat(question: Question, request: Request, agent: TheAgent, user_id: Id | None = None) -> Reply:
    """One turn of a conversation."""
    question.user_id = user_of(request, question.user_id or user_id)
    return await agent.ask(question)


@router.post("/chat/stream", response_class=StreamingResponse, responses=sse.DOCUMENTED)
async def chat_stream(question: Question, request: Request, agent: TheAgent, user_id: Id | None = None) -> Response:
    """The same turn as events: `start`, `plan`, `action`, `observation`, `token`, and last `done` or `error`."""
    question.user_id = user_of(request, question.user_id or user_id)
    return await sse.stream(
        agent.stream(question),
        lambda event: [sse.frame(event.model_dump(mode="json", exclude_none=True), event.event)],
        lambda failure: sse.frame(body_of(failure, "/chat"), "error"),
    )


@router.get("/threads/{thread_id}", response_model_exclude_none=True)
async def read_thread(thread_id: Id, request: Request, agent: TheAgent, user_id: Id | None = None) -> Transcript:
    """A conversation, with every prompt, model reply, action and observation."""
    return await agent.threads.read(user_of(request, user_id), thread_id)


@router.delete("/threads/{thread_id}", status_code=204)
async def delete_thread(thread_id: Id, request: Request, agent: TheAgent, user_id: Id | None = None) -> None:
    await agent.threads.delete(user_of(request, user_id), thread_id)


@router.get("/tools")
async def list_tools(agent: TheAgent) -> list[ToolSchema]:
    return [
        ToolSchema(
            name=tool.name, description=tool.description, writes=tool.writes, input_schema=tool.input_json_schema
        )
        for tool in agent.tools.values()
    ]


@router.post("/tools/{name}", response_model_exclude_none=True)
async def run_tool(
    name: str,
    request: Request,
    agent: TheAgent,
    args: Annotated[dict[str, Any] | None, Body()] = None,
    user_id: Id | None = None,
) -> Answer:
    """Runs one tool without the model. The body is its arguments, and may hold `user_id`."""
    args = args or {}
    claimed = checked_user_id(args.pop("user_id", user_id))
    return await agent.run_tool(name, args, user_of(request, claimed))
