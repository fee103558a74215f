import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.touch import swipe

SPOT = "/ranges?range=22&vs=KK,76s&board=Ks9h5d2c7h&pot=100&bet=66"


def cell(page, name, editor="range"):
    return page.locator(f'[data-editor="{editor}"] .grid [value="{name}"]')


def tool(page, name, editor="range"):
    return page.locator(f'[data-editor="{editor}"]').get_by_role("button", name=name, exact=True)


def hold_answers(page):
    """Until the function that this gives is called."""
    page.evaluate("""() => {
        const real = window.fetch, gate = new Promise((resolve) => (window.release = resolve));
        window.fetch = async (...request) => (await gate, real(...request));
    }""")
    return lambda: page.evaluate("window.release()")


def test_painting_and_text_stay_in_step(page):
    page.goto("/ranges?range=22&vs=btn_open&board=Ks9h5d&pot=100&bet=66")
    text = page.locator("#range")
    cell(page, "AKs").drag_to(cell(page, "ATs"))
    expect(text).to_have_value("22,ATs+")
    page.locator('[data-editor="range"] [data-brush]').fill("50")
    page.locator('[data-editor="range"] .suit.h').click()
    cell(page, "87s").click()
    expect(text).to_have_value("22,ATs+,8h7h:0.5")
    cell(page, "87s").press("Space")
    expect(text).to_have_value("22,ATs+")
    start, end = (cell(page, name).bounding_box() for name in ("99", "55"))
    page.locator('[data-editor="range"] .suit.h').click()
    page.mouse.move(
        start["x"] + 16, start["y"] + 9
    )  # Beside the diagonal, so it cuts its neighbours' corners.
    page.mouse.down()
    page.mouse.move(end["x"] + 16, end["y"] + 9, steps=9)
    page.mouse.up()
    expect(text).to_have_value("99-55:0.5,22,ATs+")
    text.fill("QQ")
    expect(cell(page, "QQ")).to_have_attribute("aria-pressed", "true")
    expect(cell(page, "22")).to_have_attribute("aria-pressed", "false")
    text.fill("QQ,KQz")
    expect(page.locator("#range-error")).to_contain_text("KQz")


def test_picker_inspector_views_and_export(page):
    page.goto("/ranges")
    expect(page.locator("#headline")).to_have_text("60.2%")
    cell(page, "72o").click()
    page.get_by_text("Pick cards").click()
    page.get_by_role("button", name="3c", exact=True).click()
    expect(page.locator("#board")).to_have_value("Ks 9h 5d 3c")
    page.keyboard.press("Control+z")
    expect(page.locator("#board")).to_have_value("Ks9h5d")
    expect(page.locator("#range")).to_have_value(re.compile("72o"))
    expect(page.get_by_role("button", name="3c", exact=True)).to_have_attribute("aria-pressed", "false")
    page.get_by_role("button", name="2c", exact=True).click()
    expect(page.locator("#board")).to_have_value("Ks 9h 5d 2c")
    page.locator('#answer .grid [value="22"]').hover()
    expect(page.locator(".inspector")).to_contain_text("set")
    page.get_by_role("radio", name="Betting").check()
    expect(page.locator("#answer")).to_contain_text("Hands to bluff with, best first")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert download.value.path().read_text().startswith("cards,weight,role")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_range_from_a_file_is_saved_and_loaded(page):
    page.goto("/ranges")
    editor = page.locator('[data-editor="range"]')
    file = {"name": "open.txt", "mimeType": "text/plain", "buffer": "TT+,AK".encode("utf-16")}
    editor.locator("[type=file]").set_input_files(file)
    expect(editor).to_contain_text("46 combos")
    name = "BB vs BTN, 40bb: tight"
    page.once("dialog", lambda dialog: dialog.accept(name))
    tool(page, "Save").click()
    expect(editor).to_contain_text(f"Saved as “{name}”.")
    for side in ("range", "vs"):
        expect(page.locator(f"#{side}-names")).to_have_value("")
    for _ in range(2):  # The same entry works again.
        page.fill("#vs", "22")
        page.locator("#vs-names").select_option(label=name)
        expect(page.locator("#vs")).to_have_value("TT+,AKs,AKo")
    expect(page.locator("#vs-state")).to_have_text(f"{name} 46 combos")

    page.goto(f"{SPOT}&range={name}")
    expect(page).to_have_url(re.compile("range=TT"))
    page.once("dialog", lambda dialog: dialog.accept("AK"))
    tool(page, "Save").click()
    expect(editor).to_contain_text("The name: 'AK' looks like a range")
    page.once("dialog", lambda dialog: dialog.accept())
    tool(page, "Delete").click()
    expect(editor).to_contain_text(f"Deleted “{name}”")
    expect(page.locator("#range")).to_have_value("TT+,AKs,AKo")
    expect(page.locator("#range-names")).to_have_value("")


