"""How long Chromium takes to open a shelf of 5,000 films, from the address to the posters' titles.

python benchmarks/playground.py DATA... [--entries 5000]
"""

import argparse
import asyncio
import shutil
from functools import partial
from pathlib import Path

import httpx
import uvicorn
from playwright.async_api import Browser, async_playwright

from common import scratch, timed, with_vectors
from movie_agent import Agent, Settings, create_app
from movie_agent.stack.children import free_port
from movie_tools.shelving import add_entries
from shelf import USER, made_up_shelf

VIEWS = ["shelf", "shelf?sort=title&page=2", "shelf?show=rated&sort=rating", "shelf?search=the", "shelf?as=cards"]


async def open_views(browser: Browser, url: str) -> None:
    page = await browser.new_page(viewport={"width": 390, "height": 844})

    async def load(view: str) -> None:
        await page.goto("about:blank")
        await page.goto(f"{url}/?user_id={USER}#/{view}", wait_until="commit")
        await page.locator("main .poster").first.wait_for()

    await timed("load the page at a shelf's address", [partial(load, view) for view in VIEWS * 4], rounds=2)


async def measure(settings: Settings, size: int) -> None:
    async with Agent(settings) as agent:
        await with_vectors(agent)  # Or the service would make them while the page is timed.
        await add_entries(await agent.context(USER, writes=True), await made_up_shelf(agent, size), "the shelf")
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    app = create_app(settings.model_copy(update={"movie_agent_outside_posters": False, "movie_agent_no_model": True}))
    server = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None))
    serving = asyncio.create_task(server.serve())
    async with httpx.AsyncClient(timeout=None) as http, async_playwright() as playwright:
        while not (server.started and (await http.get(f"{url}/ready")).is_success):
            await asyncio.sleep(0.5)
        async with await playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            await open_views(browser, url)
    server.should_exit = True
    await serving


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--entries", type=int, default=5000)
    flags = parser.parse_args()
    with scratch(*flags.data) as settings:
        asyncio.run(measure(settings, flags.entries))
