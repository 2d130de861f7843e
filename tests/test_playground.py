"""In real Chromium."""

import shutil

import pytest
from playwright.async_api import async_playwright, expect
from starlette.applications import Starlette
from starlette.routing import Mount

from scripted import Held, decision
from support import CLASSIC_KONG, JAWS, serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
async def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not on PATH")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=chromium, args=QUIET) as browser,
    ):
        yield browser


@pytest.fixture
async def page(browser, http, user, model):
    page, errors = await browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on(
        "console", lambda message: errors.append(message.text) if "Content Security Policy" in message.text else None
    )
    await page.goto(f"{http.base_url}/?user_id={user}")
    await expect(page.locator("#model")).to_contain_text(user)
    yield page
    await page.close()
    assert errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def send(page, message):
    await page.get_by_label("Message").fill(message)
    await page.get_by_label("Message").press("Enter")


async def test_an_answer_has_cards_stars_and_its_evidence_and_survives_a_reload(page, rated):
    await send(page, "Jaws was made by whom?")
    await button(page, "4 stars").click()
    await expect(button(page, "4 stars")).to_have_attribute("aria-pressed", "true")
    assert rated() == {JAWS: 4}
    await page.get_by_text("How I got this").click()
    await expect(page.get_by_text("Cypher: by_id")).to_be_visible()
    await page.reload()
    await page.get_by_text("How I got this").click()
    await button(page, "Tell me about Steven Spielberg").press("Enter")
    await expect(page.locator(".question").last).to_have_text("Tell me about Steven Spielberg")


async def test_which_one_is_answered_with_a_button_and_ratings_are_managed(page, rated):
    await send(page, "King Kong was brilliant")
    await button(page, "King Kong (1933)").click()
    await expect(page.locator(".answer").last).to_contain_text("Saved")
    assert rated() == {CLASSIC_KONG: 5}
    await button(page, "My ratings").click()
    await button(page, "Delete the rating of King Kong (1933)").click()
    await expect(page.get_by_text("Nothing yet")).to_be_visible()
    await page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Name,Year,Rating\\nJaws,1975,3"], "ratings.csv"));
        dispatchEvent(new DragEvent("drop", {dataTransfer}));
    }""")
    await expect(page.locator("#rated")).to_contain_text("Jaws (1975)")


async def test_stop_cancels_and_retry_asks_again(page, model):
    model.says(held := Held(), decision("Smalltalk", topic="greeting"))
    await send(page, "howdy")
    assert held.reached.wait(20)
    await button(page, "Stop").click()
    assert held.abandoned.wait(20)
    await button(page, "Retry").click()
    await expect(page.locator(".answer")).to_contain_text("Hello!")


async def test_a_plan_is_ticked_off(page, model):
    model.says('{"steps":[{"ask":"when was Jaws first released"}]}')
    await page.get_by_label("Strategy").select_option("plan")
    await send(page, "when was Jaws first released")
    await expect(page.locator(".plan li")).to_have_attribute("data-status", "answered")


async def test_enter_does_not_send_while_composing(page):
    await page.get_by_label("Message").fill("안녕")
    await page.get_by_label("Message").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    await expect(page.get_by_label("Message")).to_have_value("안녕")


async def test_a_tool_runs_from_its_form_and_titles_stay_text(page):
    await button(page, "Tools").click()
    await page.locator("#tool").select_option("Search")
    await page.locator("[name=genres]").select_option("IMAX")
    await button(page, "Run").click()
    await expect(page.locator(".card h3")).to_have_text("=<img src=x onerror=alert(1)>")


async def test_the_banner_says_what_is_not_ready(page, model):
    model.models = []
    await expect(page.locator("#banner")).to_contain_text("Ollama does not have scripted")


async def test_it_works_with_a_key_behind_a_prefix_on_a_phone(page, settings):
    def prefixed(app):
        return Starlette(routes=[Mount("/films", app)], lifespan=lambda _: app.router.lifespan_context(app))

    with serving(settings.model_copy(update={"movie_agent_api_keys": {"key-1": "ann"}}), prefixed, "/films") as http:
        await page.set_viewport_size({"width": 360, "height": 700})
        await page.goto(f"{http.base_url}movie-agent/playground")
        await expect(page.locator("#banner")).to_contain_text("API key")
        await page.locator("#menu").click()
        await page.get_by_label("API key").fill("key-1")
        await button(page, "Chat").click()
        await expect(page.locator("#banner")).to_be_hidden()
        await send(page, "pick me a film")
        await expect(page.locator(".card")).to_have_count(5)
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
