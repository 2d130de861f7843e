"""Prints reference.md from the code. `make docs` runs it, and a test fails when the page is stale."""

from pathlib import Path

import typer

from movie_agent import Settings, create_app
from movie_agent.cli.commands import app
from movie_tools import load_tools


def table(title: str, header: str, rows: list[tuple[str, ...]]) -> None:
    print(f"\n## {title}\n\n| {header} |\n|{'---|' * (header.count('|') + 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def code(names: list[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


print("# Reference\n\nGenerated from the code by `make docs`.")
table(
    "Commands",
    "command | takes | does",
    [
        (
            f"`{name}`",
            code([p.opts[0] if p.opts[0][0] == "-" else p.opts[0].upper() for p in command.params]),
            command.help,
        )
        for name, command in typer.main.get_command(app).commands.items()
    ],
)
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
table(
    "Tools", "tool | arguments | does", [(t.name, code(list(t.fields)), t.description) for t in load_tools().values()]
)
table(
    "Routes",
    "route | does",
    [
        (f"`{method.upper()} {path}`", route.get("description", f"{route['summary'].capitalize()}."))
        for path, methods in create_app(Settings(_env_file=None)).openapi()["paths"].items()
        for method, route in methods.items()
    ],
)
