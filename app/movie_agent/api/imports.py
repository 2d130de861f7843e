"""A user's history, in and out as files."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from movie_agent.api.dependencies import PathId, TheAgent, User
from movie_agent.api.errors import Problem
from movie_agent.core.question import Id
from movie_agent.data.dates import Order
from movie_agent.data.imports.entries import Kind, Stated, Unclear
from movie_agent.data.imports.ratings_csv import export_ratings
from movie_agent.data.imports.report import ImportReport, ImportRow, ImportSummary
from movie_agent.data.imports.stored_reports import list_imports, read_report
from movie_agent.data.imports.transfer import import_ratings
from movie_agent.data.imports.waiting import settle, undo_import
from movie_cypher.schema import ensure_users
from movie_tools import Context
from movie_tools.shelving import Undone

router = APIRouter(prefix="/users/{user_id}", tags=["imports"])

FILE_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}


class Choice(BaseModel):
    movie_id: Id | None = Field(description="A candidate's id, or any film's. Null for none of the candidates.")


class Answer(BaseModel):
    value: str
    label: str


class ImportProblem(Problem):
    parameter: str | None = Field(None, description="If the message is a question: the parameter that answers it.")
    options: list[Answer] | None = None
    profiles: list[str] | None = Field(None, description="With the code `choose_profile`: those in the file.")


class ImportRefusal(BaseModel):
    error: ImportProblem


@router.post(
    "/ratings/import", openapi_extra=FILE_BODY, response_model=ImportReport, responses={422: {"model": ImportRefusal}}
)
async def import_file(
    user: User,
    request: Request,
    agent: TheAgent,
    filename: Annotated[str, Query(max_length=200)] = "The file",
    kind: Annotated[Kind | None, Query(description="What a single file lists, where it does not say.")] = None,
    list_name: Annotated[str | None, Query(alias="list", max_length=100, description="The list to put it on.")] = None,
    profile: Annotated[str | None, Query(max_length=200, description="Whose Netflix history to take.")] = None,
    ratings: Annotated[str | None, Query(max_length=200, description="The column of your ratings, or `none`.")] = None,
    scale: Annotated[int | None, Query(ge=2, le=100, description="What the ratings are out of.")] = None,
    dates: Order | None = None,
) -> ImportReport | Response:
    """The body is a table of films, or an export of Letterboxd, Trakt, Netflix or movie-agent."""
    stated = Stated(kind, list_name, profile, ratings, scale, dates).checked()
    context = await agent.context(user, writes=True)
    try:
        # It goes on if the caller, or a proxy, stops waiting. The report can be read later.
        return await asyncio.shield(import_ratings(context, await request.body(), filename, stated))
    except Unclear as asked:
        problem = ImportProblem(code=asked.code, message=asked.message, parameter=asked.parameter)
        problem.options = [Answer(value=value, label=label) for value, label in asked.options.items()]
        problem.profiles = list(asked.options) if asked.parameter == "profile" else None
        return JSONResponse(ImportRefusal(error=problem).model_dump(), 422)


@router.get("/imports")
async def list_reports(user: User, agent: TheAgent) -> list[ImportSummary]:
    """The user's imports, the latest first."""
    return await list_imports(await agent.context(user))


@router.get("/imports/{import_id}")
async def get_report(user: User, import_id: PathId, agent: TheAgent) -> ImportReport:
    """An import's report, as it stands now."""
    return await read_report(await agent.context(user), import_id)


@router.put("/imports/{import_id}/rows/{number}")
async def settle_row(
    user: User, import_id: PathId, number: Annotated[int, Path(ge=1, le=10**6)], choice: Choice, agent: TheAgent
) -> ImportRow:
    """Says which film a row means. It can be said again, to change the answer."""
    return await settle(await agent.context(user, writes=True), import_id, number, choice.movie_id)


@router.post("/imports/{import_id}/undo")
async def undo_whole(user: User, import_id: PathId, agent: TheAgent) -> Undone:
    """Undoes an import, with the rows that were settled or arrived later."""
    return await undo_import(await agent.context(user, writes=True), import_id)


@router.get("/ratings/export", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_file(user: User, agent: TheAgent) -> Response:
    await ensure_users(agent.graph)
    headers = {"Content-Disposition": 'attachment; filename="ratings.csv"'}
    return Response(await export_ratings(Context(agent.graph, user)), headers=headers, media_type="text/csv")
