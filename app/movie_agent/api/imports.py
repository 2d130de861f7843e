"""A user's history, in and out as files."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from movie_agent.api.access import TheAgent, User
from movie_agent.films.imports.transfer import ImportReport, export_ratings, import_ratings
from movie_tools import Context

router = APIRouter(prefix="/users/{user_id}", tags=["imports"])

FILE_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}


@router.post("/ratings/import", openapi_extra=FILE_BODY)
async def import_file(
    user: User, request: Request, agent: TheAgent, filename: Annotated[str, Query(max_length=200)] = "The file"
) -> ImportReport:
    """The body is a Letterboxd export (the zip, or one CSV) or an IMDb export."""
    return await import_ratings(await agent.context(user), await request.body(), filename)


@router.get("/ratings/export", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_file(user: User, agent: TheAgent) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="ratings.csv"'}
    return Response(await export_ratings(Context(agent.graph, user)), headers=headers, media_type="text/csv")
