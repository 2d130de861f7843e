"""`--graph` and neo4j-graphrag's Text2Cypher on the same questions about Northwind, with the same model.

    pip install neo4j-graphrag~=1.22
    python benchmarks/own_graph.py NORTHWIND_CSV_FOLDER QUESTIONS.jsonl RESULTS.jsonl

The questions are neo4j-labs/text2cypher's (CC0). northwind-answers.jsonl has the line numbers of 100 of them, drawn by
`random.Random(26).sample`, each with model-written Cypher for its answer, or the reason why it has no one answer. The
Cypher gives every right `answer`, best first if there is a `rank`; `take` is how many were asked for. A run resumes.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path

import neo4j
from neo4j.graph import Node

import northwind
from movie_agent import Agent, Failure, Settings
from movie_agent.graphs.drafting import draft
from movie_agent.stack import services

ANSWERS = Path(__file__).with_name("northwind-answers.jsonl")
NAMES = ("productName", "companyName", "categoryName", "orderID")
TYPES = {"String": "STRING", "Long": "INTEGER", "Double": "FLOAT", "Boolean": "BOOLEAN"}


def plain(value):
    try:
        return f"{float(str(value).replace(',', '')):.2f}"
    except ValueError:
        return " ".join(str(value).split())


def name_of(value):
    return plain(next(value[key] for key in NAMES if key in value) if isinstance(value, Node) else value)


def is_right(rows, total, expected, take):
    """Each row must name a right answer in some cell. Ties may fall either way, and a repeated row does no harm."""
    ranks = {name_of(row["answer"]): row.get("rank") for row in expected}
    named = [next((cell for cell in row if cell in ranks), None) for row in rows]
    if None in named:
        return False
    if not take:  # We list the first 20, and say how many there are.
        return (total if total is not None and total > len(rows) else len(set(named))) == len(ranks)
    return sorted(str(ranks[name]) for name in set(named)) == sorted(map(str, list(ranks.values())[:take]))


async def ours(agent, question):
    reply = await agent.ask(question)
    observations = (await agent.threads.read(None, reply.thread_id)).turns[-1].observations
    rows = reply.table.rows if reply.table else [[each] for seen in observations for each in seen.result.values]
    return {
        "rows": [[plain(cell) for cell in row] for row in rows],
        "total": reply.total,
        "declines": reply.status != "answered",
        "says_so": reply.status != "answered" or bool(reply.not_applied),
        "said": reply.answer,
    }


def text2cypher(driver, settings):
    """As it comes, with its own schema format. That is read here without APOC, which our Neo4j lacks."""
    from neo4j_graphrag.exceptions import Text2CypherRetrievalError
    from neo4j_graphrag.llm import OllamaLLM
    from neo4j_graphrag.retrievers import Text2CypherRetriever
    from neo4j_graphrag.schema import format_schema

    schema = {"node_props": {}, "rel_props": {}}
    for kind in ("node", "rel"):
        for row in driver.execute_query(f"CALL db.schema.{kind}TypeProperties()").records:
            if row["propertyName"]:
                described = {"property": row["propertyName"], "type": TYPES[row["propertyTypes"][0]]}
                schema[f"{kind}_props"].setdefault(row[f"{kind}Type"].strip(":`"), []).append(described)
    links = "MATCH (a)-[r]->(b) RETURN DISTINCT labels(a)[0] AS start, type(r) AS type, labels(b)[0] AS end"
    schema["relationships"] = [dict(row) for row in driver.execute_query(links).records]
    options = {
        "temperature": 0,
        "repeat_penalty": 1,
        "num_ctx": settings.movie_agent_context_tokens,
        "num_predict": 300,
    }
    llm = OllamaLLM(settings.ollama_model, {"options": options}, host=settings.ollama_base_url)
    retriever = Text2CypherRetriever(driver, llm, format_schema(schema, is_enhanced=False))
    ids = "MATCH (n) WITH n, toLower(labels(n)[0]) + 'ID' AS key RETURN key, n[key] AS id, n"
    by_id = {(row["key"], row["id"]): name_of(row["n"]) for row in driver.execute_query(ids).records}

    def cells(record):
        """A thing may be given by its name, its id or its node."""
        for column, value in record.items():
            yield name_of(value) if isinstance(value, Node) else plain(value)
            yield by_id.get((column.rpartition(".")[2], str(value)), "")

    async def ask(question):
        try:
            found = retriever.get_search_results(question)
        except (Text2CypherRetrievalError, neo4j.exceptions.Neo4jError) as error:
            return {"rows": [], "total": None, "declines": True, "says_so": True, "said": str(error)[:300]}
        rows = [list(cells(record)) for record in found.records]
        return {"rows": rows, "total": None, "declines": False, "says_so": False, "said": found.metadata["cypher"]}

    return ask


async def measure(name, ask, driver, arguments):
    questions = [json.loads(line)["question"] for line in arguments.questions.read_text().splitlines()]
    cases = [case for case in map(json.loads, arguments.answers.read_text().splitlines()) if "cypher" in case]
    arguments.results.touch()
    done = [each for each in map(json.loads, arguments.results.read_text().splitlines()) if each["system"] == name]
    deadline = time.monotonic() + 60 * arguments.minutes
    for case in cases[len(done) :]:
        if (started := time.monotonic()) > deadline:
            break
        try:
            got = await ask(questions[case["line"] - 1])
        except Failure as failure:
            got = {"rows": [], "total": None, "declines": True, "says_so": True, "said": failure.message}
        seconds, expected = time.monotonic() - started, driver.execute_query(case["cypher"]).records
        right = not got["declines"] and is_right(got["rows"], got["total"], expected, case.get("take"))
        done.append({"system": name, "line": case["line"], "right": right, "seconds": round(seconds, 1)})
        done[-1] |= {"says_so": got["says_so"], "said": got["said"]}
        with arguments.results.open("a") as file:
            print(json.dumps(done[-1]), file=file)
    right, silent = sum(each["right"] for each in done), sum(not (each["right"] or each["says_so"]) for each in done)
    median = statistics.median(each["seconds"] for each in done)
    print(f"{name}: of {len(done)}, {right} right and {silent} wrong without saying so; median {median:.1f} s")


async def main(arguments, settings, home):
    login = settings.neo4j_username, settings.neo4j_password.get_secret_value()
    with neo4j.GraphDatabase.driver(settings.neo4j_uri, auth=login, notifications_min_severity="OFF") as driver:
        if not driver.execute_query("MATCH (n) RETURN n LIMIT 1").records:
            northwind.load(driver, arguments.data)
        if arguments.only != "text2cypher":
            async with settings.graph() as graph:
                (file := home / "northwind.toml").write_text(await draft(graph))
            with services(settings.model_copy(update={"movie_agent_graph": file}), model=False) as own:
                async with Agent(own) as agent:
                    await agent.warm("guided")
                    await measure("ours", lambda question: ours(agent, question), driver, arguments)
        if arguments.only != "ours":
            await measure("text2cypher", text2cypher(driver, settings), driver, arguments)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("data", "questions", "results"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--answers", type=Path, default=ANSWERS)
    parser.add_argument("--only", choices=["ours", "text2cypher"])
    parser.add_argument("--minutes", type=float, default=600, help="for each of the two")
    with tempfile.TemporaryDirectory() as folder:
        arguments, home = parser.parse_args(), Path(folder)
        with services(Settings(movie_agent_home=home, movie_agent_query_seconds=120)) as settings:
            asyncio.run(main(arguments, settings, home))
