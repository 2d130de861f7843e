"""A model server that replies from a script, in Ollama's protocol and OpenAI's.

Under /v1 it refuses what OpenAI's API or Mistral's validator would refuse.
"""

import json
import re
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise


def action(tool, **args):
    return f"Thought: let me look.\nAction:\n```\n{json.dumps({'action': tool, 'action_input': args})}\n```"


def labels(intent, **words):
    """A reply of the second reader."""
    return json.dumps({"ask": intent} | words)


def arguments(tool, **args):
    """Its reply for a tool that the trained reader does not know."""
    return json.dumps({"ask": tool, "with": args})


def decision(tool, **args):
    return json.dumps([{tool: args}])


@dataclass
class Refusal:
    status: int
    error: str = "no"
    headers: dict = field(default_factory=dict)


@dataclass
class Held:
    """A reply that waits to be released, and notices if its client leaves."""

    text: str = ""
    reached: threading.Event = field(default_factory=threading.Event)
    release: threading.Event = field(default_factory=threading.Event)
    abandoned: threading.Event = field(default_factory=threading.Event)


class Unfinished(str):
    """A reply whose stream ends without `done`."""


def openai_error(message, param=None):
    return 400, {"error": {"message": message, "type": "invalid_request_error", "param": param}}


def reasoning_model(body):
    """OpenAI's reasoning models, which name one fault at a time."""
    if "max_tokens" in body:
        instead = "Use 'max_completion_tokens' instead."
        return openai_error(
            f"Unsupported parameter: 'max_tokens' is not supported with this model. {instead}", "max_tokens"
        )
    if body.get("temperature", 1) != 1:
        return openai_error("Unsupported value: 'temperature' does not support 0 with this model.", "temperature")
    if body.get("stop"):
        return openai_error("Unsupported parameter: 'stop' is not supported with this model.", "stop")
    return None


def mistral_api(body):
    known = {"model", "messages", "stream", "max_tokens", "temperature", "stop", "response_format", "tools"}
    extra = [
        {"type": "extra_forbidden", "loc": ["body", name], "msg": "Extra inputs are not permitted"}
        for name in body.keys() - known
    ]
    return (422, {"object": "error", "message": {"detail": extra}}) if extra else None


def broken_rule(body):
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
    if schema and (schema.get("type") != "object" or "anyOf" in schema):
        return openai_error("Invalid schema for response_format: the root must be an object.", "response_format")
    for tool in body.get("tools", []):
        for name, argument in tool["function"]["parameters"]["properties"].items():
            if argument.get("type") == "array" and "items" not in argument:
                return openai_error(f"Invalid schema for function: in {name}, array schema missing items.", "tools")
    messages = body["messages"]
    calls = [call["id"] for message in messages for call in message.get("tool_calls", [])]
    if calls != [message["tool_call_id"] for message in messages if message["role"] == "tool"]:
        return openai_error("Not the same number of function calls and responses")
    if len(set(calls)) < len(calls) or not all(re.fullmatch("[a-zA-Z0-9]{9}", id) for id in calls):
        return openai_error("Tool call id must be unique, and a-z, A-Z, 0-9, with a length of 9.")
    if ("tool", "user") in pairwise(message["role"] for message in messages):
        return openai_error("Unexpected role 'user' after role 'tool'")
    for message in messages:
        if message["role"] == "assistant" and bool(message.get("content")) == bool(message.get("tool_calls")):
            return openai_error("Assistant message must have either content or tool_calls, but not both.")
    return None


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.models, self.replies, self.requests = ["scripted:latest"], [], []
        self.stricter = lambda body: None
        self.download = Held("the library cannot be reached")
        self.download.release.set()

    def says(self, *replies):
        self.replies += replies


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send(self, status, text, headers=()):
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        if self.server.models is None:
            return self.send(503, "starting")
        names = [{"name": name, "model": name, "id": name} for name in self.server.models]
        return self.send(200, json.dumps({"models": names, "data": names}))

    def pull(self, name):
        """Stops at 40% until `download` is released. Its text, if it has one, is then the error."""
        download = self.server.download
        self.send(200, json.dumps({"status": "pulling", "total": 1000, "completed": 400}) + "\n")
        if not self.released(download):
            return
        if not download.text:
            self.server.models.append(name)
        self.wfile.write(json.dumps({"error": download.text} if download.text else {"status": "success"}).encode())

    def released(self, held):
        held.reached.set()
        while not held.release.wait(0.02):
            if select.select([self.connection], [], [], 0)[0]:
                held.abandoned.set()
                return False
        return True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/pull":
            return self.pull(body["model"])
        if self.path.startswith("/v1/") and (refusal := broken_rule(body) or self.server.stricter(body)):
            return self.send(refusal[0], json.dumps(refusal[1]))
        if (
            self.path == "/api/chat"
            and self.server.download.reached.is_set()
            and body["model"] not in self.server.models
        ):
            return self.send(404, json.dumps({"error": "model not found"}))
        if body.get("options", {}).get("num_predict", body.get("max_tokens")) == 1:
            reply = "."  # A warm-up.
        else:
            self.server.requests.append(body)
            reply = self.server.replies.pop(0) if self.server.replies else Refusal(500, "the script has run out")
        if isinstance(reply, Held):
            if not self.released(reply):
                return None
            reply = reply.text
        if isinstance(reply, Refusal):
            return self.send(reply.status, json.dumps({"error": reply.error}), reply.headers)
        message = {"role": "assistant", "content": ""} | (reply if isinstance(reply, dict) else {"content": reply})
        if self.path == "/v1/chat/completions":
            chunk = {"id": "1", "choices": [{"index": 0, "delta": message, "finish_reason": "stop"}]}
            return self.send(
                200, f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n", {"Content-Type": "text/event-stream"}
            )
        end = {
            "message": {"role": "assistant", "content": ""},
            "done": True,
            "done_reason": "stop",
            "eval_count": 7,
            "prompt_eval_count": 9,
        }
        lines = [{"message": message, "done": False}, *[end] * (not isinstance(reply, Unfinished))]
        return self.send(200, "".join(f"{json.dumps(line)}\n" for line in lines))
