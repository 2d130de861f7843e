"""The libraries that the owner has added. This file is the only place that holds their tokens."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, SecretStr, TypeAdapter, ValidationError, field_serializer

from movie_agent.settings import Settings
from movie_cypher import Failure

LibraryKind = Literal["folder", "jellyfin", "plex"]


class Library(BaseModel):
    name: str
    kind: LibraryKind
    location: str
    """A folder's path or a server's address."""
    token: SecretStr = SecretStr("")
    user: str | None = None
    """Whose shelf gets the watched films."""
    account: str | None = None
    """The Jellyfin user who watched them."""

    @field_serializer("token", when_used="json")
    def _reveal(self, token: SecretStr) -> str:
        return token.get_secret_value()


LIBRARIES = TypeAdapter(dict[str, Library])


def checked_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .-]{0,59}", name):
        raise Failure("bad_request", "A library's name is up to 60 letters, digits, spaces, dots and dashes.")
    return name


def read_libraries(settings: Settings) -> dict[str, Library]:
    """By name."""
    path = _path(settings)
    try:
        return LIBRARIES.validate_json(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Failure("bad_setting", f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError:  # Its text would quote a token.
        raise Failure("bad_setting", f"{path} is damaged. Delete it, and add the libraries again.") from None


@contextmanager
def editing_libraries(settings: Settings) -> Iterator[dict[str, Library]]:
    """Saves them afterwards, for the owner's eyes only."""
    path = _path(settings)
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        libraries = read_libraries(settings)
        yield libraries
        partial = path.with_suffix(".partial")
        with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(LIBRARIES.dump_json(libraries, indent=2))
        partial.replace(path)


def _path(settings: Settings) -> Path:
    return settings.movie_agent_home / "libraries.json"
