"""GET requests to a media server, within limits. No message quotes a header or a reply, so none holds a token."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Self, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from movie_agent.data.libraries.records import MOST_FILMS, OwnedFilm, too_many_films
from movie_cypher import Failure

A_PAGE, LARGEST_REPLY, REPLY_SECONDS = 200, 30 * 2**20, 60
PLEX_DIRECT = (
    "If it is a Plex that requires secure connections, give its plex.direct address, as in "
    "https://192-168-1-5.ID.plex.direct:32400: Plex's web app shows it under a film's Get Info, View XML."
)

Reply = TypeVar("Reply", bound=BaseModel)
PageAt = Callable[[int], Awaitable[tuple[list[OwnedFilm], int]]]
Parameters = Mapping[str, str | int]


def checked_address(text: str) -> str:
    """Without what a browser's address bar adds."""
    try:
        url = httpx.URL(text.partition("#")[0])
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or (url.port or 0) > 65535:
        raise Failure("bad_request", "That is not a server's address. Write it as http://HOST:PORT.")
    if url.userinfo or url.query:
        raise Failure("bad_request", "Give the address without a password or a ?query. The token is given apart.")
    path = url.path.removesuffix("/index.html").rstrip("/").removesuffix("/web")
    return str(url.copy_with(path=path)).rstrip("/")


@cache
def _certificates() -> ssl.SSLContext:
    """The system's, so that the owner can trust a certificate of their own."""
    return ssl.create_default_context()


class Server:
    def __init__(self, product: str, address: str, headers: Mapping[str, str]) -> None:
        self.product, self.address = product, address
        # Neither a proxy nor a redirect may take the token elsewhere.
        self._http = httpx.AsyncClient(
            headers={"Accept": "application/json", **headers},
            timeout=httpx.Timeout(None, connect=10),
            verify=_certificates(),
            trust_env=False,
            follow_redirects=False,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def read(self, path: str, shape: type[Reply], parameters: Parameters | None = None) -> Reply:
        body = await self.get(path, parameters, LARGEST_REPLY, REPLY_SECONDS)
        try:
            return shape.model_validate_json(body)
        except ValidationError:
            raise self.failure(f"sent a reply to {path} that is cut short, or is not {self.product}'s.") from None

    async def get(self, path: str, parameters: Parameters | None, limit: int, seconds: float) -> bytes:
        body, has_answered = bytearray(), False
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream("GET", self.address + path, params=parameters) as reply,
            ):
                has_answered = True
                self._check(reply.status_code, path)
                async for piece in reply.aiter_bytes():
                    body += piece
                    if len(body) > limit:
                        raise self.failure(f"sent more than the limit of {limit >> 20} MB for {path}.")
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            cause = "is unreachable. Check that it is running, and its address."
            if "CERTIFICATE" in str(error):
                cause = "has a certificate that is not trusted. Name it in SSL_CERT_FILE."
                cause += self._if_plex()
            raise self.failure(cause, "library_unreachable") from None
        except TimeoutError:
            raise self.failure(f"did not answer within {seconds:g} s.") from None
        except httpx.HTTPError:
            if not has_answered:  # Plex does so to plain HTTP.
                raise self.failure(f"hung up without a reply.{self._if_plex()}", "library_unreachable") from None
            raise self.failure("broke off its reply. Try again.") from None
        return bytes(body)

    async def every_page(self, page_at: PageAt, stride: int | None = None) -> list[OwnedFilm]:
        """`page_at` gives the films from a position on, and how many there are in all.

        Give the `stride` of a page if pages may be short: Jellyfin drops hidden films after it has counted them.
        """
        page, total = await page_at(0)
        if total > MOST_FILMS:
            raise too_many_films(f"{self.product} at {self.address}")
        films = {film.place: film for film in page}
        position = stride or len(films)
        while position < total:
            had = len(films)
            page, total_now = await page_at(position)
            if total_now != total:
                raise self.failure("changed its films while they were being read. Try again.")
            films |= {film.place: film for film in page}
            if len(films) == had and (page or not stride):
                raise self.failure(f"broke off after {had:,} of its {total:,} films. Try again.")
            position += stride or len(films) - had
        return list(films.values())

    def failure(self, cause: str, code: str = "library_unavailable") -> Failure:
        return Failure(code, f"{self.product} at {self.address} {cause}")

    def _if_plex(self) -> str:
        return "" if self.product == "Jellyfin" or ".plex.direct" in self.address else f" {PLEX_DIRECT}"

    def _check(self, status: int, path: str) -> None:
        if status in (401, 403):
            raise self.failure("refused the token. Add the library again with a new one.")
        if 300 <= status < 400:
            raise self.failure("redirects elsewhere. Add the library with the address that it redirects to.")
        if status != 200:
            raise self.failure(f"answered {path} with status {status}.")
