"""The tools over MCP, on the official SDK."""

from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from movie_agent.api.access import user_of
from movie_agent.api.errors import as_failure
from movie_agent.core.agent import DEFAULT_USER, Agent
from movie_tools import Tool
from movie_tools.results import Answer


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
        request = context.request
        asking = user_of(request, request.query_params.get("user_id", "")[:200]) if request else user_id
        try:
            result = await agent.run_tool(params.name, params.arguments or {}, asking)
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


def _described(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=not tool.writes, destructive_hint=tool.writes, idempotent_hint=True, open_world_hint=False
    )
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.input_json_schema,
        output_schema=Answer.model_json_schema(),
        annotations=hints,
    )
