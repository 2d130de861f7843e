"""Each protocol, through its real client."""

import json
import os
from pathlib import Path

import httpx
import openai
import pytest
from langchain_core.messages import AIMessage, HumanMessage
from langserve import RemoteRunnable
from mcp import Client, MCPError, StdioServerParameters

from scripted import Refusal, action
from support import command

pytestmark = pytest.mark.usefixtures("reader")

YEAR, ANSWER = "when was Jaws first released", "Jaws (1975) was released in 1975."


@pytest.fixture
def remote(http):
    return RemoteRunnable(f"{http.base_url}/movie-agent")


@pytest.fixture
def completions(http):
    return openai.OpenAI(base_url=f"{http.base_url}/v1", api_key="unused", max_retries=0).chat.completions


def spoken(*texts):
    return [{"role": ("user", "assistant")[number % 2], "content": text} for number, text in enumerate(texts)]


def test_langserve_invokes_batches_and_streams(remote, http):
    given = {"input": YEAR, "chat_history": []}
    assert [remote.invoke(given), *remote.batch([given] * 2), *remote.stream(given)] == [{"output": ANSWER}] * 4
    assert all(http.get(f"/movie-agent/{name}_schema").json()["properties"] for name in ("input", "output", "config"))


async def test_langserve_streams_its_log_and_events(remote):
    first, *rest = [patch async for patch in remote.astream_log({"input": YEAR})]
    assert sum(rest, first).state["final_output"] == {"output": ANSWER}
    events = [event["event"] async for event in remote.astream_events({"input": YEAR}, version="v2")]
    assert events == ["on_chain_start", "on_tool_start", "on_tool_end", "on_chain_stream", "on_chain_end"]


@pytest.mark.parametrize("history", [[(YEAR, "In 1975.")], [HumanMessage(YEAR), AIMessage("In 1975.")]])
def test_langserve_follows_up_from_pairs_or_messages(remote, history):
    assert "Roy Scheider" in remote.invoke({"input": "who acts in it", "chat_history": history})["output"]


def test_langserve_reports_an_error_in_a_stream(remote, model):
    model.says(Refusal(500, "out of memory"))
    with pytest.raises(httpx.HTTPStatusError, match="out of memory"):
        list(remote.stream({"input": "howdy"}, {"configurable": {"strategy": "react-json"}}))


def test_openai_streams_steps_as_reasoning(completions):
    *chunks, last = completions.create(
        model="movie-agent", messages=spoken(YEAR), stream=True, stream_options={"include_usage": True}, temperature=1
    )
    deltas = [chunk.choices[0].delta for chunk in chunks]
    assert "".join(delta.content or "" for delta in deltas) == ANSWER
    assert "Information" in deltas[1].reasoning_content
    assert (chunks[-1].choices[0].finish_reason, last.usage.total_tokens) == ("stop", 0)


def test_openai_history_continues_its_thread(completions, http, user):
    texts = ["any drama movies from 1950 on"]
    for follow_up in ("a few more", "a few more", None):
        texts += [
            completions.create(model="movie-agent", messages=spoken(*texts), user=user).choices[0].message.content,
            follow_up,
        ]
    assert "(21–" in texts[-2]
    assert [thread["turns"] for thread in http.get(f"/users/{user}/threads").json()] == [3]


def test_replayed_history_stores_no_rating(completions, user, rated):
    reply = completions.create(
        model="movie-agent", messages=spoken("Fargo was brilliant", "Noted.", "who acts in it"), user=user
    )
    assert "Frances McDormand" in reply.choices[0].message.content
    assert rated() == {}


PRAISE = "Fargo was brilliant"
CHAT = f"User: {PRAISE}\nAI: Saved."
WEBUI_TASK = (
    f"### Task:\nGenerate a title.\n<chat_history>\nUSER: {PRAISE}\nASSISTANT: <context></context>\n</chat_history>"
)
ATTACHED = "### Task:\nRespond to the user query using the provided context.\n<context>\n{}\n</context>\n"


