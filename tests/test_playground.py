"""The chat and the frame around it, in real Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from browsing import (
    DESKTOP,
    PATIENCE_SECONDS,
    PHONE,
    ask,
    axe_faults,
    button,
    give_stars,
    link,
    open_view,
    refuse,
    send,
    told,
    use_strategy,
)
from scripted import Held, Refusal, action
from support import HEAT, JAWS, serving, wait_for

pytest_plugins = ["browsing"]


async def test_an_answer_has_its_card_and_its_evidence_and_survives_a_reload(visit, rated):
    page = await visit()
    await ask(page, "Who directed Jaws?")
    await expect(page.locator(".card .facts")).to_contain_text(re.compile("1975.*2h 4m.*PG"))
    await give_stars(page, 3.5)
    await told(page, "Jaws (1975): 3.5 stars")
    assert rated() == {JAWS: 3.5}

    await page.reload()
    await expect(page.get_by_label("Rate Jaws (1975)")).to_have_value("3.5")
    await expect(page.locator(".threads time")).to_have_text("Today")
    await page.get_by_text("How I got this").click()
    await expect(page.locator(".labelled mark").last).to_contain_text("Jaws")
    await expect(page.locator(".how pre").first).to_contain_text('entity: "Jaws')
    await expect(page.locator(".how")).to_contain_text(re.compile(r"by the trained reader, \d+% sure"))
    await expect(page.get_by_text("Cypher: by_id")).to_be_visible()
    await link(page.locator(".picture"), "Steven Spielberg").press("Enter")
    await expect(page.locator("h1")).to_have_text("Steven Spielberg")


async def test_a_chip_drops_its_condition_and_what_was_not_used_is_said_above_the_cards(visit, reader):
    page = await visit()
    await ask(page, "Recommend a comedy from the 1990s")
    await expect(page.locator(".request button")).to_have_count(2)
    await expect(page.locator(".card").first).to_contain_text("IMDb")
    await page.locator(".request button", has_text="Comedy").click()
    await expect(page.locator(".request button")).to_have_text([re.compile("199")])
    await button(page, "More like these").click()
    await expect(page.locator(".question").last).to_have_text("More like these")

    await ask(page, reader.learn("films.suggest", "something [cosy|mood] like [Heat|like] or [Zqxv Wjkp|like]"))
    turn = page.locator(".turn").last
    await expect(turn.locator(".note:has(~ .cards)")).to_contain_text("Zqxv Wjkp")
    await expect(turn.locator(".answer", has_text="Zqxv Wjkp")).to_have_count(0)
    await button(page, "Remove: cosy").click()
    await expect(page.locator(".question").last).to_have_text("Drop “cosy”")


async def test_a_search_names_each_film_once_and_goes_on_with_a_tap(visit):
    page = await visit()
    await ask(page, "List dramas")
    await expect(page.locator(".answer")).to_have_text(re.compile(r"^Drama films \(1–10 of \d+\):$"))
    await expect(page.locator(".card")).to_have_count(10)
    await button(page, "Show me more").click()
    await expect(page.locator(".answer").last).to_contain_text("(11–")


async def test_cards_stand_under_their_heading_whatever_follows(visit, model):
    page = await visit()
    await use_strategy(page, "react-json")
    model.says(action("Recommender", genre="Comedy"), action("Information", entity="Jaws", fact="directors"))
    model.says(*["not a step"] * 3)  # The tools' own sentences are then the answer.
    await ask(page, "a comedy, and who directed Jaws")
    heading = page.locator(".answer", has_text="Try these")
    await expect(heading).not_to_contain_text("Spielberg")
    await expect(heading.locator("+ .cards .reason")).to_have_count(5)
    await expect(page.locator(".answer", has_text="Spielberg").locator("+ .cards h3")).to_have_text("Jaws")


async def test_a_rating_made_in_passing_does_not_part_a_heading_from_its_cards(visit, reader, rated):
    page = await visit()
    await ask(page, reader.learn("films.suggest", "loved [Heat|loved], what next?"))
    heading = page.locator(".answer:has(+ .cards .reason)")
    await expect(heading).to_have_text(re.compile(r"try these:$"))
    assert rated() == {HEAT: 5}


async def test_a_command_in_an_answer_is_shown_as_code_and_markup_as_text(visit, model):
    page = await visit()
    await use_strategy(page, "react-json")
    model.says("Final Answer: Run `movie-agent update` <b>now</b>.")
    await ask(page, "howdy")
    await expect(page.locator(".answer")).to_have_text("Run movie-agent update <b>now</b>.")
    await expect(page.locator(".answer *")).to_have_text(["movie-agent update"])


async def test_advice_to_update_leads_to_settings_and_names_no_command(visit, reader):
    page = await visit()
    await ask(page, reader.learn("directors", "Who directed [Zqxv Wjkp|movie]?"))
    await expect(link(page.locator(".answer"), "An update in Settings")).to_have_attribute("href", "#/settings")
    await expect(page.locator("[aria-live]", has_text="An update in Settings")).to_be_attached()
    await expect(page.locator("body")).not_to_contain_text("movie-agent update")


async def test_the_chat_leads_to_settings_where_all_of_a_users_data_is_erased(visit, http, user, reader, shelf):
    http.put(f"/users/{user}/shelf/{JAWS}", json={"seen": True})
    page = await visit()
    await ask(page, reader.learn("erase", "delete all my data"))
    await page.get_by_label("Message").fill("a draft")
    await link(page.locator(".answer"), "Settings").click()
    await button(page, "Erase all my data").dblclick()
    await expect(page.get_by_label("API key")).to_have_count(0)
    assert list(shelf()) == [JAWS]
    await button(page, "Erase it all").click()
    await expect(page.locator(".welcome")).to_be_visible()
    assert (shelf(), http.get(f"/users/{user}/threads").json()) == ({}, [])
    assert "a draft" not in await page.evaluate("JSON.stringify(localStorage)")


async def test_an_option_works_only_while_its_question_is_open(visit):
    page = await visit()
    await ask(page, "Who directed King Kong?")
    await button(page, "King Kong (1933)").click()
    await expect(page.locator(".answer").last).to_contain_text("Cooper")
    await expect(button(page, "King Kong (2005)")).to_have_count(0)


async def test_a_model_that_hangs_blocks_nothing_and_only_stop_stops_it(visit, model):
    page = await visit()
    await use_strategy(page, "react-json")
    model.says(held := Held(), "Final Answer: Hello!")
    await page.get_by_label("Message").fill("howdy")
    await button(page, "Send").dblclick()
    assert held.reached.wait(PATIENCE_SECONDS)
    await link(page, "Shelf").click()
    await expect(page.get_by_text("Nothing here yet")).to_be_visible()
    await link(page, "Chat").click()
    assert not held.abandoned.is_set()
    await button(page, "Stop").click()
    assert held.abandoned.wait(PATIENCE_SECONDS)
    await button(page, "Retry").click()
    await expect(page.locator(".answer")).to_contain_text("Hello!")
    await expect(page.locator(".question")).to_have_text(["howdy"])


async def test_a_failed_message_and_a_draft_outlive_a_reload_and_errors_do_not_pile_up(visit, model):
    page = await visit()
    await use_strategy(page, "react-json")
    model.says(Refusal(400, "first refusal"), Refusal(400, "second refusal"))
    await send(page, "howdy")
    await button(page, "Retry").click()
    await expect(page.get_by_role("alert")).to_have_text([re.compile("second refusal")])
    await page.get_by_label("Message").fill("안녕")
    await page.get_by_label("Message").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    await page.reload()
    await button(page, "Edit").click()
    await expect(page.get_by_label("Message")).to_have_value("howdy\n안녕")


async def test_a_plan_is_ticked_off_while_it_runs(visit, model):
    page = await visit()
    await use_strategy(page, "plan")
    model.says('{"steps": [{"ask": "Who directed Jaws?"}, {"ask": "Who directed Alien?"}]}', conclusion := Held("{}"))
    await send(page, "Who directed Jaws, and who directed Alien?")
    ticked = ["Who directed Jaws?: answered", "Who directed Alien?: answered"]
    await expect(page.locator("[aria-busy=true] .plan li")).to_have_text(ticked)
    await expect(page.get_by_label("Steps")).to_contain_text("Looking it up")
    conclusion.release.set()
    await expect(page.locator(".card h3")).to_have_text(["Jaws", "Alien"])
    await expect(page.locator(".plan li")).to_have_text(ticked)
    await expect(page.locator(".written:visible")).to_have_count(1)


async def test_deleting_a_conversation_can_be_undone_and_a_failure_shows_beside_it(visit, http, user):
    def threads():
        return http.get(f"/users/{user}/threads").json()

    http.post("/chat", json={"message": "Who directed Jaws?", "user_id": user})
    page = await visit(f"chat/{threads()[0]['thread_id']}")
    delete = button(page, "Delete “Who directed Jaws?”")
    await delete.wait_for()
    await page.clock.install(time=0)
    await page.clock.pause_at(PATIENCE_SECONDS)  # Or a slow machine would miss the time to undo.
    await delete.press("Enter")
    await expect(page.locator(".welcome")).to_be_visible()
    await page.keyboard.press("Enter")  # Undo has the focus.
    await page.clock.fast_forward(9000)
    await expect(delete).to_be_attached()
    assert len(threads()) == 1

    await refuse(page, "**/threads/*", "DELETE")
    await delete.click()
    await page.clock.fast_forward(9000)
    await expect(page.locator(".threads").get_by_role("alert")).to_have_text(re.compile("Not deleted. The database"))

    await page.unroute_all()
    await delete.click()
    await page.reload()
    wait_for(lambda: threads() == [])


@pytest.mark.parametrize(("view", "pattern"), [("chat/{}", "**/threads/*"), ("shelf", "**/shelf?*")])
async def test_what_fails_to_load_does_not_look_empty(visit, http, user, view, pattern):
    thread = http.post("/chat", json={"message": "Who directed Jaws?", "user_id": user}).json()["thread_id"]
    http.put(f"/users/{user}/shelf/{JAWS}", json={"seen": True})
    page = await visit("settings")
    await refuse(page, pattern)
    await open_view(page, view.format(thread))
    await expect(page.get_by_role("alert")).to_contain_text("No Neo4j.")
    await page.unroute_all()
    await button(page, "Try again").click()
    await expect(page.locator("main .poster")).to_have_count(1)
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_it_says_what_is_not_ready_for_as_long_as_that_lasts(visit, http):
    page = await visit()
    await refuse(page, "**/ready")
    await page.clock.install()
    await page.reload()
    await expect(page.locator(".notices")).to_have_text(re.compile("The database is away.*No Neo4j."))
    loading = http.get("/ready").json() | {"background": ["Reading a library."], "model_state": "Downloading: 40%."}
    await page.route("**/ready", lambda route: route.fulfill(json=loading))
    await page.clock.fast_forward(3000)
    await expect(page.locator(".notices")).to_have_text("Reading a library.")
    await expect(page.locator(".welcome")).to_contain_text("Downloading: 40%.")


async def test_a_tool_runs_from_its_form_and_titles_stay_text(visit):
    page = await visit("tools")
    await page.get_by_label("Tool", exact=True).select_option("Search")
    await page.reload()
    await page.locator("[name=genres]").select_option("IMAX")
    await button(page, "Run").click()
    await expect(page.locator(".card h3")).to_have_text("=<img src=x onerror=alert(1)>")

    await page.get_by_label("Add an argument").select_option("year_to")
    await page.locator("[name=year_to]").fill("1900")
    await button(page, "Run").click()
    await expect(page.locator(".answer")).to_contain_text(re.compile("IMAX.*1900"))


async def test_a_change_of_key_leaves_nothing_in_any_tab_even_behind_a_prefix(visit, settings, user):
    def prefixed(app):
        return Starlette(routes=[Mount("/films", app)], lifespan=lambda _: app.router.lifespan_context(app))

    async def enter(key):
        await page.get_by_label("API key").fill(key)
        await button(page, "Use this key").click()

    async def everything(tab):
        return await tab.content() + await tab.evaluate("JSON.stringify([localStorage, document.title, location.href])")

    keys = {"key-1": f"{user}/ann", "key-2": f"{user}/bob"}
    with serving(settings.model_copy(update={"movie_agent_api_keys": keys}), prefixed, "/films") as http:
        page = await visit(url=f"{http.base_url}movie-agent/playground")
        await enter("wrong")
        await expect(page.get_by_text("does not know that API key")).to_be_visible()
        assert await axe_faults(page) == []
        await enter("key-1")
        await ask(page, "Who directed Jaws?")
        await give_stars(page, 4)
        await told(page, "4 stars")
        await page.get_by_label("Message").fill("Jaws again")
        other = await page.context.new_page()
        await other.goto(page.url)
        await expect(other.get_by_label("Message")).to_have_value("Jaws again")

        await open_view(page, "settings")
        await enter("key-2")
        for tab in (page, other):
            await expect(tab.locator(".who")).to_have_text(keys["key-2"])
            await expect(tab.get_by_label("Message")).to_have_value("")
            assert "Jaws" not in await everything(tab)
        await page.go_back()
        await expect(page.get_by_role("alert")).to_contain_text("no longer here")

        await open_view(page, "settings")
        await button(page, "Forget my key").click()
        await expect(page.get_by_text("needs an API key")).to_be_visible()
        assert user not in await everything(page)


async def test_on_a_phone_the_drawer_takes_the_taps_beside_it_and_targets_fit_a_finger(visit, shelf):
    page = await visit(f"film/{JAWS}", PHONE)
    star = await page.locator(".rate .icon").nth(4).bounding_box()
    beside = await button(page, "More like this").bounding_box()
    assert min(star["width"], star["height"], beside["width"], beside["height"]) >= 44

    await button(page, "Conversations and settings").tap()
    await page.touchscreen.tap(beside["x"] + beside["width"] - 4, beside["y"] + 20)
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await button(page, "Conversations and settings").tap()
    await page.get_by_role("dialog").get_by_text("Settings").wait_for()
    assert await axe_faults(page) == []
    await page.keyboard.press("Escape")
    await expect(button(page, "Conversations and settings")).to_be_focused()
    assert "#/film/" in page.url

    await page.touchscreen.tap(star["x"] + 10, star["y"] + 20)
    await told(page, "4.5 stars")
    assert shelf()[JAWS]["rating"] == 4.5


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_every_view_fits_the_screen_and_passes_axe_in_light_and_dark(visit, http, user, device):
    report = http.post(f"/users/{user}/ratings/import", content="Title,Rating\nJaws,4\nKing Kong,3").json()
    http.put(f"/users/{user}/shelf/{JAWS}", json={"lists": ["watchlist", "Film club"]})
    thread = http.post("/chat", json={"message": "Recommend a comedy", "user_id": user}).json()["thread_id"]
    views = {
        "chat": ".welcome .chips",
        f"chat/{thread}": ".card",
        f"film/{JAWS}": ".marks [aria-pressed=true]",
        "person/Steven Spielberg": ".tile",
        "shelf": ".tile",
        "rate": ".card",
        "tastes": "[role=group] button",
        "import": ".rows a",
        f"import/{report['id']}": ".outcomes",
        "tools/Information": "form.tool",
        "settings": ".sources",
    }
    page = await visit("settings", device)
    for view, content in views.items():
        await open_view(page, view)
        await page.locator(f"main {content}").first.wait_for()
        if thread in view:
            await page.get_by_text("How I got this").click()
            await page.locator(".labelled").wait_for()
        if view == "shelf":
            await expect(page.locator(".tabs a").last).to_be_in_viewport(ratio=0.9)
        assert await page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"], view
        assert await axe_faults(page) == [], view


async def test_enter_during_a_turn_keeps_the_message_and_says_to_wait_until_the_answer_comes(visit):
    page = await visit()
    held = asyncio.Queue()
    await page.route("**/chat/stream", held.put)
    await send(page, "Who directed Jaws?")
    route = await asyncio.wait_for(held.get(), PATIENCE_SECONDS)
    await send(page, "Who directed Alien?")
    await told(page, "Wait for this answer")
    await route.continue_()
    await expect(page.locator(".answer")).to_contain_text("Spielberg")
    await expect(page.locator(".toast")).to_have_count(0, timeout=5000)  # Left alone, it stays for 10 seconds.
    await expect(page.get_by_label("Message")).to_have_value("Who directed Alien?")


async def test_a_device_that_is_offline_is_told_so(visit):
    page = await visit()
    await page.locator(".ways").wait_for()
    await page.context.set_offline(True)
    await send(page, "Who directed Jaws?")
    await expect(page.locator(".turn")).to_contain_text("This device is offline.")
