from playwright.sync_api import expect


def test_a_table_is_picked_edited_solved_and_locked_on_a_phone(phone):
    phone.goto("/solver/preflop")
    phone.locator("#seat-4").tap()
    expect(phone.locator(".headline")).to_contain_text("BTN")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.select_option("#tables", label="Heads-up, 100 bb, no rake")
    expect(phone.locator(".strip .now")).to_contain_text("BTN 99.5")

    phone.get_by_label("All-in or fold").check()
    phone.fill("#stacks", "10/10/10")
    expect(phone.locator("#size")).to_contain_text("6 decisions")
    phone.get_by_label("2", exact=True).check()
    phone.press("#stacks", "Enter")
    expect(phone.locator("#headline")).to_contain_text("58.")
    phone.locator('.grid [value="AA"]').focus()
    phone.keyboard.press("ArrowRight")
    expect(phone.locator("#hand-name")).to_have_text("AKs")
    expect(phone.locator("#hand-advice")).to_contain_text("All-in is best")

    phone.fill("#lock-share", "100")
    phone.keyboard.press("Enter")
    expect(phone.locator("#beside")).to_contain_text("37.")
    phone.wait_for_url("**locks=**")
    phone.reload()
    expect(phone.locator("#locked")).to_contain_text("BTN shoves 100%")
    phone.locator("[data-unlock]").tap()
    expect(phone.locator("#headline")).to_contain_text("37.")
