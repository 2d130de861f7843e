"""The agent's events on a terminal."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError

from movie_agent.agent import Agent
from movie_agent.core.events import Acting, Observation, Planned, Reply
from movie_agent.core.question import Question, invalid
from movie_agent.settings import Settings, StrategyName
from movie_agent.terminal import console
from movie_cypher import Failure


async def answer(agent: Agent, question: Question, verbose: bool) -> Reply:
    with console.status("Thinking. If the chat model is needed, its first answer can take a minute or more."):
        async for event in agent.stream(question):
            match event:
                case Planned() if verbose:
                    console.print(
                        *(f"  [{step.status}] {step.question}" for step in event.steps), sep="\n", style="dim"
                    )
                case Acting() if verbose:
                    console.print(f"  → {event}", style="cyan")
                case Observation() if verbose:
                    console.print(
                        f"  ← {event.result.status} in {event.seconds * 1000:.0f} ms: {event.result.answer}",
                        style="dim",
                    )
    assert isinstance(event, Reply)
    if verbose:
        usage = event.usage
        console.print(
            f"  {usage.model_calls} model calls, {usage.seconds:.2f} s, thread {event.thread_id}", style="dim"
        )
    return event


def converse(settings: Settings, user_id: str, strategy: StrategyName | None, verbose: bool) -> None:
    agent, thread_id = Agent(settings), None
    console.print(f"Ask about {agent.domain.subject}. Ctrl-D, or “quit”, leaves.")
    # The prompt stands outside the event loop, so that Ctrl-C works there as it does anywhere.
    with asyncio.Runner() as runner, suppress(EOFError, KeyboardInterrupt):
        try:
            while (message := input("> ").strip()).lower() not in ("quit", "exit"):
                try:
                    question = Question(message=message, user_id=user_id, thread_id=thread_id, strategy=strategy)
                    reply = runner.run(answer(agent, question, verbose))
                    thread_id = reply.thread_id
                    print(f"{reply.answer}\n")
                except (Failure, ValidationError) as error:
                    console.print(str(error if isinstance(error, Failure) else invalid(error.errors())), style="red")
        finally:
            runner.run(agent.__aexit__())
