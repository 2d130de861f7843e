"""The facts of one thing, and how two things connect."""

from movie_agent.graphs import wording
from movie_agent.graphs.asking import Asker, Referent, Thing, edge, titled
from movie_agent.graphs.expressions import escaped, value
from movie_agent.graphs.fields import Field
from movie_agent.graphs.request import Request, Test
from movie_tools import Result
from movie_tools.results import Table, capitalised

NEIGHBOURS, LONGEST_CHAIN = 5, 6


async def facts_of(thing: Thing, asker: Asker) -> Result:
    entity, steps = thing.entity, asker.schema.steps[thing.entity]
    own = [Field(entity, (), each) for each in entity.attributes.values() if each is not entity.name]
    related = [Field(entity, (step,), None, function) for step in steps for function in (None, "count")]
    request = Request(entity, [Test(Field(entity), "=", (thing.name,), node=thing.id)])
    [row] = await asker.rows(request, own + related, 1)
    cells = dict(zip(own + related, row["cells"], strict=True))
    rows = [[field.shown.words, wording.cell(cells[field], field.type)] for field in own if cells[field] is not None]
    edges = []
    for step in steps:
        if total := cells[Field(entity, (step,), None, "count")]:
            names = cells[Field(entity, (step,))][:NEIGHBOURS]
            more = f" and {total - len(names):,} more" if total > len(names) else ""
            rows.append([wording.noun(step, many=total > 1), wording.cell(names) + more])
            near = titled(entity, thing.name)
            edges += [edge(near, step.relation.words, titled(step.target, name), step.is_forward) for name in names]
    return Result(
        answer="\n".join(
            [f"{capitalised(entity.words)} {thing.label}:", *(f"- {fact}: {text}" for fact, text in rows)]
        ),
        table=Table(columns=["fact", "value"], rows=rows, edges=edges),
        values=[thing.name],
        notes=asker.notes,
        request=Referent.named(entity, [thing.label]),
    )


async def chain_between(first: Thing, second: Thing, asker: Asker) -> Result:
    """One of the shortest, through what the layer lists."""
    layer, pair = asker.schema.layer, f"{titled(first.entity, first.label)} and {titled(second.entity, second.label)}"
    if first.id == second.id:
        return Result(answer=f"{pair} are the same {first.entity.words}.")
    entities = list(layer.entities.values())
    types = "|".join(dict.fromkeys(escaped(relation.type) for relation in layer.relations))
    labels = "|".join(escaped(entity.label) for entity in entities)
    named = " ".join(
        f"WHEN x:{escaped(each.label)} THEN [{at}, {value('x', each.name)}]" for at, each in enumerate(entities)
    )
    text = f"""MATCH (a) WHERE elementId(a) = $first
MATCH (b) WHERE elementId(b) = $second
MATCH chain = shortestPath((a)-[:{types}*..{LONGEST_CHAIN}]-(b)) WHERE all(x IN nodes(chain) WHERE x:{labels})
WITH nodes(chain) AS stops, relationships(chain) AS links
RETURN [x IN stops | CASE {named} END] AS things,
  [at IN range(0, size(links) - 1) | [type(links[at]), startNode(links[at]) = stops[at]]] AS links"""
    rows = await asker.run("connect", text, first=first.id, second=second.id, missing=layer.missing) if types else []
    if not rows:
        return Result(answer=f"Nothing connects {pair} within {LONGEST_CHAIN} relations.", notes=asker.notes)
    names = [titled(entities[at], name) for at, name in rows[0]["things"]]
    words = {relation.type: relation.words for relation in layer.relations}
    edges = [
        edge(names[at], words[type], names[at + 1], forward) for at, (type, forward) in enumerate(rows[0]["links"])
    ]
    links = [[each.start, each.relation, each.end] for each in edges]
    return Result(
        answer="\n".join([f"A shortest connection between {pair}:", *(f"- {' → '.join(link)}" for link in links)]),
        table=Table(columns=["from", "relation", "to"], rows=links, edges=edges),
        notes=asker.notes,
    )
