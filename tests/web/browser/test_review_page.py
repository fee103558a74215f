import re

from playwright.sync_api import expect

from tests.histories.writing import one_hand
from tests.mistakes.test_totals import HANDS
from tests.survey.test_survey import wait_until


def test_nothing_set_for_one_hand_decides_the_next(page):
    page.goto("/review?hand=77")
    page.fill("#text", one_hand(1, folds=False))
    expect(page.locator("[data-hand]")).to_contain_text("hand 1")
    expect(page.locator("#text")).to_be_hidden()
    page.get_by_text("Another hand").click()
    page.fill("#site", "ggpoker")
    page.get_by_text("Change the ranges").click()
    page.fill("#oop_range", "QJs")
    expect(page.locator("#method")).to_contain_text("as you gave it")
    page.fill("#text", one_hand(2, folds=False) + "\n\n" + one_hand(3, folds=False))
    expect(page.locator("[data-hand]")).to_contain_text("hand 2")
    expect(page.locator("#method")).not_to_contain_text("as you gave it")
    page.get_by_text("Another hand").click()
    expect(page.locator("#site")).to_have_value("")
    page.fill("#hand", "3")
    expect(page.locator("[data-hand]")).to_contain_text("hand 3")
    page.fill("#hand", "4")
    expect(page.locator("#hand-error")).to_contain_text("no hand '4' in the text")


def test_solving_further_narrows_the_noise(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/review?oop_range=99,QJs&ip_range=KK")
    page.fill("#text", one_hand(1, folds=False).replace("$100 in", "$20 in"))
    page.get_by_role("button", name="Solve and grade").click()
    expect(page.locator("#headline")).to_have_text("Your river call cost 11 bb")
    river = page.locator(".grade:visible")
    expect(river).to_contain_text("Options within 0.4 bb of the best")
    page.get_by_text("How this is worked out").click()
    page.get_by_role("button", name="Solve further").click()
    expect(river).to_contain_text("Options within 0.2 bb of the best")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_example_is_stepped_through_and_its_address_keeps_the_step(page):
    page.goto("/review")
    caption, lesson = page.locator(".caption:visible"), page.locator(".lesson article:visible")
    expect(caption).to_have_text("BTN bet 7 bb.")
    expect(lesson).to_contain_text("Blunder")
    assert len(page.inner_text("main").split()) <= 300
    page.keyboard.press("ArrowLeft")
    expect(caption).to_have_text("You checked.")
    expect(lesson).to_have_count(0)
    page.get_by_role("button", name="Flop call Best", exact=True).click()
    page.get_by_role("button", name="Next").click()
    expect(caption).to_have_text("You called 2 bb.")
    expect(page).to_have_url(re.compile("step=9"))
    page.reload()
    expect(page.locator(".middle .cards:visible")).to_have_attribute("aria-label", "KsTd4s2c")
    page.locator("#text").press("ArrowRight")
    expect(caption).to_have_text("You called 2 bb.")
    page.fill("#text", one_hand(1, folds=True))
    expect(caption).to_have_text("BTN bet 2.75 bb.")
    assert len(page.inner_text("main").split()) <= 300


def test_every_hand_is_graded_and_its_mistakes_drilled(page, address):
    page.set_viewport_size({"width": 360, "height": 740})
    page.request.put(f"{address}/api/v1/imports/all?name=a.txt", data="\n\n".join(HANDS))
    job = page.request.post(f"{address}/api/v1/imports/all").json()
    wait_until(lambda: page.request.get(f"{address}/api/v1/jobs/{job['id']}").json()["state"] == "done")
    page.goto("/players")
    page.get_by_role("link", name="Grade every hand").click()
    page.get_by_role("button", name="Grade every hand").click()
    expect(page.locator("#coverage")).to_contain_text("4 of the 5 hands")
    expect(page.locator("#costliest")).to_contain_text("Blunder: call loses")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Drill these mistakes").click()
    expect(page.locator("#stage")).to_contain_text("This is your hand")
    page.wait_for_load_state()
    page.keyboard.press("f")
    expect(page.locator("#grade")).to_contain_text("fold")
