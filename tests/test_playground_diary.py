"""The diary, statistics and the household, in real Chromium."""

from uuid import uuid4

from playwright.async_api import expect

from browsing import PHONE, ask, axe_faults, button, link, open_view, told
from support import ALIEN, HEAT

pytest_plugins = ["browsing"]


async def test_a_viewing_keeps_its_day_west_of_greenwich_and_its_bar_opens_it(visit, http, user, reader):
    http.put(f"/users/{user}/diary/2023-01-02/{ALIEN}", json={"rating": 5})
    page = await visit(f"film/{HEAT}", timezone_id="America/Los_Angeles", locale="en-GB")
    await button(page, "Log a viewing").click()
    await page.get_by_label("Day", exact=True).fill("2024-03-15")
    await page.get_by_label("That day's rating").select_option("4.5")
    await page.get_by_label("Note").fill("<b>On the roof</b>")
    await button(page, "Save").click()
    await told(page, "15 Mar 2024")
    assert http.get(f"/users/{user}/time-zone").json() == {"time_zone": "America/Los_Angeles"}

    await open_view(page, "diary")
    await expect(page.locator(".diary li").first).to_contain_text("Fri 15")
    await expect(page.locator(".diary .remark")).to_have_text("<b>On the roof</b>")
    assert not await axe_faults(page)

    await link(page, "Stats").click()
    await page.get_by_label("Period").select_option("2024")
    await expect(link(page, "March 2024 1 film, 4.5 stars")).to_be_visible()
    assert not await axe_faults(page)
    await link(page, "Crime 1 film, 4.5 stars").click()
    await expect(page.locator(".tile .name")).to_have_text(["Heat"])

    http.put(f"/users/{user}/shelf/{ALIEN}", json={"lists": ["watchlist"]})
    await open_view(page, "chat")
    await ask(page, reader.learn("diary", "show my diary"))
    await expect(page.locator(".answer li a")).to_have_text(["Heat (1995)", "Alien (1979)"])
    await expect(page.locator(".card")).to_have_count(0)
    await ask(page, reader.learn("shelf", "what is on my [watchlist|list]?"))
    await expect(page.locator(".picks button")).to_have_text(["Watch this"])
    await ask(page, reader.learn("note", "I saw [Heat|seen] [on 1 May 2024|day]"))
    await expect(page.locator(".answer").last).to_contain_text("on 1 May 2024")


async def test_one_invites_and_another_reads_the_terms_joins_and_leaves(visit, http, user):
    ann = await visit("household", PHONE)
    await ann.get_by_label("The others call you").fill("Ann")
    await button(ann, "Make a code").click()
    await expect(ann.locator(".invitation")).to_be_in_viewport()
    code = await ann.locator(".invitation").inner_text()
    await expect(ann.get_by_text("None yet. Press a list")).to_be_visible()
    await button(ann.get_by_role("group", name="Lists that you share"), "Watchlist").click()
    await told(ann, "Watchlist is shared")

    sam = await visit(url=f"{http.base_url}/?user_id={uuid4().hex}#/household")
    await sam.get_by_label("The code that you were given").fill("mistyped")
    await button(sam, "Read the invitation").click()
    await told(sam, "That code is wrong")
    await sam.get_by_label("The code that you were given").fill(code)
    await button(sam, "Read the invitation").click()
    await expect(sam.get_by_role("status").filter(has_text="Ann invites you")).to_contain_text("seen or refused")
    assert await sam.locator(".toast").count() == 0
    await button(sam, "Accept").click()
    await expect(link(sam, "Ann's watchlist")).to_be_visible()
    await expect(sam.get_by_text("“for Ann and me”")).to_be_visible()
    assert not await axe_faults(sam)
    await button(sam, "Leave the household").click()
    await button(sam, "Yes, leave now").click()
    await told(sam, "You have left")
    assert http.get(f"/users/{user}/household").json()["others"] == []