@pytest.mark.parametrize(
    ("path", "editor"),
    [(SPOT, "range"), ("/solver?board=Ks9h5d2c7h&oop_range=22&ip_range=KK", "oop_range")],
)
def test_every_change_can_be_undone_and_redone(page, path, editor):
    page.goto(path)
    text = page.locator(f"#{editor}")
    expect(tool(page, "Undo", editor)).to_be_disabled()
    cell(page, "AA", editor).click()
    expect(text).to_have_value("AA,22")
    page.locator(f"#{editor}-names").press("ArrowDown")
    page.keyboard.press("Escape")
    expect(text).to_have_value("AA,22")
    tool(page, "Clear", editor).click()
    text.fill("QQ+")
    for before in ("", "AA,22", "22"):
        page.keyboard.press("Control+z")
        expect(text).to_have_value(before)
    page.keyboard.press("Control+Shift+z")
    expect(cell(page, "AA", editor)).to_have_attribute("aria-pressed", "true")
    tool(page, "Redo", editor).click()
    expect(text).to_have_value("")
    tool(page, "Undo", editor).click()
    cell(page, "KK", editor).click()
    expect(text).to_have_value("KK+,22")
    expect(tool(page, "Redo", editor)).to_be_disabled()


def test_paint_never_replaces_text_that_it_has_not_read(page):
    page.goto(SPOT)
    text = page.locator("#range")
    release = hold_answers(page)
    text.fill("QQ,JJ")
    cell(page, "AA").click()
    release()
    expect(text).to_have_value("AA,QQ-JJ")
    release = hold_answers(page)
    text.fill("TT,KQz")
    cell(page, "KK").click()
    release()
    expect(page.get_by_text("or undo, to paint again").first).to_be_visible()
    cell(page, "KK").click(force=True)
    text.press("End")
    text.press("Backspace")
    expect(page.locator("#range-state")).to_have_text("TT,KQ 22 combos")


def test_what_is_saved_is_what_the_grid_shows_after_the_server_was_gone(page):
    page.goto(SPOT)
    page.evaluate("() => { window.real = fetch; window.fetch = () => Promise.reject(new TypeError()); }")
    page.fill("#range", "QQ")
    expect(page.locator("#offline")).to_be_visible()
    cell(page, "AA").click()
    name = "A name that is far too long for one line with another"
    page.on("dialog", lambda dialog: dialog.accept(name))
    tool(page, "Save").click()
    expect(page.locator(".told").first).to_contain_text("Not saved")
    page.evaluate("() => { window.fetch = window.real; }")
    cell(page, "JJ").click()
    tool(page, "Save").click()
    expect(page.locator(".told").first).to_contain_text("Saved as")
    expect(page.locator("#offline")).to_be_hidden()
    assert page.request.get("/api/v1/ranges").json()["saved"][name] == "AA,QQ-JJ"

    page.request.post("/api/v1/ranges", data={"name": "A copy", "text": "AA,QQ-JJ"})
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a picture").click()
    assert download.value.suggested_filename.endswith(f"-{name.replace(' ', '-')}-against-KK-76s.png")


def test_only_the_present_answer_is_exported(page):
    page.goto(SPOT)
    page.fill("#bet", "-1")
    expect(page.locator("#stale")).to_be_visible()
    exports = page.locator("#answer :is(a, [data-copy], [data-picture])")
    assert exports.evaluate_all("all => all.map((each) => each.inert)") == [True] * 7
    page.fill("#bet", "50")
    expect(page.locator("#stale")).to_be_hidden()
    release = hold_answers(page)
    cell(page, "AA").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
        release()
    assert "AsAh" in download.value.path().read_text()


