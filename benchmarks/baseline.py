"""LangChain's stock react-json agent beside `guided`: the same tools, model, graph and one-turn cases, in one run.

python benchmarks/baseline.py CASES [EVERY]        (while `movie-agent up` is running)
"""

import asyncio
import statistics
import sys
import time
import uuid
from pathlib import Path

from langchain_classic.agents import AgentExecutor
from langchain_classic.agents.format_scratchpad import format_log_to_messages
from langchain_classic.agents.output_parsers import ReActJsonSingleInputOutputParser
from langchain_core.messages import SystemMessage
from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
from langchain_core.runnables import RunnablePassthrough
from langchain_core.tools import StructuredTool, render_text_description_and_args
from langchain_ollama import ChatOllama

from movie_agent import Agent, Settings
from movie_agent.evaluation.cases import Case, read_cases
from movie_agent.evaluation.report import report
from movie_agent.evaluation.run import evaluate
from movie_agent.stack import running
from movie_tools import Context, Tool
from movie_tools.names import is_named

MOST_STEPS = 3  # LangChain's default is 15, which would only make its failures slower.
INSTRUCTIONS = """You are a film assistant. You know nothing about films yourself: every fact must come from a tool. \
The tools:

{tools}

To use one, write "Thought:", then "Action:" and a JSON blob between triple backticks, with the keys "action" (the
tool's name) and "action_input" (its arguments). You then get an Observation. When you know the answer, write
"Final Answer:" and the answer."""


def bound(tool: Tool, context: Context) -> StructuredTool:
    async def run(**args: object) -> str:
        return await tool.ainvoke(args, {"configurable": {"context": context}})

    return StructuredTool(
        name=tool.name, description=tool.description, args_schema=tool.input_json_schema, coroutine=run
    )


async def stock(agent: Agent, cases: list[Case]) -> list[float]:
    system = SystemMessage(INSTRUCTIONS.format(tools=render_text_description_and_args(list(agent.tools.values()))))
    options = {"base_url": agent.settings.ollama_base_url, "temperature": 0, "num_ctx": 4096, "keep_alive": -1}
    name = await agent.models.name()
    await ChatOllama(model=name, num_predict=1, **options).ainvoke([system, "hello"])  # Its prefix is warm too.
    chain = (
        RunnablePassthrough.assign(scratchpad=lambda given: format_log_to_messages(given["intermediate_steps"]))
        | ChatPromptTemplate.from_messages([system, ("user", "{input}"), MessagesPlaceholder("scratchpad")])
        | ChatOllama(model=name, num_predict=200, **options).bind(stop=["\nObservation"])
        | ReActJsonSingleInputOutputParser()
    )
    context, seconds, right = await agent.context(f"baseline-{uuid.uuid4().hex}"), [], 0
    tools = [bound(tool, context) for tool in agent.tools.values()]
    executor = AgentExecutor(agent=chain, tools=tools, handle_parsing_errors=True, max_iterations=MOST_STEPS)
    for case in cases:
        started = time.perf_counter()
        try:
            answer = (await executor.ainvoke({"input": case.turns[0]}))["output"]
        except ValueError as error:  # Bad arguments escape from the executor.
            answer = type(error).__name__
        seconds.append(time.perf_counter() - started)
        right += sum(is_named(text, answer) for text in case.expect.says) >= (
            case.expect.at_least or len(case.expect.says)
        )
        print(f"{seconds[-1]:5.1f} s  {case.turns[0]} → {answer[:150]!r}", flush=True)
    await agent.threads.forget_user(context.user_id)
    print(f"stock agent: {right} of {len(cases)} say what they should; median {statistics.median(seconds):.1f} s")
    return seconds


async def main(cases: list[Case]) -> None:
    async with Agent(running(Settings(movie_agent_decision_cache=0))) as agent:
        outcomes = await evaluate(agent, cases, "guided")
        print(report(outcomes), flush=True)
        ours = statistics.median(usage.seconds for outcome in outcomes for usage in outcome.usage if usage.model_calls)
        print(f"guided is {statistics.median(await stock(agent, cases)) / ours:.1f} times as fast")


if __name__ == "__main__":
    judged_by_text = [case for case in read_cases(Path(sys.argv[1])) if len(case.turns) == 1 and case.expect.says]
    asyncio.run(main(judged_by_text[:: int(next(iter(sys.argv[2:]), 1))]))
