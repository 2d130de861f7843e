"""Reads the films of a Jellyfin server."""

from datetime import datetime
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field, RootModel
from pydantic.alias_generators import to_pascal

from movie_agent.data.libraries.records import Contents, OwnedFilm, imdb_id_of
from movie_agent.data.libraries.registry import Library
from movie_agent.data.libraries.server import Server
from movie_cypher import Failure
from movie_tools.results import listing

A_PAGE = 40
"""Early 10.11 takes about a second for each film with its people, and a reply has a minute."""
TICKS_A_MINUTE = 600_000_000
FILMS = {
    "recursive": "true",
    "includeItemTypes": "Movie",
    "collapseBoxSetItems": "false",
    "enableUserData": "true",
    "fields": "ProviderIds,OriginalTitle,Genres,Overview,People",
    "sortBy": "SortName,DateCreated",
    "limit": str(A_PAGE),
}


class Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal)


class About(Reply):
    id: str
    version: str


class Policy(Reply):
    is_administrator: bool = False


class Account(Reply):
    id: str
    name: str
    policy: Policy = Policy()


class Person(Reply):
    name: str | None = None
    type: str | None = None


class UserData(Reply):
    played: bool = False
    last_played_date: datetime | None = None


class Item(Reply):
    id: str
    name: str | None = None
    original_title: str | None = None
    production_year: int | None = None
    run_time_ticks: int | None = Field(None, lt=2**63)
    official_rating: str | None = None
    overview: str | None = None
    genres: list[str] | None = None
    people: list[Person] | None = None
    provider_ids: dict[str, str | None] | None = None
    image_tags: dict[str, str] | None = None
    user_data: UserData | None = None


class Page(Reply):
    items: list[Item]
    total_record_count: int


def connect(library: Library) -> Server:
    token = library.token.get_secret_value()
    return Server("Jellyfin", library.location, {"Authorization": f'MediaBrowser Token="{token}"'})


async def read_jellyfin(library: Library) -> Contents:
    async with connect(library) as server:
        account = _account(library, (await server.read("/Users", RootModel[list[Account]])).root)

        async def page_at(start: int) -> tuple[list[OwnedFilm], int]:
            page = await server.read("/Items", Page, {**FILMS, "userId": account.id, "startIndex": start})
            return [_film(item, library.location) for item in page.items], page.total_record_count

        return Contents(films=await server.every_page(page_at, int(FILMS["limit"])))


def _account(library: Library, accounts: list[Account]) -> Account:
    """An API key is nobody's, and what has been watched is one account's."""
    if library.account:
        possible = [account for account in accounts if account.name.casefold() == library.account.casefold()]
    elif library.user:
        possible = accounts
    else:
        possible = sorted(accounts, key=lambda account: not account.policy.is_administrator)[:1]
    if len(possible) != 1:
        names = listing([account.name for account in accounts], "or") or "it lists none"
        cause = f"has no account “{library.account}”" if library.account else "keeps watched films by account"
        raise Failure("bad_request", f"Jellyfin at {library.location} {cause}. Name one with --account: {names}.")
    return possible[0]


def _film(item: Item, address: str) -> OwnedFilm:
    id = quote(item.id, safe="")
    ids = {service.lower(): value for service, value in (item.provider_ids or {}).items()}
    watched = item.user_data or UserData()
    last_played = watched.last_played_date if watched.played else None
    return OwnedFilm(
        place=item.id,
        titles=[item.name or "", item.original_title or ""],
        year=item.production_year,
        imdb_id=imdb_id_of(ids.get("imdb")),
        minutes=round((item.run_time_ticks or 0) / TICKS_A_MINUTE),
        certificate=item.official_rating,
        summary=item.overview,
        genres=item.genres or [],
        directors=[person.name or "" for person in item.people or [] if person.type == "Director"],
        actors=[person.name or "" for person in item.people or [] if person.type == "Actor"],
        link=f"{address}/web/#/details?id={id}",
        poster=f"/Items/{id}/Images/Primary?maxWidth=500" if "Primary" in (item.image_tags or {}) else None,
        seen=watched.played,
        seen_on=last_played.date() if last_played else None,
    )
