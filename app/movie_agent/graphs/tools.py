"""The four tools that follow from a layer."""

from typing import Any, Literal, TypeVar

from pydantic import create_model, model_validator

from movie_agent.graphs.asking import Asker, Referent
from movie_agent.graphs.fields import Schema
from movie_agent.graphs.layer import Attribute, Entity
from movie_agent.graphs.request import AggregateInput, FindInput, Selection, request_of
from movie_agent.graphs.things import chain_between, facts_of
from movie_agent.graphs.values import Values
from movie_tools import Context, Input, Result, Tool
from movie_tools.tool import Text

S = TypeVar("S", bound=Selection)
FIND = (
    "Lists the things of one entity that meet conditions. A field is an attribute (city), a related entity (shop), "
    "its attribute up to three relations away (shop.owner.city), or count(shop), sum, avg, min or max(shop.size). "
    "Conditions through the same relation are about the same related thing. The entities:"
)
AGGREGATE = (
    "Counts, sums or averages over the things that meet conditions, in all or for each group. Fields are Find's."
)
LONGEST_OUTLINE = 3000
"""In characters. Past it a model is told only the entities, and learns their attributes from its mistakes."""


class FactsInput(Input):
    name: Text


class ConnectInput(Input):
    first: Text
    second: Text


def tools_of(schema: Schema, values: Values) -> list[Tool]:
    entities = list(schema.entities.values())
    keys: Any = Literal[tuple(schema.entities)]

    def checked(base: type[S]) -> type[S]:
        def fits(args: S) -> S:
            request_of(args, schema)
            return args

        validators: Any = {"fits": model_validator(mode="after")(fits)}
        return create_model(base.__name__, __base__=base, __validators__=validators, entity=(keys, ...))

    async def find(args: FindInput, context: Context) -> Result:
        return _referring(await Asker(schema, values, context).find(request_of(args, schema)), args)

    async def aggregate(args: AggregateInput, context: Context) -> Result:
        return _referring(await Asker(schema, values, context).aggregate(request_of(args, schema)), args)

    async def facts(args: Any, context: Context) -> Result:
        asker = Asker(schema, values, context)
        kinds = [schema.entities[args.entity]] if args.entity else entities
        return await facts_of(await asker.thing(kinds, args.name), asker)

    async def connect(args: ConnectInput, context: Context) -> Result:
        asker = Asker(schema, values, context)
        first, second = await asker.thing(entities, args.first), await asker.thing(entities, args.second)
        return await chain_between(first, second, asker)

    outline = " ".join(_outline(entity, schema) for entity in entities)
    outline = outline if len(outline) <= LONGEST_OUTLINE else ", ".join(schema.entities)
    one = create_model("FactsInput", __base__=FactsInput, entity=(keys | None, None))
    return [
        Tool(name="Find", description=f"{FIND} {outline}", args_schema=checked(FindInput), function=find),
        Tool(name="Aggregate", description=AGGREGATE, args_schema=checked(AggregateInput), function=aggregate),
        Tool(name="Facts", description="Tells all about one named thing.", args_schema=one, function=facts),
        Tool(
            name="Connect",
            description="Tells how two named things are linked.",
            args_schema=ConnectInput,
            function=connect,
        ),
    ]


def _referring(result: Result, args: Selection) -> Result:
    if not result.request and not args.any_of:
        result.request = Referent(entity=args.entity, where=args.where)
    return result


def _outline(entity: Entity, schema: Schema) -> str:
    def described(key: str, attribute: Attribute) -> str:
        return f"{key} ({'|'.join(attribute.values)})" if attribute.values else key

    parts = [described(key, attribute) for key, attribute in entity.attributes.items()]
    for step in schema.steps[entity]:
        on_it = [key for key in step.attributes if key not in step.target.attributes]
        parts.append(f"→ {step.key}" + (f" (with {', '.join(on_it)})" if on_it else ""))
    return f"{entity.key}: {', '.join(parts)}."
