"""A tool: a LangChain `BaseTool` made from one typed function."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, get_type_hints

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool
from langchain_core.utils.json_schema import dereference_refs
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from movie_cypher import Query
from movie_tools.context import Context
from movie_tools.results import Result, Unanswered

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
# An argument with one of these marks takes a name, which `guided` looks up in the graph.
FilmTitle = Annotated[Text, Field(json_schema_extra={"x-names": ["film"]})]
PersonName = Annotated[Text, Field(json_schema_extra={"x-names": ["person"]})]
AnyName = Annotated[Text, Field(json_schema_extra={"x-names": ["film", "person"]})]
Page = Annotated[int, Field(ge=1, le=1000, description="2 for the next ones")]

Examples = Mapping[str, dict[str, Any]]
Function = Callable[[Any, Context], Awaitable[Result]]


class Input(BaseModel):
    """A tool's arguments. An unknown one is an error; a null or empty one counts as left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        return {k: v for k, v in given.items() if v not in (None, "")} if isinstance(given, dict) else given


class Tool(BaseTool):
    """Through LangChain, pass the `Context` as `config={"configurable": {"context": context}}`."""

    args_schema: type[Input]
    function: Function
    examples: Examples = {}
    """Messages with their arguments. They teach the chat model to read for a tool that the trained reader lacks."""
    writes: bool = False
    queries: tuple[Query, ...] = ()
    """Checked against the database at start-up."""
    intents: Examples = {}
    """The trained reader's intents that it answers, each with the arguments that it sets."""
    labels: Examples = {}
    """The labels that ask for its write, each with the arguments that it sets."""
    question: Function | None = None
    """Takes the same arguments, and asks in plain words whether to run it."""
    is_aside: bool = False
    """Whether it is for messages that need no tool, and leaves the conversation where it was."""

    @cached_property
    def input_json_schema(self) -> dict[str, Any]:
        return self.args_schema.model_json_schema()

    @cached_property
    def fields(self) -> dict[str, dict[str, Any]]:
        """Each argument's JSON Schema, in its plainest form."""
        properties = dereference_refs(self.input_json_schema)["properties"]
        return {name: _plain(schema) for name, schema in properties.items()}

    @property
    def args(self) -> dict[str, Any]:
        """What LangChain's renderer prints. A small model reads 20 tokens a second, so it is kept short."""
        return {name: _short(schema) for name, schema in self.fields.items()}

    def kinds_of_name(self, argument: str) -> list[str]:
        """Such as "film", if the argument takes a name."""
        field = self.fields.get(argument, {})
        return list(field.get("items", field).get("x-names", []))

    async def call(self, args: Input, context: Context) -> Result:
        try:
            return await self.function(args, context)
        except Unanswered as stop:
            return stop.result

    async def _arun(self, config: RunnableConfig, **args: Any) -> str:
        return (await self.call(self.args_schema(**args), config["configurable"]["context"])).in_full()

    def _run(self, **args: Any) -> str:
        raise NotImplementedError("The tools are asynchronous: use ainvoke.")


def tool(
    *, examples: Examples | None = None, writes: bool = False, queries: tuple[Query, ...] = (), **declared: Any
) -> Callable[[Function], Tool]:
    """Makes a tool of `async def name(args: SomeInput, context: Context) -> Result`. The model reads its docstring.

    Any other field of `Tool` can be declared too.
    """

    def build(function: Function) -> Tool:
        return Tool(
            name=function.__name__.title().replace("_", ""),
            description=" ".join((inspect.getdoc(function) or "").split()),
            args_schema=next(iter(get_type_hints(function).values())),
            function=function,
            examples=examples or {},
            writes=writes,
            queries=queries,
            **declared,
        )

    return build


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    first: dict[str, Any] = schema.get("anyOf", [{}])[0]
    return first | {name: value for name, value in schema.items() if name not in ("anyOf", "title", "default")}


def _short(schema: dict[str, Any]) -> dict[str, Any]:
    kept = ("enum", "description") if "enum" in schema else ("type", "description")
    return {name: schema[name] for name in kept if name in schema}