def test_after_back_the_brush_paints_what_it_reads(page):
    page.goto(SPOT)
    brush = page.locator('[data-editor="range"] .brush')
    brush.locator("input").fill("50")
    page.get_by_role("link", name="Learn").click()
    page.go_back()
    expect(brush.locator("output")).to_have_text(brush.locator("input").input_value() + "%")


def test_a_phone_names_both_ranges_paints_and_scrolls_past_the_grid(phone):
    phone.goto(SPOT + "&vs=btn_open")
    expect(phone.locator("#vs-state")).to_contain_text("BTN open")
    for side in ("range", "vs"):
        name = phone.locator(f"#{side}-state b")
        expect(name).to_be_in_viewport(ratio=1)
        assert name.evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
    tool(phone, "Edit").tap()
    expect(phone.get_by_text("start a drag sideways").first).to_be_visible()
    text = phone.locator("#range")
    cell(phone, "QQ").tap()
    expect(text).to_have_value("QQ,22")
    swipe(phone, cell(phone, "AKs"), 3 * cell(phone, "AKs").bounding_box()["width"], 0)
    expect(text).to_have_value("QQ,22,ATs+")
    swipe(phone, cell(phone, "55"), 0, -150)
    phone.wait_for_function("() => scrollY > 50")
    expect(phone.locator('[data-editor="range"] .grid [aria-pressed="true"]')).to_have_count(6)
    expect(text).to_have_value("QQ,22,ATs+")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    tool(phone, "Clear").tap()
    cell(phone, "AA").scroll_into_view_if_needed()
    side = cell(phone, "AA").bounding_box()["width"] + 1
    swipe(phone, cell(phone, "AA"), 4 * side + 6, 4 * side - 2)
    expect(text).to_have_value("TT+")


def test_no_link_costs_the_player_their_ranges(phone):
    def follow(place, name):
        with phone.expect_navigation():
            phone.locator(place).get_by_role("link", name=name, exact=True).tap()

    phone.goto(SPOT)
    text = phone.locator("#range")
    tool(phone, "Edit").tap()
    cell(phone, "AA").tap()
    expect(text).to_have_value("AA,22")
    follow(".top", "Ranges")
    expect(text).to_have_value("AA,22")
    follow(".top", "Calculator")
    phone.fill("#bet", "50")
    expect(phone.locator("#headline")).to_have_text("66.7%")
    follow("#answer .carry", "Ranges")
    for field, value in {"range": "AA,22", "vs": "KK,76s", "board": "Ks9h5d2c7h", "bet": "50"}.items():
        expect(phone.locator(f"#{field}")).to_have_value(value)

    phone.goto("/ranges?range=JJ&vs=TT&board=Ah8c4d&pot=10&bet=5")
    tool(phone, "Edit").tap()
    tool(phone, "Undo").tap()
    expect(text).to_have_value("AA,22")
    follow("#earlier", re.compile("^Ks9h5d2c7h at"))
    expect(phone.locator("#vs")).to_have_value("KK,76s")


def test_going_back_leaves_the_menu_at_the_latest_work_until_the_old_spot_is_changed(page):
    def follow(name):
        with page.expect_navigation():
            page.locator(".top").get_by_role("link", name=name, exact=True).click()

    def type_in(text):
        page.fill("#range", text)
        expect(page).to_have_url(re.compile(f"range={text}"))

    page.goto(SPOT)
    type_in("QQ")
    follow("Learn")
    follow("Ranges")
    type_in("JJ")
    for typed, offered in ((None, "JJ"), ("TT", "TT")):
        page.go_back()
        if not typed:
            page.go_back()
        expect(page.locator("#range")).to_have_value("QQ")
        if typed:
            type_in(typed)
        follow("Ranges")
        expect(page.locator("#range")).to_have_value(offered)
    expect(page.locator("#earlier a[href*='range=JJ']")).to_have_count(1)
