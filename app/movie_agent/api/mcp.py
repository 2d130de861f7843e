"""The tools over MCP, on the official SDK."""

import json
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from starlette.requests import Request

from movie_agent.agent import Agent
from movie_agent.api.dependencies import checked_user_id, user_of
from movie_agent.api.errors import as_failure
from movie_agent.core.engine import DEFAULT_USER
from movie_tools import Tool
from movie_tools.results import Answer

ANSWER_SCHEMA = Answer.model_json_schema()


def mcp_server(agent: Agent, user_id: str = DEFAULT_USER) -> Server[Any]:
    """Over HTTP the request says who is asking; on stdio, `user_id` does."""
    listed = types.ListToolsResult(tools=[_described(tool) for tool in agent.tools.values()])

    async def list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return listed

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in agent.tools:
            raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {', '.join(agent.tools)}.")
        try:
            asking = _user(context.request) if context.request else user_id
            arguments = _decoded(params.arguments or {}, agent.tools[params.name])
            result = await agent.run_tool(params.name, arguments, asking)
        except Exception as error:
            return types.CallToolResult(content=[types.TextContent(text=as_failure(error).message)], is_error=True)
        answer = Answer(**dict(result))
        text = types.TextContent(text=answer.model_dump_json(exclude_none=True))
        return types.CallToolResult(
            content=[text], structured_content=answer.model_dump(mode="json", exclude_none=True)
        )

    return Server("movie-agent", version=version("movie-agent"), on_list_tools=list_tools, on_call_tool=call_tool)


async def serve_stdio(agent: Agent, user_id: str) -> None:
    server = mcp_server(agent, user_id)
    async with stdio_server() as (reader, writer):
        await server.run(reader, writer, server.create_initialization_options())


def _user(request: Request) -> str:
    return user_of(request, checked_user_id(request.query_params.get("user_id") or None))


def _decoded(arguments: dict[str, Any], tool: Tool) -> dict[str, Any]:
    """Some clients send a list or an object as a string of JSON. A text argument stays text, whatever it looks like."""
    decoded = dict(arguments)
    for name, value in arguments.items():
        if isinstance(value, str) and tool.fields.get(name, {}).get("type") in ("array", "object"):
            with suppress(ValueError, RecursionError):
                decoded[name] = json.loads(value)
    return decoded


def _described(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=not tool.writes,
        destructive_hint=tool.writes,
        idempotent_hint=not tool.writes,  # A second Undo undoes more.
        open_world_hint=False,
    )
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_json_schema,
        output_schema=ANSWER_SCHEMA,
        annotations=hints,
    )
