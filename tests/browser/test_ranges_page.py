from playwright.sync_api import expect


def cell(page, name):
    return page.locator(f'[data-editor="range"] .grid [value="{name}"]')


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
    text.fill("QQ")
    expect(cell(page, "QQ")).to_have_attribute("aria-pressed", "true")
    expect(cell(page, "22")).to_have_attribute("aria-pressed", "false")
    text.fill("QQ,KQz")
    expect(page.locator("#range-error")).to_contain_text("KQz")


def test_picker_inspector_views_and_export(page):
    page.goto("/ranges")
    expect(page.locator("#headline")).to_have_text("60.2%")
    page.get_by_text("Pick cards").click()
    page.get_by_role("button", name="2c", exact=True).click()
    expect(page.locator("#board")).to_have_value("Ks 9h 5d 2c")
    page.locator('#answer .grid [value="22"]').hover()
    expect(page.locator(".inspector")).to_contain_text("set")
    page.get_by_role("radio", name="Betting").check()
    expect(page.locator("#answer")).to_contain_text("Candidates, best first")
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
    page.once("dialog", lambda dialog: dialog.accept("tight"))
    editor.get_by_role("button", name="Save").click()
    page.locator("#vs-names").select_option("tight")
    expect(page.locator('[data-editor="vs"]')).to_contain_text("46 combos")
