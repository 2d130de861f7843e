"""The commands that ask questions."""

from pathlib import Path
from typing import Annotated

import typer

from movie_agent.cli.shared import GraphFile, Output, Strategy, User, Verbose, model_need, put, settings_for, with_agent
from movie_agent.core.question import Question
from movie_agent.stack import services
from movie_cypher import Failure

app = typer.Typer()


@app.command()
def ask(
    message: str,
    user: User = "default",
    thread: Annotated[str | None, typer.Option(help="Continue this thread.")] = None,
    strategy: Strategy = None,
    verbose: Verbose = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole reply.")] = False,
    graph: GraphFile = None,
) -> None:
    """Ask one question."""
    from movie_agent.cli.conversation import answer

    question = Question(message=message, user_id=user, thread_id=thread, strategy=strategy)
    settings = settings_for(graph)
    reply = with_agent(settings, lambda agent: answer(agent, question, verbose), model=model_need(settings, strategy))
    print(reply.model_dump_json(indent=2, exclude_none=True) if as_json else reply.answer)


@app.command()
def chat(user: User = "default", strategy: Strategy = None, verbose: Verbose = False, graph: GraphFile = None) -> None:
    """Have a conversation in the terminal."""
    from movie_agent.cli.conversation import converse

    settings = settings_for(graph)
    with services(settings, model=model_need(settings, strategy)) as settings:
        converse(settings, user, strategy, verbose)


@app.command("eval")
def evaluate(
    file: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, help="Unset: the built-in set.")] = None,
    model: Annotated[str | None, typer.Option(help="The model to try.")] = None,
    strategy: Strategy = None,
    kind: Annotated[list[str] | None, typer.Option(help="Run only the cases of this kind.")] = None,
    every: Annotated[int, typer.Option(min=1, help="Run only every n-th case.")] = 1,
    results: Annotated[Path | None, typer.Option(help="Keep each outcome in this file, and resume from it.")] = None,
    cache: Annotated[bool, typer.Option(help="Reuse decisions, as the service does.")] = False,
    graph: GraphFile = None,
) -> None:
    """Run conversations with known answers, and print accuracy, times and failures."""
    from movie_agent.evaluation import cases, report, run

    chosen = [case for case in cases.read_cases(file or cases.BUILT_IN) if not kind or case.kind in kind][::every]
    if not chosen:
        raise Failure("bad_file", "No case is left to run. Check the file and --kind.")
    settings = settings_for(
        graph, ollama_model=model, movie_agent_openai_model=model, movie_agent_decision_cache=None if cache else 0
    )
    if settings.movie_agent_graph and not file:
        raise Failure("bad_file", "The built-in cases are not about your graph. Name a file of your own.")
    print(report.report(with_agent(settings, lambda agent: run.evaluate(agent, chosen, strategy, results), model=True)))


@app.command()
def trace(thread: str, output: Output = None, graph: GraphFile = None) -> None:
    """Print every prompt, reply, action, observation and time of a thread, as JSON."""
    transcript = with_agent(settings_for(graph), lambda agent: agent.threads.read(None, thread), model=False)
    put(f"{transcript.model_dump_json(indent=2, exclude_none=True)}\n", output)
