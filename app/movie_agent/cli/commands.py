"""All the commands."""

import typer

from movie_agent.cli import asking, backup, catalogue, graphs, imports, libraries, serving

app = typer.Typer(
    help="A private film assistant.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)
for group in (serving, catalogue, asking, imports, libraries, backup, graphs):
    app.add_typer(group.app)
