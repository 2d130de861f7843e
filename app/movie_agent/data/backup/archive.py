"""The backup file: JSON lines in gzip, whose checksum and length show any damage."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from movie_agent.core.question import Id
from movie_agent.data.backup.tree import Node, Strict, Value
from movie_cypher import Failure, schema

FORMAT, VERSION = "movie-agent backup", 1
LONGEST_HEADER = 4096
PLAIN_LABELS = ("Rating", "Thread", "Turn", "Change", "Import", "ImportPage")
"""Before schema 4 they did not start with MovieAgent."""


class Header(BaseModel):
    """The first line. Later versions keep these fields, so that we can tell a newer file from a damaged one."""

    format: str
    version: int
    schema_version: int
    created: str


class User(Strict):
    kind: Literal["user"] = "user"
    id: Id
    properties: dict[str, Value]


class Branch(Strict):
    """One shelf entry, thread or the like, of the user that was last named."""

    kind: Literal["branch"] = "branch"
    node: Node


class Prefix(Strict):
    kind: Literal["prefix"] = "prefix"
    id: str
    messages: str


class End(Strict):
    """The last line. It shows a file that was cut short before it was compressed again."""

    kind: Literal["end"] = "end"
    records: int


Record = User | Branch | Prefix
LINE = TypeAdapter[Record | End](Annotated[Record | End, Field(discriminator="kind")])


@contextmanager
def writing(path: Path, header: Header) -> Iterator[Callable[[Record], None]]:
    """The file appears whole or not at all, and only its owner can read it."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    records = 0
    try:
        with os.fdopen(descriptor, "wb") as file:
            with gzip.open(file, "wt", compresslevel=6, encoding="utf-8") as lines:

                def write(record: Record) -> None:
                    nonlocal records
                    records += 1
                    print(record.model_dump_json(), file=lines)

                print(header.model_dump_json(), file=lines)
                yield write
                print(End(records=records).model_dump_json(), file=lines)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def read_records(file: BinaryIO) -> Iterator[Record]:
    """Damage may show only at the end, so read to the end before acting on any record."""
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        try:
            header = _read_header(file, lines)
            for record in _records(lines):
                if isinstance(record, Branch) and header.schema_version < 4:
                    _relabel(record.node)
                yield record
        except ValidationError as error:
            raise damaged(file, f"a line is not valid ({error.errors()[0]['msg']})") from error
        except EOFError as error:
            raise damaged(file, "it is cut short") from error
        except (gzip.BadGzipFile, zlib.error, ValueError) as error:
            raise damaged(file, str(error)) from error


def damaged(file: BinaryIO, cause: str) -> Failure:
    return Failure("bad_file", f"{file.name} is damaged: {cause}. Use another copy; nothing was changed.")


def _read_header(file: BinaryIO, lines: gzip.GzipFile) -> Header:
    try:
        header = Header.model_validate_json(lines.readline(LONGEST_HEADER))
    except (gzip.BadGzipFile, ValidationError):
        header = None
    if not header or header.format != FORMAT:
        raise Failure(
            "bad_file",
            f"{file.name} is not a backup, or its start is damaged. Give the file as `movie-agent backup` wrote it, "
            "still compressed; nothing was changed.",
        )
    if header.version > VERSION or header.schema_version > schema.VERSION:
        raise Failure(
            "backup_too_new",
            f"{file.name} is from a newer movie-agent: it has version {header.version} and schema "
            f"{header.schema_version}, and this one reads up to {VERSION} and {schema.VERSION}. "
            "Upgrade movie-agent; nothing was changed.",
        )
    return header


def _relabel(node: Node) -> None:
    node.labels = [f"MovieAgent{label}" if label in PLAIN_LABELS else label for label in node.labels]
    for child in node.children:
        _relabel(child)


def _records(lines: gzip.GzipFile) -> Iterator[Record]:
    has_user = False
    for count, line in enumerate(lines):
        record = LINE.validate_json(line)
        if isinstance(record, End):
            if record.records != count or lines.read(1):
                raise ValueError("lines were added or removed")
            return
        has_user = has_user or isinstance(record, User)
        if isinstance(record, Branch) and not has_user:
            raise ValueError("it has data of no user")
        yield record
    raise EOFError
