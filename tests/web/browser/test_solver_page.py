import re

from playwright.sync_api import expect

TURN = "/solver?board=Ks9h5d2c&oop_range=bb_call_vs_btn&ip_range=btn_open&pot=10&stack=50"


def test_a_river_is_solved_at_once_and_can_be_locked(page):
    page.goto("/solver")
    expect(page.locator("#figure-mdf")).to_have_text("57.1%")
    page.locator('#node .grid [value="A9o"]').hover()
    expect(page.locator(".inspector")).to_contain_text("second pair")
    expect(page.locator('#node .grid [value="AA"]')).to_have_class("absent")
    page.fill("#lock-hands", "AA")
    page.get_by_role("button", name="Add the lock").click()
    expect(page.locator("#lock-error")).to_contain_text("none of those hands is in the range")
    expect(page.locator("#locks")).to_have_value("")
    page.fill("#lock-hands", "")
    page.fill("#lock-frequency", "80")
    page.keyboard.press("Enter")
    expect(page.locator("#gain")).to_contain_text("With the locks")


def test_a_third_player_comes_and_goes_and_the_menu_keeps_the_spot(phone):
    phone.goto("/solver?max_raises=0")
    phone.get_by_text("A third player").tap()
    phone.locator('[data-editor="middle_range"] [data-do=fold]').tap()
    phone.fill("#middle_range", "QQ")
    phone.fill("#middle_river_bet", "50%")
    phone.locator("#see-middle").tap()
    expect(phone.locator("#see-middle")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator("#node")).not_to_contain_text("The line stops")
    with phone.expect_navigation():
        phone.locator(".top").get_by_role("link", name="Solver").tap()
    expect(phone.locator("#middle_range")).to_have_value("QQ")
    phone.locator('[data-editor="middle_range"] [data-do=fold]').tap()
    phone.locator('[data-editor="middle_range"] [data-do=clear]').tap()
    expect(phone.locator("#see-middle")).to_have_count(0)
    expect(phone.locator("#stale")).to_be_hidden()
    phone.goto("/solver?board=Ks9h5d2c7h&oop_range=22&ip_range=KsKh")
    expect(phone.locator("#ip_range-error")).to_be_visible()  # Though a phone folds its editors away.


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
    expect(page.locator("#accuracy")).to_contain_text("Solved to within")
    page.fill("#board", "Ks9h5d2c7h")
    page.get_by_text("Kept solutions").click()
    page.locator("#kept").get_by_role("link", name="Ks9h5d2c", exact=True).first.click()
    expect(page.locator("#board")).to_have_value("Ks9h5d2c")
    expect(page.locator("#accuracy")).to_contain_text("Solved to within")


def test_cancel_keeps_the_result_so_far(page):
    page.goto(TURN + "&target=0.0001%25")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("[data-job] [role=status]")).to_contain_text("Solving")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#node")).to_contain_text("Unfinished")


def test_a_new_board_starts_at_its_first_decision_and_a_leftover_lock_shows_at_once(page):
    page.goto("/solver?locks=check, bet 75%25: fold 70%25")
    page.fill("#board", "Ks9h5d2c")
    expect(page.locator("#locks-error")).to_contain_text("does not name one action")
    page.fill("#locks", "")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("#node")).to_contain_text("Out of position acts")
    expect(page.locator("#node")).not_to_contain_text("The line stops")
    page.get_by_role("button", name="Solve to 0.1%").click()
    expect(page.locator("#accuracy")).to_contain_text(re.compile(r"within 0\.(0\d|10)%"))


def test_a_second_lock_at_a_decision_replaces_the_first(page):
    page.goto("/solver")
    for share in ("70", "60"):
        page.fill("#lock-frequency", share)
        page.get_by_role("button", name="Add the lock").click()
        expect(page.locator("#gain")).to_contain_text(f"fold at {share}%")
    expect(page.locator("#locks")).to_have_value("check, bet 75%: fold at 60%")


def test_cancelling_before_the_locks_are_set_says_so_even_after_a_reload(page):
    page.goto(TURN.replace("pot=10", "pot=11") + "&target=0.0001%25&locks=bet 50%25: fold 70%25")
    page.get_by_role("button", name="Solve", exact=True).click()
    expect(page.locator("[data-job] [role=status]")).to_contain_text("Solving")
    page.reload()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#answer")).to_contain_text("cancelled before the locks were set")
