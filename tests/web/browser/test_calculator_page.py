import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.touch import swipe


def test_typing_buttons_and_slider(page):
    page.goto("/")
    headline = page.locator("#headline")
    expect(headline).to_have_text("60.2%")
    page.fill("#bet", "1/2 pot")
    expect(headline).to_have_text("66.7%")
    page.get_by_role("button", name="Pot", exact=True).click()
    expect(headline).to_have_text("50.0%")
    expect(page.locator("#slider")).to_have_value("100")
    page.locator("#slider").press("End")
    expect(headline).to_have_text("25.0%")
    expect(page.locator("#size-chart")).to_contain_text("300% pot")


def test_each_convention_fills_in_the_other(page):
    page.goto("/")
    expect(page.locator("#pot_with_bet")).to_have_value("166")
    page.fill("#pot_with_bet", "132")
    expect(page.locator("#pot")).to_have_value("66")
    expect(page.locator("#headline")).to_have_text("50.0%")
    page.fill("#bet", "33")
    expect(page.locator("#pot_with_bet")).to_have_value("99")


def test_the_address_reproduces_the_spot(page):
    page.goto("/")
    page.get_by_role("radio", name="3").check()
    page.get_by_text("Semi-bluff and corrected MDF").click()
    page.fill("#fold_equity", "40%")
    page.fill("#equity", "30%")
    expect(page).to_have_url(re.compile("&equity=30"))
    page.reload()
    expect(page.locator("#headline")).to_have_text("36.9%")
    expect(page.locator("#figure-mdf")).to_have_text("60.2%")
    expect(page.locator("#semibluff")).to_contain_text("+42.16")
    expect(page.locator("#equity")).to_be_visible()


def test_bad_input_is_kept_and_explained_beside_its_field(page):
    page.goto("/")
    page.fill("#pot", "-5")
    expect(page.locator("#pot-error")).to_contain_text("more than zero")
    expect(page.locator("#pot")).to_have_value("-5")
    expect(page.locator("#pot")).to_have_attribute("aria-invalid", "true")
    page.fill("#pot", "66")
    expect(page.locator("#pot-error")).to_be_hidden()
    expect(page.locator("#headline")).to_have_text("50.0%")


def test_a_slow_reply_never_overwrites_a_later_one(page):
    page.goto("/")
    # The first reply is held back, and ignores being aborted, until the second has been shown.
    page.evaluate("""() => {
        const real = window.fetch;
        window.fetch = async (address) => {
            window.fetch = real;
            const text = await (await real(address)).text();
            await new Promise((resolve) => (window.release = resolve));
            return { ok: true, text: () => text };
        };
    }""")
    page.fill("#bet", "200")
    page.fill("#bet", "50")
    expect(page.locator("#headline")).to_have_text("66.7%")
    page.evaluate("""async () => {
        const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
        while (!window.release) await pause();
        window.release();
        await pause();
    }""")
    assert page.text_content("#headline") == "66.7%"


def test_streets_and_tournament(page):
    page.goto("/streets")
    page.fill("#sizes", "75%, 75%, 75%")
    expect(page.locator("#headline")).to_have_text("65.7%")
    page.get_by_role("link", name="Tournament").click()
    expect(page.locator("#headline")).to_have_text("60.1%")
    page.fill("#prizes", "100")
    expect(page.locator("#headline")).to_have_text("33.3%")


@pytest.mark.parametrize("path", ["/?players=4&folds=50", "/streets", "/icm", "/learn"])
def test_nothing_overflows_a_phone(page, path):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(path)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_phone_shows_every_column_of_large_amounts(phone):
    for path in ("/streets?pot=12500&stack=1234567", "/icm?stacks=1250000/830000/99999&prizes=125000/75000"):
        phone.goto(path)
        assert phone.locator(".scroll").evaluate("(box) => box.scrollWidth - box.clientWidth") == 0
    phone.goto("/streets")
    expect(phone.get_by_role("columnheader", name="Value")).to_be_visible()


def test_a_swipe_that_starts_on_a_chart_scrolls(phone):
    phone.goto("/")
    plot = phone.locator("#size-chart .nsewdrag")
    plot.scroll_into_view_if_needed()
    before = phone.evaluate("scrollY")
    swipe(phone, plot, 0, 120, inset=(100, 40))
    phone.wait_for_function("(before) => scrollY < before - 50", arg=before)


def test_a_cleared_form_does_not_show_the_example_as_its_answer(page):
    page.goto("/streets")
    page.fill("#pot", "")
    page.fill("#stack", "")
    expect(page).to_have_url(re.compile(r"\?pot=$"))
    expect(page.locator("#pot-error")).to_have_text("Is empty")
    expect(page.locator("#stale")).to_be_visible()


def test_each_tab_keeps_its_spot(page):
    page.goto("/")
    page.fill("#bet", "50")
    page.get_by_role("link", name="Tournament").click()
    page.fill("#stacks", "50/30/20")
    expect(page.locator("#answer")).to_contain_text("The example's river bet does not fit")
    page.get_by_role("link", name="One bet").click()
    expect(page.locator("#headline")).to_have_text("66.7%")
    page.get_by_role("link", name="Tournament").click()
    expect(page.locator("#stacks")).to_have_value("50/30/20")


def test_a_fault_of_the_server_is_told_until_it_answers_again(page):
    page.goto("/?pot=100&bet=100")
    page.route("**/*bet=70*", lambda route: route.fulfill(status=500, json={"message": "A <b>fault</b>."}))
    page.fill("#bet", "70")
    expect(page.locator("#fault")).to_be_visible()
    expect(page.locator("#fault")).to_have_text("A <b>fault</b>.")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("form.stale")).to_have_count(1)
    page.fill("#bet", "50")
    expect(page.locator("#headline")).to_have_text("66.7%")
    expect(page.locator("#fault")).to_be_hidden()
