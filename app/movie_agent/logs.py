"""Logs: one JSON object a line, or plain sentences on a terminal. They never hold messages, keys or query strings."""

import json
import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "traceback": record.exc_info and self.formatException(record.exc_info),
            **getattr(record, "fields", {}),
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None})


def start_logging() -> None:
    handler = logging.StreamHandler()
    if sys.stderr.isatty():
        handler.addFilter(lambda record: not hasattr(record, "fields"))  # A line for each request would bury the rest.
    else:
        handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, format="%(message)s", handlers=[handler], force=True)
    logging.getLogger("movie_agent").setLevel(logging.INFO)
