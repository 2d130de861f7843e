"""Films, the shelf and imports, in real Chromium."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from browsing import DESKTOP, PHONE, button, give_stars, link, open_view, refuse, told
from support import ALIEN, CLASSIC_KONG, FARGO, HEAT, JAWS

pytest_plugins = ["browsing"]


async def choose_file(page, name, text):
    await page.get_by_label("Choose a file").set_input_files({"name": name, "mimeType": "", "buffer": text.encode()})


async def test_each_mark_is_one_tap_keeps_the_others_and_can_be_undone(visit, http, user, shelf):
    page = await visit(f"film/{JAWS}")
    await button(page, "Seen").click()
    await expect(button(page, "Seen")).to_have_attribute("aria-pressed", "true")
    http.put(f"/users/{user}/shelf/{JAWS}", json={"lists": ["From another device"]})
    await button(page, "Watchlist").click()
    await told(page, "added to Watchlist")
    assert shelf()[JAWS]["lists"] == ["From another device", "watchlist"]

    await button(page, "Not interested").click()
    await told(page, "not interested")
    assert (shelf()[JAWS]["unwanted"], shelf()[JAWS]["lists"]) == (True, ["From another device"])
    await button(page, "Undo").click()
    await expect(button(page, "Not interested")).to_have_attribute("aria-pressed", "false")
    await expect(button(page, "Watchlist")).to_have_attribute("aria-pressed", "true")

    await page.get_by_label("Rate Jaws (1975)").press("End")
    await page.keyboard.press("ArrowLeft")
    await told(page, "4.5 stars")
    await button(page, "Remove the rating").click()
    await told(page, "rating removed")
    await page.keyboard.press("Control+z")
    await told(page, "Undone")
    assert shelf()[JAWS]["rating"] == 4.5

    await refuse(page, "**/shelf/*", "PUT")
    await give_stars(page, 1)
    await told(page, "Jaws (1975) was not changed. The database is away.")
    await expect(page.locator(".toast")).to_be_in_viewport()
    await expect(page.get_by_label("Rate Jaws (1975)")).to_have_value("4.5")


async def test_a_film_leads_to_its_people_and_to_more_like_it(visit):
    page = await visit(f"film/{ALIEN}")
    await expect(page.locator(".story")).to_contain_text("a creature stalks the crew")
    await link(page, "Sigourney Weaver Ripley").click()
    await page.reload()
    await page.locator(".tile a", has_text="Aliens").click()
    await button(page, "More like this").click()
    await expect(page.locator(".answer").first).to_contain_text("Aliens (1986)")
    await expect(page.locator(".card")).to_have_count(5)


async def test_a_poster_covers_the_drawing_where_there_is_one(visit):
    page = await visit("settings")
    picture = await page.screenshot(clip={"x": 0, "y": 0, "width": 2, "height": 3})
    await page.route("**/films/*jaws*/poster", lambda route: route.fulfill(body=picture, content_type="image/png"))
    await open_view(page, "person/Roy Scheider")
    await expect(page.locator(".tile", has_text="Jaws").locator("img")).to_have_js_property("naturalWidth", 2)
    await expect(page.locator(".tile", has_text="Lantern Bay").locator(".poster > *")).to_have_class(["artwork"])


async def test_a_shelf_of_1000_is_searched_sorted_and_paged_in_its_address(visit, http, user):
    entries = [{"movie": {"id": f"own-{n}", "title": f"Film {n:04}"}, "rating": n % 10 / 2 + 0.5} for n in range(1000)]
    export = {"format": "movie-agent-shelf", "version": 1, "entries": entries}
    http.post(f"/users/{user}/ratings/import", json=export).raise_for_status()
    page = await visit("shelf")
    names = page.locator(".tile .name")
    await expect(page.locator(".total")).to_have_text("1,000 films")
    await expect(names).to_have_count(48)
    await expect(page.locator(".tiles [tabindex='0']")).to_have_count(2)

    await page.get_by_label("Sort").select_option("title")
    await page.get_by_label("Search your shelf").fill("film 02")
    await expect(page.locator(".total")).to_have_text("100 films")
    await button(page, "Next").click()
    await page.reload()
    await expect(names.first).to_have_text("Film 0248")
    await expect(page.get_by_label("Search your shelf")).to_have_value("film 02")

    await names.last.click()
    await expect(page.get_by_text("The catalogue does not have this film")).to_be_visible()
    await button(page, "Back").click()
    await expect(names.last).to_be_in_viewport()
    http.delete(f"/users/{user}")


async def test_the_shelf_works_by_keyboard_and_a_removal_keeps_the_focus_nearby(visit, http, user, shelf):
    for id in (ALIEN, FARGO, HEAT):
        http.put(f"/users/{user}/shelf/{id}", json={"rating": 4, "lists": ["watchlist"]})
    page = await visit("shelf?sort=title")
    await button(page, "Show cards").press("Tab")
    await page.keyboard.press("ArrowRight")
    await page.keyboard.press("Delete")
    await expect(page.locator(".tile .name")).to_have_text(["Alien", "Heat"])
    await expect(page.locator(".tile a", has_text="Heat")).to_be_focused()
    assert FARGO not in shelf()
    await page.keyboard.press("Control+z")
    await expect(page.locator(".tile .name")).to_have_text(["Alien", "Fargo", "Heat"])

    await button(page, "Watchlist 3").click()
    await button(page, "Remove Heat (1995) from Watchlist").click()
    await told(page, "removed from Watchlist")
    await button(page, "Show cards").click()
    await expect(page.locator(".card h3")).to_have_text(["Alien", "Fargo"])
    assert (shelf()[HEAT]["rating"], shelf()[HEAT]["lists"]) == (4, [])


async def test_tastes_are_set_and_lifted(visit, http, user):
    page = await visit("tastes")
    await button(page.get_by_label("Genres I prefer"), "Horror").click()
    await button(page.get_by_label("Genres to leave out"), "Horror").click()
    await page.get_by_label("An actor or director to leave out").fill("tom hanks")
    await button(page, "Add").click()
    await button(page, "Remove: Tom Hanks").click()
    await told(page, "Tom Hanks: no rule")
    await button(page, "Undo").click()
    await told(page, "Undone")
    expected = {"never_genres": ["Horror"], "always_genres": [], "never_people": ["Tom Hanks"], "only_owned": False}
    assert http.get(f"/users/{user}/tastes").json() == expected


async def test_a_first_visit_offers_films_to_rate(visit, rated):
    page = await visit()
    await page.get_by_role("link", name="Rate a few films").click()
    await give_stars(page.locator(".card").first, 5)
    await expect(page.locator(".onward")).to_contain_text("1 rating")
    first = await page.locator(".card h3").all_inner_texts()
    await button(page, "Show others").click()
    await expect(page.locator(".card h3").first).not_to_have_text(first[0])
    assert not set(first) & set(await page.locator(".card h3").all_inner_texts())
    await button(page, "Suggest a film").click()
    await expect(page.locator(".answer").first).to_contain_text("your ratings")
    assert list(rated().values()) == [5]


async def test_a_dropped_file_is_reported_in_full_settled_exported_and_undone(visit, http, user, rated):
    http.put(f"/users/{user}/ratings/{FARGO}", json={"rating": 5})
    page = await visit()
    await page.locator(".welcome").wait_for()
    await page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "ratings.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        "Name,Year,Rating\nJaws,1975,3\nFargo,1996,5\nKing Kong,,4\nUnheard Of,2001,2",
    )
    await page.get_by_role("button", name="King Kong (1933)").click()
    await button(page, "2 Stored").wait_for()
    assert rated() == {FARGO: 5, JAWS: 3, CLASSIC_KONG: 4}
    await button(page, "2 Stored").click()
    await page.set_viewport_size({"width": 320, "height": 740})
    assert (await page.locator(".rows li", has_text="King Kong").bounding_box())["height"] < 100
    await page.set_viewport_size(DESKTOP["viewport"])
    await button(page, "Change the film for King Kong").click()
    await button(page, "None of these").click()
    await button(page, "2 Waiting").click()
    await button(page, "Change the film for King Kong").click()
    await page.get_by_role("button", name="King Kong (1933)").click()
    await button(page, "2 Stored").wait_for()
    await button(page, "1 Left unchanged").click()
    await page.reload()
    await expect(page.locator(".rows li")).to_have_text([re.compile(r"Fargo \(1996\).*already")])

    await link(page, "Import and export").click()
    async with page.expect_download() as download:
        await button(page, "Export JSON").click()
    assert len(json.loads(Path(await (await download.value).path()).read_text())["entries"]) == 3

    await link(page, "ratings.csv").click()
    await button(page, "Undo this import").click()
    await button(page, "Yes, take it all back").click()
    await told(page, "2 films put back")
    assert rated() == {FARGO: 5}


async def test_an_import_says_why_it_failed_asks_whose_it_is_and_what_it_lists(visit, shelf):
    page = await visit("import")
    await choose_file(page, "ratings.csv", "Name,Year,Rating\nJaws,1975,eleven")
    await expect(page.get_by_role("alert")).to_contain_text("line 2")

    rows = [
        f"{name},2024-01-0{n} 20:00:00,02:00:00,{title}," for n, name, title in [(1, "Ann", "Heat"), (2, "Bo", "Jaws")]
    ]
    header = "Profile Name,Start Time,Duration,Title,Supplemental Video Type"
    await choose_file(page, "ViewingActivity.csv", "\n".join([header, *rows]))
    await button(page, "Ann").click()
    await link(page, "Heat (1995)").wait_for()

    await link(page, "Import and export").click()
    await choose_file(page, "films.csv", "Date,Name,Year,Letterboxd URI\n2024-01-01,Alien,1979,")
    await button(page, "My watchlist").click()
    await expect(page.locator(".rows li", has_text="Alien")).to_contain_text("on Watchlist")
    assert {id: entry["seen"] for id, entry in shelf().items()} == {HEAT: True, ALIEN: False}


async def test_a_search_that_finds_nothing_in_one_list_can_be_widened(visit, http, user):
    http.put(f"/users/{user}/shelf/{HEAT}", json={"rating": 4})
    page = await visit("shelf?list=watchlist&search=heat")
    await button(page, "Search the whole shelf").click()
    await expect(page.locator(".tile .name")).to_have_text(["Heat"])


async def test_on_a_phone_the_open_list_is_named_on_the_screen(visit, http, user):
    http.put(f"/users/{user}/shelf/{HEAT}", json={"lists": ["Sundays"]})
    page = await visit("shelf?list=Sundays", PHONE)
    await expect(button(page, "Sundays 1")).to_be_in_viewport(ratio=0.9)
