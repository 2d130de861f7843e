"""What chat front ends write around the user's words, known by their default templates."""

import json
import re

TITLE_MODEL = "movie-agent:title"
"""A front end whose title prompt was changed asks this model, which never runs a turn."""
LONGEST_TITLE, TOPIC = 50, "Questions"

WEBUI_HEADING = "### Task:"
WEBUI_TOOL_CHOICE = "Available Tools:"
WEBUI_EMOJI = "Your task is to reflect the speaker's likely facial expression"
WEBUI_MERGE = "You have been provided with a set of responses from various models"
LIBRECHAT_TITLE = ("Provide a concise, 5-word-or-less title", "Please generate a concise, 5-word-or-less title")
LIBRECHAT_STRUCTURED_TITLE = "Analyze this conversation and provide:"


def without_attachments(text: object) -> object:
    """Open WebUI puts instructions and an attached file's text before the question. Only the question is the user's."""
    if not isinstance(text, str):
        return text
    if _webui_section(text) == "context":
        text = text.rpartition("</context>")[2].strip()
        if text.startswith("<user_query>"):  # Older templates hold the question, and it may follow them as well.
            inside, _, after = text.removeprefix("<user_query>").partition("</user_query>")
            text = after.strip() or inside.strip()
    if text.startswith("<attached_files>"):
        text = text.partition("</attached_files>")[2].strip()
    return text


def housekeeping(messages: list[tuple[str, str]], model: str, webui_task: str | None) -> str | None:
    """The reply to a request for a title, tags or the like. It quotes the chat, which must not be acted on again."""
    (first_role, first), prompt = messages[0], messages[-1][1].lstrip()
    if prompt.startswith(WEBUI_EMOJI):
        return "🎬"
    if prompt.startswith(WEBUI_MERGE):
        return "I cannot merge answers. Choose another model for that."
    if first_role == "system" and first.startswith(WEBUI_TOOL_CHOICE) and prompt.startswith(("Query:", "History:")):
        return json.dumps({"tool_calls": []})
    if webui_task or _webui_section(prompt) == "chat_history":
        return json.dumps({"title": _title(prompt), "tags": [TOPIC], "follow_ups": [], "queries": [], "text": ""})
    if prompt.startswith(LIBRECHAT_STRUCTURED_TITLE):
        return json.dumps({"language": "English", "title": _title(prompt)})
    if model == TITLE_MODEL or prompt.startswith(LIBRECHAT_TITLE):
        return _title(prompt)
    return None


def _webui_section(text: str) -> str | None:
    """The first mark decides, since a file or a quoted chat may hold the others."""
    if not text.lstrip().startswith(WEBUI_HEADING):
        return None
    mark = re.search(r"<context>|<chat_history>|^USER:", text, re.MULTILINE)
    if not mark:
        return None
    return "context" if mark[0] == "<context>" else "chat_history"


def _title(prompt: str) -> str:
    asked = re.search(r"^(?:USER|User): *(\S.*)", prompt, re.MULTILINE)
    return asked[1][:LONGEST_TITLE].strip() if asked else TOPIC
