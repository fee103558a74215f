from playwright.sync_api import expect


def test_choosing_sorting_and_opening_a_flop(page):
    page.goto("/survey")
    page.get_by_role("button", name="BB vs SB open").click()
    page.get_by_role("button", name="75%").click()
    expect(page.locator("#answer")).to_contain_text("Flops: BB vs SB open, 75%")
    page.locator("#flops").get_by_role("button", name="Fold").click()
    folds = page.locator("#flops tbody td:nth-child(5)").evaluate_all(
        "cells => cells.map((cell) => +cell.dataset.value)"
    )
    assert folds == sorted(folds, reverse=True)
    page.get_by_role("link", name="QsQh3d").click()
    expect(page.locator("#board")).to_have_value("QsQh3d")
    expect(page.locator("#answer")).to_contain_text("Ready to solve the flop")
