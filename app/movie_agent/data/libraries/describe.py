"""Makes a `Library` of what the owner typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import SecretStr

from movie_agent.data.libraries import jellyfin, plex
from movie_agent.data.libraries.registry import Library, LibraryKind, checked_name
from movie_agent.data.libraries.server import Server, checked_address
from movie_cypher import Failure


async def describe_library(
    location: str, kind: LibraryKind | None, name: str | None, token: Callable[[], str]
) -> Library:
    """A server is asked what it is, with no token. `token` is called only for a server."""
    if kind == "folder" or (kind is None and "://" not in location):
        folder = Path(location).expanduser().resolve()
        if not folder.is_dir():
            raise Failure("bad_request", f"{location} is not a folder. A server's address begins with http://.")
        plain = "-".join(re.findall(r"\w+", folder.name.lower()))[:60] or "folder"
        return Library(name=checked_name(name or plain), kind="folder", location=str(folder))
    address = checked_address(location)
    kind = kind or await _kind_at(address)
    name, secret = checked_name(name or kind), token().strip()
    if not re.fullmatch(r"[\w.~+/=-]{1,2000}", secret, re.ASCII):
        raise Failure("bad_request", "The token is empty, or has characters that no token has. Copy it again.")
    return Library(name=name, kind=kind, location=address, token=SecretStr(secret))


async def _kind_at(address: str) -> LibraryKind:
    async with Server("The server", address, {}) as server:
        try:
            await server.read("/System/Info/Public", jellyfin.About)
            return "jellyfin"
        except Failure as failure:
            if failure.code == "library_unreachable":
                raise
        with suppress(Failure):
            await server.read("/identity", plex.Container[plex.Identity])
            return "plex"
    raise server.failure("answers neither as Jellyfin nor as Plex does. Check the address, or state its --kind.")
