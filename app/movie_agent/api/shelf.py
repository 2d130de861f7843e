"""A user's shelf and standing tastes, and undo."""

from datetime import date
from typing import Annotated, Self

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field, StrictBool, model_validator

from movie_agent.api.dependencies import PathId, Reading, Writing, name_change
from movie_agent.core.question import Id
from movie_agent.data.shelf.browse import Browsing, ShelfEntry, ShelfPage, browse, shown
from movie_agent.data.shelf.export import export_shelf
from movie_cypher import Failure
from movie_tools import Context, find_person, shelving
from movie_tools.results import Unanswered
from movie_tools.shelving import REMOVE, UNSEE, Edit, Entry, ListName, Tastes, Undone
from movie_tools.shelving.edit import Mark
from movie_tools.shelving.summary import MOST_LISTS, MOST_PEOPLE

router = APIRouter(prefix="/users/{user_id}", tags=["shelf"])


Names = Annotated[list[ListName], Field(max_length=MOST_LISTS)]


class Marks(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    rating: float | None = Field(None, ge=0.5, le=5, strict=True, description="Null removes it.")
    seen: StrictBool | None = Field(None, description="False removes the rating and all viewings too.")
    seen_on: date | None = Field(None, description="Moves the latest viewing to that day. Null removes it.")
    unwanted: StrictBool | None = None
    lists: Names | None = Field(None, description="All the lists that the film is on.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.seen is False and (self.rating or self.seen_on):
            raise ValueError("a film with a rating or a seen_on is seen; leave those out, or seen")
        return self

    def edit(self, entry: Entry) -> Edit:
        """The lists count by how they differ, since a client names them all to change one."""
        clear: list[Mark] = ["rating"] if "rating" in self.model_fields_set and not self.rating else []
        clear += UNSEE.clear if self.seen is False else []
        clear += ["unwanted"] if self.unwanted is False else []
        lists = Edit.between(entry, entry if self.lists is None else entry.but(lists=self.lists))
        days = Edit.between(entry, entry.but(**self.model_dump(include={"seen_on"}, exclude_unset=True)))
        marks = self.model_dump(exclude={"lists"}, exclude_none=True) | {"take_days": days.take_days, "log": days.log}
        return Edit(clear=clear, put_on=lists.put_on, take_off=lists.take_off, **marks)


@router.get("/shelf", response_model_exclude_none=True)
async def read_shelf(context: Reading, wanted: Annotated[Browsing, Query()]) -> ShelfPage:
    """A page of what the user has rated, seen, listed or turned down, with the counts of the whole shelf."""
    return await browse(context, wanted)


@router.get("/export", response_class=Response, responses={200: {"content": {"application/json": {}}}})
async def export_everything(context: Reading) -> Response:
    """The whole shelf and the standing tastes, as a file that an import reads back."""
    headers = {"Content-Disposition": 'attachment; filename="shelf.json"'}
    return Response(await export_shelf(context), headers=headers, media_type="application/json")


@router.get("/shelf/{movie_id}", response_model_exclude_none=True)
async def read_entry(context: Reading, movie_id: PathId) -> ShelfEntry:
    """One film's entry, which is empty if it is not on the shelf."""
    return (await shown(context, [await shelving.read_entry(context, movie_id)]))[0]


@router.put("/shelf/{movie_id}", response_model_exclude_none=True)
async def mark_film(context: Writing, movie_id: PathId, marks: Marks, response: Response) -> ShelfEntry:
    """Sets the marks that the body names, and keeps the rest."""
    change = await shelving.revise_entry(context, movie_id, marks.edit)
    name_change(response, change)
    return (await shown(context, [change.revisions[0].after]))[0]


@router.delete("/shelf/{movie_id}", status_code=204)
async def remove_film(context: Writing, movie_id: PathId, response: Response) -> None:
    """Takes a film off the shelf, with its rating and from all lists."""
    if await shelving.read_entries(context, [movie_id]):
        name_change(response, await shelving.revise_entry(context, movie_id, REMOVE))


@router.get("/tastes")
async def read_tastes(context: Reading) -> Tastes:
    """The rules that hold for all of the user's recommendations."""
    return (await shelving.read_summary(context)).tastes


@router.put("/tastes")
async def store_tastes(context: Writing, tastes: Tastes, response: Response) -> Tastes:
    """Sets the rules that the body names, and keeps the rest."""
    if tastes.only_owned and not context.catalogue.has_library and not (await read_tastes(context)).only_owned:
        raise Failure("bad_request", "No library is connected. Whoever runs this service can connect one.")
    given = tastes.model_dump(exclude_unset=True)
    if tastes.never_people:
        given["never_people"] = await _spelled(context, tastes.never_people)

    def revise(held: Tastes) -> Tastes:
        new = held.model_copy(update=given)
        for genre in sorted(set(new.never_genres) & set(new.always_genres)):
            raise Failure("bad_request", f"{genre} would be in both never_genres and always_genres. Take it from one.")
        return Tastes().joined_by(new)

    change = await shelving.revise_tastes(context, revise)
    name_change(response, change)
    assert change.tastes
    return change.tastes[1]


async def _spelled(context: Context, names: list[str]) -> list[str]:
    """As the graph spells them, or a rule would silently hold for nobody."""
    if len(names) > MOST_PEOPLE:
        raise Failure("shelf_full", f"A shelf holds {MOST_PEOPLE} people to avoid. Name fewer.")
    avoided = (await read_tastes(context)).never_people
    try:
        return [name if name in avoided else await find_person(context, name) for name in names]
    except Unanswered as stop:
        raise Failure("bad_request", stop.result.answer) from None


@router.post("/undo")
async def undo(context: Writing, change_id: Id | None = None, thread_id: Id | None = None) -> Undone:
    """Reverses the change with this id, else the thread's latest, else the latest that the user made anywhere."""
    undone = await shelving.undo(context, change_id, thread_id)
    if not undone:
        raise Failure("nothing_to_undo", "There is no such change to undo. It may be undone already, or too old.")
    return undone
