from playwright.sync_api import expect

from scripts.browsing import serving
from tests.histories.writing import one_hand


def test_a_run_by_keyboard_from_the_first_spot_to_the_leak_report(page):
    page.goto("/train?street=flop&count=30&seed=1")
    expect(page.locator(".actions")).to_be_visible()
    for number in range(1, 31):
        expect(page.locator("#stage")).to_contain_text(f"Question {number} of 30")
        page.keyboard.press("f")
        expect(page.locator("#grade")).to_contain_text("fold")
        if number == 1:
            page.reload()
            expect(page.locator("#stage")).to_contain_text("The solver defends")
        page.keyboard.press("n")
    expect(page.locator("#stage")).to_contain_text("of 30 answers")
    expect(page.locator("#leaks")).to_contain_text("You fold too much")
    page.get_by_role("link", name="Drill it").first.click()
    expect(page.locator(".felt")).to_contain_text("to call")
    page.goto("/progress")
    expect(page.locator("#history")).to_contain_text("Answers right")


def test_playing_a_hand_on(page):
    page.goto("/train?drill=bet&street=river&position=ip&seed=2")
    page.get_by_role("button", name="Check").dblclick()
    page.get_by_role("button", name="Play the hand on").click()
    expect(page.locator("#ending")).to_contain_text("a pot of")
    expect(page.locator("#stage")).to_contain_text("of 1 right")


def test_numbers_and_line(page):
    page.goto("/train?drill=numbers&seed=1")
    page.fill("#given", "abc")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("cannot read")
    page.fill("#given", "40")
    page.keyboard.press("Enter")
    expect(page.locator("#grade")).to_contain_text("you said")
    page.get_by_text("Change the drill").click()
    page.get_by_role("radio", name="Paint").check()
    page.locator('.line [value="AKs"]').drag_to(page.locator('.line [value="A2s"]'))
    painted = page.locator("#share").inner_text()
    page.reload()
    expect(page.locator("#share")).to_have_text(painted)
    assert painted != "You defend 0%."
    page.keyboard.press("d")
    expect(page.locator("#grade")).to_contain_text("your defence loses")


def test_the_b_key_with_two_sizes_and_the_way_back_from_progress(page):
    page.goto("/train?drill=bet&street=river&sizes=40%25,90%25&seed=2")
    expect(page.locator(".actions button")).to_have_count(3)
    page.keyboard.press("b")
    headline = page.locator("#grade").inner_text()
    assert "bet" in headline
    page.get_by_role("link", name="Progress and leaks").click()
    page.get_by_role("link", name="Drills").click()
    expect(page.locator("#grade")).to_have_text(headline)
    expect(page.locator("#sizes")).to_have_value("40%,90%")


def test_before_the_flop_by_keyboard_and_a_painted_range(page):
    page.goto("/train?drill=numbers&seed=1")
    expect(page.locator("#settings")).to_be_hidden()
    page.get_by_text("Change the drill").click()
    page.get_by_role("radio", name="Before the flop").check()
    expect(page.locator(".felt .seat")).to_have_count(6)
    page.keyboard.press("r")
    expect(page.locator("tr.yours")).to_contain_text("Raise")
    expect(page.locator(".grid .chosen")).to_have_count(1)
    page.select_option("#table", "bubble")
    expect(page.locator(".felt .seat")).to_have_count(4)
    page.get_by_role("radio", name="Paint the range").check()
    page.locator('.line [value="AA"]').click()
    expect(page.locator("#share")).to_contain_text("0%")
    page.keyboard.press("d")
    expect(page.locator("#grade")).to_contain_text("in prize money")
    page.get_by_role("button", name="Start a new run").click()
    expect(page.locator("#settings")).to_be_hidden()
    expect(page.locator("#left")).to_contain_text("at question 1 of 20")


def test_whole_hands_by_keyboard_to_the_report_and_a_replay(page):
    page.goto("/train?drill=hand&table=heads-up-10&seat=BB&count=2&seed=1")
    for number in (1, 2):
        expect(page.locator("#stage")).to_contain_text(f"Hand {number} of 2")
        expect(page.locator("#story")).to_contain_text("BTN shoves 10")
        page.wait_for_selector("[data-live-form]:not([aria-busy]) .actions")
        page.keyboard.press("c")
        expect(page.locator(".middle .card")).to_have_count(5)
        expect(page.locator(".verdict")).to_contain_text("Price")
        page.keyboard.press("n")
    expect(page.locator("#hands tbody tr")).to_have_count(2)
    page.get_by_role("link", name="Replay").first.click()
    expect(page.locator(".felt")).to_contain_text("9 to call")
    page.keyboard.press("n")
    expect(page.locator("#ending")).to_be_visible()


def test_the_run_that_starts_once_a_read_is_checked_goes_on(browser, run, home, tmp_path):
    hands = [one_hand(4 * at + 1, folds=False).replace("Qc Jc", "5c 4c") for at in range(60)]
    (tmp_path / "a.txt").write_text("\n\n".join(hands).replace("$100 in", "$17 in"))
    run("import", tmp_path / "a.txt")
    with serving(home) as address, browser.new_page() as page:
        page.goto(f"{address}/train?against=pool&read=bluffs&count=2")
        page.get_by_role("button", name="Check the read").click()
        expect(page.locator("#stage")).to_contain_text("Question 1 of 2")
        assert "run=" in page.url
        page.wait_for_load_state()
        page.get_by_role("button", name="Fold").click()
        expect(page.locator("#stage")).to_contain_text("of 1 right")
