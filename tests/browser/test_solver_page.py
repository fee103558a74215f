from playwright.sync_api import expect

TURN = "/solver?board=Ks9h5d2c&oop_range=bb_call_vs_btn&ip_range=btn_open&pot=10&stack=50"


def test_a_river_is_solved_at_once_and_can_be_locked(page):
    page.goto("/solver")
    expect(page.locator("#figure-mdf")).to_have_text("57.1%")
    page.locator('#node .grid [value="A9o"]').hover()
    expect(page.locator(".inspector")).to_contain_text("second pair")
    expect(page.locator('#node .grid [value="AA"]')).to_have_class("absent")
    page.fill("#lock-frequency", "80")
    page.get_by_role("button", name="Add the lock").click()
    expect(page.locator("#gain")).to_contain_text("With the locks")


def test_solving_walking_saving_and_opening(page):
    page.goto(TURN + "&river_raise=none")
    page.get_by_role("button", name="Solve", exact=True).click()
    for step in ("Check", "Bet 5 ", "Call", "Deal 7h"):
        page.locator("#node").get_by_role("button", name=step).first.click()
        page.wait_for_selector("form:not([aria-busy])")
    expect(page.locator(".trail")).to_contain_text("Pot 20")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the solution").click()
    page.goto("/solver")
    page.locator("#file").set_input_files(download.value.path())
    expect(page.locator("#board")).to_have_value("Ks9h5d2c")
    expect(page.locator("#accuracy")).to_contain_text("Exploitable for")


def test_cancel_keeps_the_result_so_far(page):
    page.goto(TURN + "&target=0.0001%25")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("[data-job] [role=status]")).to_contain_text("Iteration")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#node")).to_contain_text("Not converged")
