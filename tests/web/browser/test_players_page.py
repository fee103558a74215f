import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.browsing import serving
from scripts.example import grades
from tests.players.dealing import deal, written

OLD = Path(__file__).parents[2] / "releases/0.1/overfold.db"
MOST_WORDS = 350


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("players")


@pytest.fixture(scope="module")
def address(folder):
    """The app, on what release 0.1 stored."""
    (folder / "overfold.db").write_bytes(OLD.read_bytes())
    with serving(folder) as address:
        yield address


def choose(page, name, hands):
    file = {"name": name, "mimeType": "text/plain", "buffer": written(hands).encode()}
    page.locator("#drop [type=file]").set_input_files(file)


def test_old_hands_are_updated_and_an_import_survives_a_reload_and_is_removed(page, folder):
    page.goto("/players")
    expect(page.locator("#drop h2")).to_have_text("6 hands")
    page.get_by_text("Import options").click()
    page.fill("#owner", "Anna <b>")
    with closing(sqlite3.connect(folder / "overfold.db", isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")  # The import cannot end before the page has been reloaded.
        choose(page, "anna.txt", deal(40, hero="ann"))
        expect(page.locator("#drop progress")).to_be_visible()
        page.reload()
        expect(page.locator("#drop progress")).to_be_visible()
    for _ in range(2):
        expect(page.locator("#imported")).to_contain_text("40 hands imported")
        expect(page.locator("#drop h2")).to_have_text("46 hands")
        page.reload()

    expect(page.locator("#folded")).to_contain_text("Anna <b> folds")
    page.get_by_text("Another player").click()
    page.select_option("#hero", "all")
    expect(page.locator("#folded")).to_contain_text("The heroes fold")
    page.fill("#player", "rival")
    expect(page.locator("#folded")).to_contain_text("rival folds")
    expect(page.locator("[name=who]:checked")).to_have_count(0)
    expect(page.locator("#hero")).to_be_hidden()
    for button, headline in (("Everyone", "Everyone folds"), ("The pool", "The pool folds")):
        page.fill("#player", "rival")
        expect(page.locator("#folded")).to_contain_text("rival folds")
        page.get_by_role("radio", name=button).click()
        expect(page.locator("#folded")).to_contain_text(headline)
        expect(page.locator("#player")).to_have_value("")

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("link", name="List or remove imports").click()
    row = page.locator("#imports li", has_text="anna.txt")
    expect(row).to_contain_text(re.compile(r"40 hands\s+· Anna <b>"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    questions = []
    page.on("dialog", lambda dialog: questions.append(dialog.message) or dialog.accept())
    row.get_by_role("button", name="Remove").click()
    expect(page.locator("#removed")).to_contain_text("40 hands removed, 0 kept")
    assert (questions, row.count()) == (["Remove anna.txt? This deletes 40 hands."], 0)
    page.get_by_role("link", name="Back to Players").click()
    expect(page.locator("#drop h2")).to_have_text("6 hands")
    expect(page.locator("#imported")).to_be_empty()


def test_an_upload_that_a_reload_cut_short_says_so(page):
    page.goto("/players")
    page.route("**/api/v1/imports/*", lambda _: None)
    page.on("dialog", lambda dialog: dialog.accept())
    choose(page, "a.txt", deal(1))
    expect(page.locator("#drop")).to_contain_text("Reading file 1 of 1")
    page.reload()
    expect(page.locator("#imported")).to_contain_text("Choose the same files again")


def test_a_phone_cuts_off_no_choice_in_the_menus_of_the_hands(phone):
    phone.goto("/players/played")
    too_narrow = phone.locator("select").evaluate_all("""menus => menus.filter((menu) => {
        const given = menu.offsetWidth;
        menu.style.cssText = "position: absolute; width: max-content; max-width: none";
        const needed = menu.offsetWidth;
        menu.style.cssText = "";
        return needed > given;
    }).map((menu) => menu.name)""")
    assert (phone.locator("#sort").count(), too_narrow) == (1, [])


def test_a_phone_starts_with_the_answers(phone):
    phone.goto("/players")
    tops = [phone.locator(name).bounding_box()["y"] for name in ("#results", "#changes", "#beat", "#drop")]
    assert tops == sorted(tops)


def words_at(page, address):
    page.goto(address)
    page.wait_for_selector("main .chart .main-svg")
    return len(page.inner_text("main").split())


def test_the_example_is_short_and_stands_only_while_nothing_is_imported(browser, tmp_path):
    page = browser.new_page()
    with serving(tmp_path) as address:
        assert 100 < words_at(page, f"{address}/players") <= MOST_WORDS
        choose(page, "a.txt", deal(3))
        expect(page.locator("#results")).to_contain_text("Over 3 hands")
        expect(page.locator("#example")).to_have_count(0)
        page.get_by_role("link", name="List or remove imports").click()
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Remove").click()
        page.get_by_text("Nothing is imported.").wait_for()
        page.get_by_role("link", name="Back to Players").click()
        expect(page.locator("#example")).to_contain_text("An example, from simulated hands.")
    page.close()


def test_players_is_short_until_something_is_opened_and_what_is_opened_stays_so(browser, tmp_path):
    page = browser.new_page()
    grades.restore(grades.import_dealt(tmp_path))
    with serving(tmp_path) as address:
        for asked in ("who=pool", "who=everyone", "player=Player+1", "player=Player+2", "who=hero"):
            assert 100 < words_at(page, f"{address}/players?{asked}") <= MOST_WORDS, asked
        assert [page.locator(f"{part} .tips li").count() for part in ("#changes", "#beat")] == [2, 1]
        page.get_by_text("Habits by seat").click()
        page.get_by_text("Site, stakes and dates").click()
        page.fill("#until", "2030-01-01")
        expect(page.locator("#results")).to_contain_text("Over 1,440 hands")
        expect(page.locator("#by-seat")).to_be_visible()
        expect(page.locator("#rows")).to_be_hidden()
    page.close()
