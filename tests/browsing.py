"""Real Chromium, for the playground's tests."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
async def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on PATH")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=QUIET) as browser,
    ):
        yield browser


@pytest.fixture
async def visit(chromium, http, user, model):
    """Opens the playground in a new profile. A script error, or anything that its policy blocks, fails the test."""
    profiles, errors = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    async def open_page(view="chat", device=DESKTOP, url=None, **options):
        profile = await chromium.new_context(**device, reduced_motion="reduce", **options)
        profiles.append(profile)
        profile.on("weberror", lambda event: errors.append(event.error.stack))
        profile.on("console", on_console)
        page = await profile.new_page()
        await page.goto(url or f"{http.base_url}/?user_id={user}#/{view}")
        return page

    yield open_page
    for profile in profiles:
        await profile.close()
    assert errors == []


@pytest.fixture
def shelf(http, user):
    """Each entry by its film's id, as the service has it."""
    return lambda: {entry["movie"]["id"]: entry for entry in http.get(f"/users/{user}/shelf").json()["entries"]}


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


async def open_view(page, view):
    await page.evaluate("view => { location.hash = `#/${view}` }", view)


async def send(page, message):
    await page.get_by_label("Message").fill(message)
    await page.get_by_label("Message").press("Enter")


async def ask(page, message):
    """Waits for the answer."""
    await expect(page.locator(".welcome, .how").first).to_be_visible()
    answered = await page.locator(".how").count()
    await send(page, message)
    await expect(page.locator(".how")).to_have_count(answered + 1)


async def use_strategy(page, name):
    await link(page, "Chat").wait_for()
    await open_view(page, "settings")
    await page.get_by_label("Strategy").select_option(name)
    await link(page, "Chat").click()


async def give_stars(within, rating):
    stars = within.locator(".rate .stars")
    await stars.wait_for()
    box = await stars.bounding_box()
    await stars.click(position={"x": box["width"] * (rating - 0.25) / 5, "y": box["height"] / 2})


async def told(page, text):
    await expect(page.locator(".toast")).to_contain_text(text)


async def refuse(page, pattern, method="GET"):
    """Has the service seem to fail such requests, until `page.unroute_all`."""

    async def answer(route):
        if route.request.method != method:
            return await route.fallback()
        return await route.fulfill(status=503, json={"error": {"code": "neo4j_unavailable", "message": "No Neo4j."}})

    await page.route(pattern, answer)
