"""An evening with the playground, on several devices and by keyboard, in real Chromium."""

import asyncio
import re
import threading
import time
from pathlib import Path

from playwright.async_api import expect

from browsing import PATIENCE_SECONDS, PHONE, ask, button, give_stars, link, open_view, refuse, send, told, use_strategy
from movie_cypher import Query
from movie_tools import Context
from scripted import Refusal, action
from support import HEAT, JAWS, wait_for

pytest_plugins = ["browsing"]


def said(http, user, message, thread=None):
    """As from another device. Returns the thread's id."""
    return http.post("/chat", json={"message": message, "user_id": user, "thread_id": thread}).json()["thread_id"]


async def test_a_thread_catches_up_with_another_device_and_sends_nothing_over_unseen_answers(visit, http, user):
    thread = said(http, user, "Who directed Jaws?")
    page = await visit(f"chat/{thread}")
    await page.locator(".card").wait_for()
    await page.clock.install(time=0)
    await page.clock.pause_at(PATIENCE_SECONDS)
    await page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    said(http, user, "Recommend a comedy", thread)
    await send(page, "Show me more")
    await expect(page.locator(".turn").last).to_contain_text("This was not sent")
    await expect(page.locator(".question")).to_have_text(["Who directed Jaws?", "Recommend a comedy", "Show me more"])
    assert len(http.get(f"/threads/{thread}?user_id={user}").json()["turns"]) == 2
    await page.clock.resume()
    await button(page, "Retry").click()
    await expect(page.locator(".how")).to_have_count(3)

    said(http, user, "Who directed Alien?", thread)
    await page.evaluate("delete document.hidden; dispatchEvent(new Event('focus'))")
    await expect(page.locator(".answer").last).to_contain_text("Ridley Scott")
    http.delete(f"/threads/{thread}?user_id={user}")
    await page.evaluate("dispatchEvent(new Event('focus'))")
    await expect(page.get_by_role("alert")).to_have_text("That conversation is no longer here.")
    await send(page, "Who directed Jaws?")
    await expect(page.locator(".question")).to_have_text(["Who directed Jaws?"])
    await expect(page.locator(".answer")).to_contain_text("Spielberg")


async def test_a_write_that_is_stopped_or_reloaded_over_shows_once_as_stored(visit, reader, rated, monkeypatch):
    async def slow_write(*arguments):
        reached.set()
        await asyncio.to_thread(release.wait, PATIENCE_SECONDS)
        return await write(*arguments)

    async def lose_the_answer(route):
        await route.fetch()
        lost.set()

    write, reached, release, lost = Context.write, threading.Event(), threading.Event(), asyncio.Event()
    monkeypatch.setattr(Context, "write", slow_write)
    page = await visit()
    await send(page, reader.learn("note", "I hated [Heat|hated]"))
    assert await asyncio.to_thread(reached.wait, PATIENCE_SECONDS)
    await button(page, "Stop").click()
    release.set()
    await expect(page.locator(".answer").first).to_contain_text("Heat (1995)")
    await expect(page.locator(".turn")).to_have_count(1)
    assert list(rated()) == [HEAT]

    await link(page, "New conversation").click()
    await page.locator(".welcome").wait_for()
    await page.route("**/chat/stream", lose_the_answer)
    await send(page, "Jaws was brilliant")
    await lost.wait()
    await page.reload()
    await expect(page.locator(".answer").first).to_contain_text("Jaws (1975)")
    await expect(page.locator(".turn")).to_have_count(1)
    await expect(page.locator(".threads li")).to_have_count(2)


async def test_a_conversation_that_is_used_again_is_not_deleted(visit, http, user):
    thread = said(http, user, "Who directed Jaws?")
    page = await visit()
    delete = button(page, "Delete “Who directed Jaws?”")
    await delete.wait_for()
    await page.clock.install(time=0)
    await page.clock.pause_at(PATIENCE_SECONDS)
    await delete.click()
    await open_view(page, f"chat/{thread}")
    await delete.click()
    said(http, user, "Who directed Alien?", thread)
    await page.clock.fast_forward(9000)
    await expect(page.locator(".threads").get_by_role("alert")).to_have_text("Not deleted. It has a new message.")


