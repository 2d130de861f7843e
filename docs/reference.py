"""Prints reference.md from the code. `make docs` runs it, and a test fails when the page is stale."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from movie_agent import Settings, create_app
from movie_agent.cli.commands import app
from movie_tools import Tool, load_tools
from movie_tools.conditions import Filters

FILTERS = list(Filters.model_fields)
ON_THEIR_OWN_PAGES = ("/movie-agent/", "/v1/")


def table(title: str, header: str, rows: Iterable[tuple[str, ...]]) -> None:
    print(f"\n## {title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def code(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


def commands(group: Any, above: str = "") -> Iterator[tuple[str, ...]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            takes = [p.opts[0] if p.opts[0][0] == "-" else p.opts[0].upper() for p in command.params]
            yield f"`{above}{name}`", code(takes), command.help


def arguments(tool: Tool) -> str:
    if issubclass(tool.args_schema, Filters):
        return f"the filters, and {code(name for name in tool.fields if name not in FILTERS)}"
    return code(tool.fields)


print("# Reference\n\nGenerated from the code by `make docs`.")
table("Commands", "command | takes | does", commands(typer.main.get_command(app)))
table(
    "Settings",
    "variable, in the environment or `.env` | default | meaning",
    [
        (
            f"`{name.upper()}`",
            "your system's usual folder"
            if isinstance(field.default, Path)
            else code([str(field.default).lower()] * isinstance(field.default, str | int | float)),
            field.description or "",
        )
        for name, field in Settings.model_fields.items()
    ],
)
table("Tools", "tool | arguments | does", [(t.name, arguments(t), t.description) for t in load_tools().values()])
print(f"\nThe filters are {code(FILTERS)}. `GET /tools` gives each argument's schema.")

print("\n## Routes\n\n[LangServe](langserve.md), [OpenAI](openai.md) and [MCP](mcp.md) have their own pages.\n")
for path, methods in create_app(Settings(_env_file=None)).openapi()["paths"].items():
    for method, route in methods.items():
        if not path.startswith(ON_THEIR_OWN_PAGES):
            print(f"- `{method.upper()} {path}` {route.get('description', '')}".rstrip())
