from playwright.sync_api import expect


def test_choosing_sorting_and_opening_a_flop(page):
    page.goto("/survey")
    page.get_by_role("link", name="Continuation bets at 100 bb").click()
    page.get_by_role("button", name="BB vs SB open").click()
    page.get_by_role("button", name="75%").click()
    expect(page.locator("#answer")).to_contain_text("Flops: BB vs SB open, 75%")
    for name in ("Learn", "Survey"):
        page.locator(".top").get_by_role("link", name=name).click()
    expect(page.locator("#answer")).to_contain_text("Flops: BB vs SB open, 75%")
    page.wait_for_load_state()
    page.locator("#flops").get_by_role("button", name="Fold").click()
    folds = page.locator("#flops tbody td:nth-child(5)").evaluate_all(
        "cells => cells.map((cell) => +cell.dataset.value)"
    )
    assert folds == sorted(folds, reverse=True)
    page.get_by_role("link", name="QsQh3d").click()
    expect(page.locator("#board")).to_have_value("QsQh3d")
    expect(page.locator("#answer")).to_contain_text("Ready to solve the flop")


def test_a_coach_saves_a_picture_and_drills_it(page):
    page.goto("/survey?matchup=BB+vs+CO+open")
    hands = page.locator("#hands")
    hands.get_by_role("button", name="Paired").click()
    expect(hands.get_by_role("button", name="Paired")).to_have_attribute("aria-pressed", "true")
    with page.expect_download() as saved:
        hands.get_by_role("button", name="Save as a picture").click()
    assert saved.value.suggested_filename == "BB-vs-CO-open-how-BB-defends-paired-flops.png"
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    hands.get_by_role("link", name="Drill the close ones").click()
    expect(page.locator(".story")).to_contain_text("CO opens, BB calls")
    expect(page.get_by_label("Close decisions")).to_be_checked()
    expect(page.locator(".actions")).to_be_visible()
    page.keyboard.press("c")
    expect(page.locator("#reasons")).to_contain_text("The bet is")