async def test_the_keyboard_reaches_cards_conversations_and_the_message_box_and_back_keeps_the_card(visit):
    page = await visit()
    message, titles = page.get_by_label("Message"), page.locator(".card h3 a")
    await expect(message).to_be_focused()
    await ask(page, "List dramas")
    for key, target in [("Escape", 0), ("ArrowRight", 1), ("j", 2), ("k", 1)]:
        await page.keyboard.press(key)
        await expect(titles.nth(target)).to_be_focused()
    await expect(page.locator(".card:has([tabindex='0'])")).to_have_count(1)
    await page.keyboard.press("Enter")
    await page.locator(".film").wait_for()
    await page.go_back()
    await expect(titles.nth(1)).to_be_focused()
    await page.keyboard.press("c")
    await expect(page.locator(".threads a")).to_be_focused()
    await page.evaluate("scrollTo(0, 0)")
    await page.keyboard.press("/")
    await page.keyboard.type("jack/c")
    assert await page.evaluate("scrollY") == 0

    await button(page.locator(".card").first, "Seen").click()
    await told(page, "seen")
    await page.keyboard.press("Control+z")
    await told(page, "Undone")
    await expect(message).to_have_value("jack/c")


async def test_a_double_click_keeps_its_undo_and_a_reload_keeps_the_stars(visit, shelf):
    page = await visit(f"film/{JAWS}")
    await expect(page.get_by_label("What it is like")).to_contain_text(re.compile("suspenseful.*13.*gore.*Model-w"))
    await expect(page.get_by_label("If you like this")).to_contain_text("Alien")
    await button(page, "Watchlist").dblclick()
    await told(page, "added to Watchlist")
    await button(page, "Undo").click()
    await told(page, "Undone")
    assert shelf() == {}

    await page.clock.install(time=0)
    await page.clock.pause_at(PATIENCE_SECONDS)
    await page.get_by_label("Rate Jaws (1975)").press("ArrowRight")
    await page.reload()
    await asyncio.to_thread(wait_for, lambda: shelf().get(JAWS, {}).get("rating") == 0.5)


async def test_a_film_is_chosen_by_its_card_and_next_day_another_device_asks_how_it_was(visit, shelf):
    page = await visit()
    await ask(page, "Recommend a comedy")
    cards = page.locator(".turn").last.locator(".card")
    await expect(page.get_by_text("Descriptions are model-written")).to_be_visible()
    await expect(cards.first.locator(".reason")).not_to_contain_text(await cards.first.locator(".pitch").inner_text())
    passed = await cards.last.locator("h3").inner_text()
    await button(cards.last, "Not this one").click()
    await expect(page.locator(".how")).to_have_count(2)
    await expect(cards.last.locator("h3 a")).to_be_focused()
    await expect(cards.last).to_be_in_viewport(ratio=0.99)
    assert passed not in await cards.locator("h3").all_inner_texts()
    title = await cards.first.locator("h3").inner_text()
    await button(cards.first, "Watch this").click()
    await expect(page.locator("[data-chosen=true] h3")).to_have_text(title)
    await expect(page.get_by_label("Your last film")).to_have_count(0)

    phone = await visit("settings", PHONE)
    await phone.clock.set_system_time(time.time() + 24 * 3600)
    await link(phone, "Chat").tap()
    question = phone.get_by_label("Your last film")
    await expect(question).to_contain_text(f"How was {title}?")
    await give_stars(question, 4)
    await expect(question).to_have_count(0)
    assert [(each["movie"]["title"], each["rating"], "seen_on" in each) for each in shelf().values()] == [
        (title, 4, True)
    ]


