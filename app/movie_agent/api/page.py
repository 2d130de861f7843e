"""Serves the playground."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).parent.parent / "playground"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

router = APIRouter(include_in_schema=False)


class Files(StaticFiles):
    """A browser must ask whether each has changed, or an upgrade would leave it with modules of two versions."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _page(root: str) -> HTMLResponse:
    """Every address in the page is relative, so it works behind any path prefix."""
    html = (FOLDER / "index.html").read_text("utf-8").replace('"static/', f'"{root}static/')
    return HTMLResponse(html, headers={"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"})


@router.get("/")
async def home() -> HTMLResponse:
    return _page("")


@router.get("/movie-agent/playground/")
async def playground() -> HTMLResponse:
    return _page("../../")


@router.get("/movie-agent/playground")
async def playground_without_slash() -> RedirectResponse:
    return RedirectResponse("playground/")
