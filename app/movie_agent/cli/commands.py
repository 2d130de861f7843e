"""The commands and their flags."""

import asyncio
import multiprocessing
import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from movie_agent.agent.request import Question
from movie_agent.settings import Settings, StrategyName, read_settings
from movie_agent.stack import running, services
from movie_cypher import Failure

if TYPE_CHECKING:
    from movie_agent.agent.agent import Agent

T = TypeVar("T")

app = typer.Typer(
    help="A private film assistant.", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)

Data = Annotated[
    list[Path] | None, typer.Option(help="A folder or zip to load, in place of the default data.", exists=True)
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Host = Annotated[str | None, typer.Option(help="The address to listen on.")]
User = Annotated[str, typer.Option(help="Whose ratings and threads to use.")]
Strategy = Annotated[StrategyName | None, typer.Option(help="How to drive the model.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show each step.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False, help="Save it to this file.")]
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def _settings(**flags: object) -> Settings:
    return read_settings().model_copy(update={name: value for name, value in flags.items() if value is not None})


def _load(settings: Settings, replace: bool = False) -> None:
    from movie_agent.catalogue.load import load

    asyncio.run(load(settings, replace=replace))


def _with_agent(settings: Settings, work: Callable[["Agent"], Awaitable[T]], *, model: bool) -> T:
    """Borrows the servers of a running `up`, or else runs them for as long as the work takes."""
    from movie_agent.agent.agent import Agent

    async def run(settings: Settings) -> T:
        async with Agent(settings) as agent:
            return await work(agent)

    with services(settings, model=model) as complete:
        return asyncio.run(run(complete))


@app.command()
def up(data: Data = None, port: Port = 8000, host: Host = None) -> None:
    """Start everything: Neo4j, Ollama, the model, the data and the API."""
    from movie_agent.api import server

    settings = _settings(movie_agent_data=data or None, movie_agent_host=host)
    with server.listen(settings, port) as listener, services(settings) as settings:
        # In a process of its own, which gives its memory back.
        with multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            pool.apply(_load, [settings])
        server.serve(settings, listener)


@app.command()
def serve(port: Port = 8000, host: Host = None) -> None:
    """Start only the API, against the services that the settings name."""
    from movie_agent.api import server

    settings = running(_settings(movie_agent_host=host))
    with server.listen(settings, port) as listener:
        server.serve(settings, listener)


@app.command()
def load(
    data: Data = None,
    replace: Annotated[bool, typer.Option("--replace", help="Load again, even over another program's films.")] = False,
) -> None:
    """Load the films. Users' ratings and threads are kept."""
    with services(_settings(movie_agent_data=data or None), model=False) as settings:
        _load(settings, replace)


@app.command()
def pull() -> None:
    """Get the model into Ollama, and stop."""
    with services(read_settings(), database=False):
        pass


@app.command()
def ask(
    message: str,
    user: User = "default",
    thread: Annotated[str | None, typer.Option(help="Continue this thread.")] = None,
    strategy: Strategy = None,
    verbose: Verbose = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole reply.")] = False,
) -> None:
    """Ask one question."""
    from movie_agent.cli.conversation import answer

    question = Question(message=message, user_id=user, thread_id=thread, strategy=strategy)
    reply = _with_agent(read_settings(), lambda agent: answer(agent, question, verbose), model=True)
    print(reply.model_dump_json(indent=2, exclude_none=True) if as_json else reply.answer)


@app.command()
def chat(user: User = "default", strategy: Strategy = None, verbose: Verbose = False) -> None:
    """Have a conversation in the terminal."""
    from movie_agent.cli.conversation import converse

    with services(read_settings()) as settings:
        converse(settings, user, strategy, verbose)


@app.command()
def doctor() -> None:
    """Check each thing that a chat needs, and say how to mend it. Changes nothing."""
    from movie_agent.cli.doctor import examine

    raise typer.Exit(0 if asyncio.run(examine(running(read_settings()))) else 1)


@app.command("eval")
def evaluate(
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, help="Unset: the built-in set.")] = None,
    model: Annotated[str | None, typer.Option(help="The model to try.")] = None,
    strategy: Strategy = None,
    kind: Annotated[list[str] | None, typer.Option(help="Run only the cases of this kind.")] = None,
    every: Annotated[int, typer.Option(min=1, help="Run only every n-th case.")] = 1,
    results: Annotated[Path | None, typer.Option(help="Keep each outcome in this file, and resume from it.")] = None,
    cache: Annotated[bool, typer.Option(help="Reuse decisions, as the service does.")] = False,
) -> None:
    """Run conversations with known answers, and print accuracy, times and failures."""
    from movie_agent.evaluation import cases, report, run

    chosen = [case for case in cases.read_cases(file or cases.BUILT_IN) if not kind or case.kind in kind][::every]
    if not chosen:
        raise Failure("bad_file", "No case is left to run. Check the file and --kind.")
    settings = _settings(
        ollama_model=model, movie_agent_openai_model=model, movie_agent_decision_cache=None if cache else 0
    )
    print(
        report.report(_with_agent(settings, lambda agent: run.evaluate(agent, chosen, strategy, results), model=True))
    )


@app.command("import")
def import_file(file: File, user: User = "default") -> None:
    """Import ratings from Letterboxd (the zip, or one CSV) or IMDb."""
    from movie_agent.personal.exports import LARGEST_FILE
    from movie_agent.personal.transfer import ImportReport, import_ratings

    async def work(agent: "Agent") -> ImportReport:
        with file.open("rb") as data:
            return await import_ratings(await agent.context(user), data.read(LARGEST_FILE + 1), file.name)

    print(_with_agent(read_settings(), work, model=False))


@app.command()
def export(user: User = "default", output: Output = None) -> None:
    """Print a user's ratings as a CSV that Letterboxd and `import` read."""
    from movie_agent.personal.transfer import export_ratings
    from movie_tools import Context

    _put(_with_agent(read_settings(), lambda agent: export_ratings(Context(agent.graph, user)), model=False), output)


@app.command()
def trace(thread: str, output: Output = None) -> None:
    """Print every prompt, reply, action, observation and time of a thread, as JSON."""
    transcript = _with_agent(read_settings(), lambda agent: agent.threads.read(None, thread), model=False)
    _put(f"{transcript.model_dump_json(indent=2, exclude_none=True)}\n", output)


@app.command()
def mcp(user: User = "default") -> None:
    """Serve the tools over MCP, on standard input and output."""
    from movie_agent.api.mcp import serve_stdio

    _with_agent(read_settings(), lambda agent: serve_stdio(agent, user), model=False)


def _put(text: str, output: Path | None) -> None:
    if output:
        output.write_bytes(text.encode())
    else:
        print(text, end="")