async def test_on_a_phone_a_sorted_list_its_chips_and_its_graph_are_whole(visit, reader):
    page = await visit(device=PHONE)
    labelled = (
        "[best|sort] [dramas|genre] [from 1960 to 2020|year] without [Tom Cruise|not_person], no [horror|not_genre]"
    )
    await ask(page, reader.learn("films.find", labelled))
    await expect(page.locator(".answer").first).to_have_text(re.compile(r"best rated first \(1–10 of \d+\):$"))
    await expect(page.locator(".card .genres", has_text="Drama")).to_have_count(10)
    await expect(page.locator(".request button").last).to_be_in_viewport(ratio=0.99)
    await page.get_by_text("How I got this").tap()
    title = await page.locator(".card h3").first.inner_text()
    await expect(page.locator(".film-node", has_text=title)).to_have_count(1)
    assert await page.locator(".picture").evaluate("picture => picture.scrollWidth <= picture.clientWidth")

    await ask(page, reader.learn("films.change", "like [Heat|like]"))
    await ask(page, reader.learn("films.change", "[under three hours|length]"))
    await expect(page.locator(".request button").last).to_contain_text("180 minutes")
    await expect(page.locator(".request button").last).to_be_in_viewport(ratio=0.99)


async def test_a_viewer_is_told_of_faults_in_plain_words(visit):
    page = await visit("tastes")
    await page.get_by_label("An actor or director to leave out").fill("Zzyzx Qwerty")
    await button(page, "Add").click()
    await told(page, "Your tastes were not changed. I ")
    await open_view(page, "shelf?sort=sideways")
    await expect(page.get_by_role("alert").locator("> p")).to_contain_text("could not take that")

    await refuse(page, "**/shelf?*")
    await open_view(page, "chat")
    await expect(page.get_by_role("alert")).to_contain_text("Your watchlist could not be loaded. The database is away.")
    await page.unroute_all()
    await refuse(page, "**/chat/stream", "POST")
    await send(page, "Who directed Jaws?")
    await button(page, "Retry").wait_for()
    await expect(page.get_by_text("No Neo4j.")).to_be_hidden()
    await link(page, "New conversation").click()
    await expect(page.locator(".welcome")).to_be_visible()

    locked = {"error": {"code": "bad_key", "message": "Send it as `Authorization: Bearer KEY`."}}
    await page.route("**/chat/stream", lambda route: route.fulfill(status=401, json=locked))
    await send(page, "Who directed Jaws?")
    await expect(page.get_by_label("API key")).to_be_visible()
    await expect(page.locator("body")).not_to_contain_text("Bearer")


async def test_a_turn_that_fails_after_its_write_shows_as_stored(visit, model, rated):
    page = await visit()
    await use_strategy(page, "react-json")
    model.says(action("Memory", movie="Jaws", rating=5), Refusal(400))
    await send(page, "Jaws was brilliant")
    await expect(page.locator(".turn")).to_have_text([re.compile("Jaws .1975. 5 stars.*I was interrupted", re.DOTALL)])
    assert rated() == {JAWS: 5}


async def test_a_films_page_tells_the_owners_part_of_a_note_from_the_models(visit, agent):
    mark = Query(Path("test"), "MATCH (m:Movie {id: $id}) SET m.noteByOwner = $fields", {}, writes=True)
    await agent.graph.run(mark, id=JAWS, fields=["age", "kin"])
    try:
        page = await visit(f"film/{JAWS}")
        await expect(page.locator(".noted")).to_contain_text("owner of this service: age. The rest is model-written")
    finally:
        await agent.graph.run(mark, id=JAWS, fields=None)


async def test_a_film_can_be_chosen_from_a_comparison(visit, reader):
    page = await visit()
    await ask(page, reader.learn("compare", "which is [shorter|sort], [Jaws|movie] or [Heat|movie]"))
    await expect(page.locator(".picks button")).to_have_text(["Watch this", "Watch this"])
    await button(page.get_by_label("Decide on Jaws (1975)"), "Watch this").click()
    await expect(page.locator("[data-chosen=true] h3")).to_have_text("Jaws")


async def test_unfolded_chips_stay_while_parts_are_dropped_and_fold_at_the_next_message(visit, reader):
    page = await visit(device=PHONE)
    labelled = "[dramas|genre] [from 1960 to 2020|year] without [Tom Cruise|not_person], no [horror|not_genre]"
    await ask(page, reader.learn("films.find", labelled))
    await page.locator(".looking > button").tap()
    await page.locator(".request button", has_text="Tom Cruise").tap()
    await expect(page.locator(".how")).to_have_count(2)
    await expect(page.locator(".looking")).to_have_attribute("data-all", "true")
    await ask(page, "Show me more")
    await expect(page.locator(".looking")).to_have_attribute("data-all", "false")
