"""Reads query files.

A file is a comment, a `:param name => example;` line for each parameter, and one statement, so it runs as it stands
in Neo4j Browser. The comment line `// writes` declares that the statement changes the graph.

The line `// include parts/film` stands for the text of parts/film.cypher, beside the file. To run such a query in
Neo4j Browser, copy it from a thread's transcript, which shows it whole.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import indent

from movie_cypher.failure import Failure

FOLDER = Path(__file__).parent
DECLARATION = re.compile(r"^:param (\w+) => (.+?);[ \t]*$\n?", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^([ \t]*)// include ([\w/]+/\w+)[ \t]*$", re.MULTILINE)
COMMENT_OR_STRING = re.compile(r"""//.*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


@dataclass(frozen=True)
class Query:
    path: Path
    text: str
    examples: dict[str, str]
    """A Cypher expression for each parameter."""
    writes: bool

    @classmethod
    def read(cls, path: Path) -> "Query":
        def included(line: re.Match[str]) -> str:
            margin, name = line.groups()
            return indent(_read(path.parent / f"{name}.cypher").rstrip(), margin)

        source = INCLUDE.sub(included, _read(path))
        examples, text = dict(DECLARATION.findall(source)), DECLARATION.sub("", source).strip()
        used = set(re.findall(r"\$(\w+)", COMMENT_OR_STRING.sub("", text)))
        for name in sorted(used - examples.keys()):
            raise Failure("bad_query", f"{path}: ${name} is not declared. Add the line `:param {name} => EXAMPLE;`.")
        for name in sorted(examples.keys() - used):
            raise Failure("bad_query", f"{path}: ${name} is declared and never used. Remove its :param line.")
        return cls(path, text, examples, writes="// writes" in map(str.strip, source.splitlines()))


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise Failure("bad_query", f"{path} cannot be read: {error}.") from error


@cache
def query(name: str) -> Query:
    """One of the built-in queries, such as "films/search"."""
    return Query.read(FOLDER / f"{name}.cypher")


def queries_in(folder: str) -> list[Query]:
    return [query(f"{folder}/{path.stem}") for path in sorted((FOLDER / folder).glob("*.cypher"))]
