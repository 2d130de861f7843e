"""Who gets in."""

import ipaddress
import re
import secrets
from contextlib import suppress

from fastapi import Request
from starlette.datastructures import Headers

from movie_agent.settings import Settings
from movie_cypher import Failure

# Everything else needs a key, so a new route is closed until it is named here.
OPEN = re.compile(r"/(health|ready|static(/\w+)?/[\w.-]+|movie-agent/playground/?)?")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def admit(settings: Settings, path: str, headers: Headers) -> str | None:
    """The user that the key stands for, where there are keys. Raises if the request may not enter."""
    if not settings.movie_agent_api_keys:
        _check_origin(settings, headers)
        return None
    scheme, _, given = headers.get("authorization", "").partition(" ")
    for key, user_id in settings.movie_agent_api_keys.items():
        if scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode("latin-1"), key.encode()):
            return user_id
    if not OPEN.fullmatch(path):
        raise Failure("bad_key", "This needs a valid API key. Send it as `Authorization: Bearer KEY`.")
    return None


def _check_origin(settings: Settings, headers: Headers) -> None:
    """With no keys, a web page must not reach us: neither from its own origin, nor by pointing its name at us."""
    host, origin = headers.get("host", "").lower(), headers.get("origin")
    allowed = [name.lower() for name in settings.movie_agent_allowed_hosts]
    remedy = "Add the name to MOVIE_AGENT_ALLOWED_HOSTS, or set MOVIE_AGENT_API_KEYS."
    is_address = settings.movie_agent_allow_open and re.fullmatch(r"[\d.]+|[\da-f]*:[\da-f:]+", _name(host))
    if not (is_loopback(_name(host)) or _name(host) in allowed or is_address):
        raise Failure("forbidden", f"This service does not answer to that host name. {remedy}")
    if origin is not None and (site := origin.lower().partition("://")[2]) != host and _name(site) not in allowed:
        raise Failure("forbidden", f"Pages from another origin may not call this service. {remedy}")


def _name(host: str) -> str:
    return re.sub(r":\d+$", "", host).strip("[]")


def is_the_owner(settings: Settings, request: Request) -> bool:
    """Somebody at this machine: the service listens on loopback, and nothing shows a proxy or other people's keys."""
    is_proxied = "x-forwarded-for" in request.headers or "forwarded" in request.headers
    names = settings.movie_agent_host, request.scope["server"][0], _name(request.headers.get("host", ""))
    return all(map(is_loopback, names)) and not is_proxied and len({*settings.movie_agent_api_keys.values()}) < 2
