"""Real Chromium, for the playground's tests. They import it as well as plug it in, hence PYTEST_DONT_REWRITE."""

import shutil

import pytest
from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
PATIENCE_SECONDS = 60
"""Only a failing test waits so long."""
expect.set_options(timeout=PATIENCE_SECONDS * 1000)

READINGS = [
    ("directors", "Who directed [Jaws|movie]?"),
    ("directors", "Who directed [Alien|movie]?"),
    ("directors", "Who directed [King Kong|movie]?"),
    ("films.suggest", "Recommend a [comedy|genre]"),
    ("films.suggest", "Recommend a [comedy|genre] from the [1990s|year]"),
    ("films.suggest", "Recommend films like [Aliens (1986)|like]"),
    ("films.suggest", "Pick a film for tonight"),
    ("films.change", "More like these"),
    ("films.change", "Show me more"),
    ("films.find", "List [dramas|genre]"),
]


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
async def visit(chromium, http, user, model, reader):
    """Opens the playground in a new profile. A script error, or anything that its policy blocks, fails the test."""
    profiles, errors = [], []
    for intent, labelled in READINGS:
        reader.learn(intent, labelled)

    def on_console(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    async def open_page(view="chat", device=DESKTOP, url=None, **options):
        profile = await chromium.new_context(**device, reduced_motion="reduce", **options)
        profiles.append(profile)
        profile.set_default_timeout(PATIENCE_SECONDS * 1000)
        profile.on("weberror", lambda event: errors.append(event.error.stack))
        profile.on("console", on_console)
        page = await profile.new_page()
        await page.goto(url or f"{http.base_url}/?user_id={user}#/{view}")
        return page

    yield open_page
    for profile in profiles:
        await profile.close()
    assert not errors, errors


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
    """Waits for the answer, and before that for any turn that is still running."""
    await expect(page.locator(".welcome, .how").first).to_be_visible()
    await expect(button(page, "Stop")).to_have_count(0)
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


async def axe_faults(page):
    """Of any severity. The dark theme differs only in its colours, so only those are checked again."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(Axe().axe_script)
    faults = []
    for scheme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        await page.emulate_media(color_scheme=scheme)
        found = await page.evaluate(
            "async options => (await axe.run(options)).violations", rules | {"resultTypes": ["violations"]}
        )
        faults += [(scheme, fault["id"], fault["nodes"][0]["html"]) for fault in found]
    return faults


async def refuse(page, pattern, method="GET"):
    """Has the service seem to fail such requests, until `page.unroute_all`."""

    async def answer(route):
        if route.request.method != method:
            return await route.fallback()
        return await route.fulfill(status=503, json={"error": {"code": "neo4j_unavailable", "message": "No Neo4j."}})

    await page.route(pattern, answer)