@pytest.mark.parametrize(
    ("name", "messages", "said"),
    [
        ("movie-agent", spoken(WEBUI_TASK + " " * 3000), f'"title": "{PRAISE}"'),
        (
            "movie-agent",
            spoken(f"Your task is to reflect the speaker's likely facial expression. ```{PRAISE}```"),
            "🎬",
        ),
        ("movie-agent", [{"role": "system", "content": "Available Tools: []"}, *spoken(f"Query: {PRAISE}")], "[]"),
        ("movie-agent", spoken(f"Provide a concise, 5-word-or-less title for the conversation.\n\n{CHAT}"), PRAISE),
        ("movie-agent", spoken(f"Analyze this conversation and provide:\n\n{CHAT}"), f'"title": "{PRAISE}"'),
        ("movie-agent:title", spoken(f"Name this chat.\n{CHAT}"), PRAISE),
    ],
)
def test_a_front_ends_background_requests_run_nothing(completions, http, model, user, name, messages, said):
    assert said in completions.create(model=name, messages=messages, user=user).choices[0].message.content
    assert (model.requests, http.get(f"/users/{user}/threads").json()) == ([], [])


@pytest.mark.parametrize(
    "content",
    [
        ATTACHED.format(f"<chat_history>\nUSER: {PRAISE}</context>" * 2000) + YEAR,
        ATTACHED.format(PRAISE) + f"\n<user_query>\n{YEAR}\n</user_query>\n",
        ATTACHED.format(PRAISE) + f"\n<user_query>\n{YEAR}\n</user_query>\n\n{YEAR}",
        [
            {"type": "text", "text": '<attached_files>\n<file name="a"/>\n</attached_files>\n\n'},
            {"type": "text", "text": YEAR},
        ],
    ],
    ids=["long file", "tagged", "tagged and repeated", "parts"],
)
def test_a_question_beside_an_attached_file_is_a_turn_of_its_own_words(completions, http, model, user, content):
    model.says(action("Information", entity="Jaws", fact="year"), f"Final Answer: {ANSWER}")
    reply = completions.create(model="movie-agent:react-json", messages=spoken(content), user=user)
    assert reply.choices[0].message.content == ANSWER
    assert model.requests[0]["messages"][-1]["content"] == YEAR


def test_openai_errors_have_its_shape(completions, model):
    with pytest.raises(openai.UnprocessableEntityError, match="empty"):
        completions.create(model="movie-agent", messages=spoken(""))
    model.says(Refusal(500, "out of memory"))
    with pytest.raises(openai.APIError, match="out of memory"):
        list(completions.create(model="movie-agent:react-json", messages=spoken("howdy"), stream=True))


def desktop_entry(settings):
    """As a desktop client starts it: from the root folder, with only the printed variables."""
    entry = json.loads(command(settings, "mcp", "--config").stdout)["mcpServers"]["movies"]
    assert Path(entry["command"]).is_absolute()
    entry["env"]["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
    return StdioServerParameters(**entry, cwd="/")


@pytest.mark.parametrize("transport", ["http", "http, previous revision", "stdio"])
async def test_mcp_serves_the_tools(http, settings, transport):
    server = desktop_entry(settings) if transport == "stdio" else f"{http.base_url}/mcp"
    options = {"mode": "legacy"} if "previous" in transport else {}
    async with Client(server, **options) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert [tools[name].annotations.read_only_hint for name in ("Search", "Memory")] == [True, False]
        assert (await client.call_tool("Information", {"entity": "Jaws", "fact": "year"})).structured_content[
            "answer"
        ] == ANSWER
        assert (await client.call_tool("Memory", {"movie": "Jaws", "rating": 9})).is_error
        encoded = await client.call_tool("Search", {"genres": '["Comedy"]'})
        assert not encoded.is_error
        assert encoded.content == (await client.call_tool("Search", {"genres": ["Comedy"]})).content
        with pytest.raises(MCPError):
            await client.call_tool("Weather", {})
