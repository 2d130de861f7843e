"""A model server that replies from a script, in Ollama's protocol and OpenAI's."""

import json
import select
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def action(tool, **args):
    return f"Thought: let me look.\nAction:\n```\n{json.dumps({'action': tool, 'action_input': args})}\n```"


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


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reset(self):
        self.models, self.replies, self.requests = ["scripted:latest"], [], []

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
        names = [{"name": name, "model": name, "id": name} for name in self.server.models]
        self.send(200, json.dumps({"models": names, "data": names}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if body.get("options", {}).get("num_predict", body.get("max_tokens")) == 1:
            reply = "."  # A warm-up.
        else:
            self.server.requests.append(body)
            reply = self.server.replies.pop(0) if self.server.replies else Refusal(500, "the script has run out")
        if isinstance(reply, Held):
            reply.reached.set()
            while not reply.release.wait(0.02):
                if select.select([self.connection], [], [], 0)[0]:
                    return reply.abandoned.set()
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
