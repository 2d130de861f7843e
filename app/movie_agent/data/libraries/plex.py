"""Reads the films of a Plex server."""

import re
from datetime import UTC, datetime
from functools import partial
from typing import Generic, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from movie_agent.data.libraries.records import Contents, OwnedFilm, imdb_id_of
from movie_agent.data.libraries.registry import Library
from movie_agent.data.libraries.server import A_PAGE, Server

T = TypeVar("T")
POSTER = re.compile(r"/library/metadata/[0-9]+/thumb(/[0-9]+)?")
HOME_VIDEO_AGENTS = ("com.plexapp.agents.none", "tv.plex.agents.none")


class Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class Container(Reply, Generic[T]):
    content: T = Field(alias="MediaContainer")


class Identity(Reply):
    machine_identifier: str


class Section(Reply):
    key: str
    type: str
    agent: str = ""


class Sections(Reply):
    sections: list[Section] = Field([], alias="Directory")


class Tag(Reply):
    tag: str = ""


class Guid(Reply):
    id: str = ""


class Item(Reply):
    rating_key: str
    title: str = ""
    original_title: str = ""
    year: int | None = None
    duration: int = Field(0, lt=2**63)
    content_rating: str | None = None
    summary: str | None = None
    thumb: str = ""
    view_count: int = 0
    last_viewed_at: int | None = None
    old_guid: str = Field("", alias="guid")
    guids: list[Guid] = Field([], alias="Guid")
    genres: list[Tag] = Field([], alias="Genre")
    directors: list[Tag] = Field([], alias="Director")
    actors: list[Tag] = Field([], alias="Role")


class Page(Reply):
    size: int
    total_size: int | None = None
    items: list[Item] = Field([], alias="Metadata")


def connect(library: Library) -> Server:
    return Server("Plex", library.location, {"X-Plex-Token": library.token.get_secret_value()})


async def read_plex(library: Library) -> Contents:
    async with connect(library) as server:
        machine = (await server.read("/identity", Container[Identity])).content.machine_identifier
        details = f"{library.location}/web/index.html#!/server/{quote(machine, safe='')}/details?key="

        async def page_at(section: str, start: int) -> tuple[list[OwnedFilm], int]:
            which = {"type": 1, "includeGuids": 1, "X-Plex-Container-Start": start, "X-Plex-Container-Size": A_PAGE}
            path = f"/library/sections/{quote(section, safe='')}/all"
            page = (await server.read(path, Container[Page], which)).content
            return [_film(item, details) for item in page.items], page.total_size or page.size

        contents = Contents()
        for section in (await server.read("/library/sections", Container[Sections])).content.sections:
            if section.type == "movie" and section.agent not in HOME_VIDEO_AGENTS:
                contents.films += await server.every_page(partial(page_at, section.key))
        return contents


def _film(item: Item, details: str) -> OwnedFilm:
    guids = [guid.id for guid in item.guids] + [item.old_guid]
    viewed = item.last_viewed_at if item.view_count else None
    return OwnedFilm(
        place=item.rating_key,
        titles=[item.title, item.original_title],
        year=item.year,
        imdb_id=next(filter(None, map(imdb_id_of, guids)), None),  # Each agent writes it after a name of its own.
        minutes=round(item.duration / 60_000),
        certificate=item.content_rating,
        summary=item.summary,
        genres=[each.tag for each in item.genres],
        directors=[each.tag for each in item.directors],
        actors=[each.tag for each in item.actors],
        link=details + quote(f"/library/metadata/{item.rating_key}", safe=""),
        poster=item.thumb if POSTER.fullmatch(item.thumb) else None,
        seen=item.view_count > 0,
        seen_on=datetime.fromtimestamp(viewed, UTC).date() if viewed and 0 < viewed < 2**32 else None,
    )
