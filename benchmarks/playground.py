"""How long Chromium takes to open a shelf of 5,000 films, from the address to the posters' titles.

    python benchmarks/playground.py [DATA...] [--entries 5000] [--port N]

With no DATA, it uses the database that the settings name, as users of its own whom it deletes.
"""

import argparse
import asyncio
import shutil
from functools import partial
from pathlib import Path

from playwright.async_api import Browser, async_playwright

from common import database, guests, made_up_shelf, service, timed, with_vectors
from movie_agent import Agent, Settings
from movie_tools.shelving import add_entries

VIEWS = ["shelf", "shelf?sort=title&page=2", "shelf?show=rated&sort=rating", "shelf?search=the", "shelf?as=cards"]


async def open_views(browser: Browser, url: str, user: str) -> None:
    page = await browser.new_page(viewport={"width": 390, "height": 844})

    async def load(view: str) -> None:
        await page.goto("about:blank")
        await page.goto(f"{url}/?user_id={user}#/{view}", wait_until="commit")
        await page.locator("main .poster").first.wait_for()

    await timed("load the page at a shelf's address", [partial(load, view) for view in VIEWS * 4], rounds=2)


async def measure(settings: Settings, size: int, port: int | None) -> None:
    async with Agent(settings) as agent, guests(agent, 1) as [user], async_playwright() as playwright:
        await with_vectors(agent)  # Or the service would make them while the page is timed.
        await add_entries(await agent.context(user, writes=True), await made_up_shelf(agent, size), "the shelf")
        with service(settings, port) as (url, _):
            async with await playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                await open_views(browser, url, user)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="*")
    parser.add_argument("--entries", type=int, default=5000)
    parser.add_argument("--port", type=int)
    flags = parser.parse_args()
    with database(*flags.data) as settings:
        asyncio.run(measure(settings, flags.entries, flags.port))
