"""Paths that cross pages."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.histories.writing import one_hand


def test_a_regular_finds_their_biggest_leak_drills_it_and_reviews_a_hand(page):
    # Aces only call. These hands end on the flop, since one that is called down takes a minute to grade.
    hands = [one_hand(number, folds=True).replace("Qc Jc", "Ac Ad") for number in range(10, 40)]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("march.txt", "\n\n".join(hands))
        archive.writestr("notes.txt", "call less")
    page.goto("/players")
    page.locator("#drop [type=file]").set_input_files(
        {"name": "hands.zip", "mimeType": "application/zip", "buffer": packed.getvalue()}
    )
    expect(page.locator("#imported")).to_contain_text("30 hands imported, 0 already here, 1 skipped")
    expect(page.locator("#changes")).to_contain_text("Play before the flop is not graded yet.")
    page.locator("#grading").get_by_role("button", name="Grade it").click()
    leak = page.locator("#changes li").first
    expect(leak).to_contain_text("3-bet more in the big blind against the button's open. You 3-bet 0%")
    expect(page.locator("#changes-more")).to_contain_text("3-bet AA.")

    leak.get_by_role("link", name="Drill").click()
    expect(page.locator(".actions")).to_be_visible()
    page.keyboard.press("c")
    expect(page.locator("#grade")).to_contain_text("call")

    page.goto("/players")
    leak.get_by_role("link", name="Hands").click()
    page.get_by_role("link", name="Review", exact=True).last.click()
    expect(page.locator("#method")).to_contain_text("easured from")
    expect(page.locator("[data-hand]")).to_contain_text("hand 39")
    page.get_by_text("Change the ranges").click()
    page.fill("#oop_range", "AA,99,KQs")
    page.fill("#ip_range", "KK,AA")
    expect(page).to_have_url(re.compile("ip_range=KK"))
    page.get_by_role("button", name="Solve and grade").click()
    expect(page.locator("#headline")).to_contain_text("bb")
    page.get_by_text("How this is worked out").click()
    expect(page.get_by_role("button", name="Solve further")).to_be_visible()


def test_a_row_of_the_audit_opens_its_exploit(page, address):
    hands = "\n\n".join(
        one_hand(900 + number, folds=False, blind="station", button="me") for number in range(20)
    )
    page.request.put(f"{address}/api/v1/imports/a?name=a.txt", data=hands)
    job = page.request.post(f"{address}/api/v1/imports/a").json()
    while job["state"] != "done":
        job = page.request.get(f"{address}/api/v1/jobs/{job['id']}").json()
        assert job["state"] != "failed"
        page.wait_for_timeout(100)
    page.goto("/players?player=station&by=street,position,size")
    page.locator("#rows tr", has_text="river").get_by_role("link", name="Exploit").click()
    expect(page.locator("#folds")).to_have_value("0%")
    page.get_by_role("button", name="Find the exploit").click()
    expect(page.locator("#headline")).to_contain_text("+")
    page.set_viewport_size({"width": 390, "height": 740})
    assert page.locator(".scroll").last.evaluate("box => box.scrollWidth - box.clientWidth") <= 1


def test_a_spot_carries_over_without_retyping(page):
    page.goto("/?pot=40&bet=30")
    page.locator(".carry").get_by_role("link", name="Ranges").click()
    expect(page.locator("#headline")).to_have_text("57.1%")
    page.fill("#board", "Ah8c4d2s9s")
    expect(page).to_have_url(re.compile("board=Ah8c"))
    page.locator(".carry").get_by_role("link", name="Solver").click()
    expect(page.locator(".trail")).to_contain_text("bet 30")
    page.locator(".carry").get_by_role("link", name="Train").click()
    expect(page.locator(".middle .cards")).to_have_attribute("aria-label", "Ah8c4d2s9s")
    expect(page.locator(".actions")).to_be_visible()
    page.keyboard.press("f")
    page.locator(".carry").get_by_role("link", name="Calculator").click()
    expect(page.locator("#pot")).to_have_value("40")


@pytest.mark.parametrize(
    "path",
    [
        "/ranges",
        "/ranges?view=bluff",
        "/solver",
        "/survey",
        "/train",
        "/progress",
        "/players",
        "/review",
        "/exploit",
    ],
)
def test_no_page_overflows_a_phone(page, path):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(path)
    page.wait_for_selector("main .panel:visible")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("path", ["/?players=4", "/streets", "/ranges?view=bluff", "/survey"])
def test_no_table_hides_a_column_behind_its_edge(page, path):
    page.goto(path)
    page.wait_for_selector(".scroll")
    for width in (1280, 1024, 880, 390):
        page.set_viewport_size({"width": width, "height": 740})
        hidden = page.locator(".scroll").evaluate_all(
            "all => all.map(box => box.scrollWidth - box.clientWidth)"
        )
        assert max(hidden) <= 1, width
