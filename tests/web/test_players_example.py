"""What Players shows with nothing imported is what it finds in simulated hands, and those are their planted faults."""

import html
import json
import re

import pytest
from pytest import approx  # noqa: PT013

from overfold.review.preflop.spots import METHOD
from overfold.store.database import Database
from overfold.web.pages.players.example import FORMAT, STORED, stored_example
from scripts.example import dealing
from scripts.example.__main__ import worked_out
from tests.histories.writing import one_hand
from tests.reading import words


def rounded(example):
    return json.loads(FORMAT.dump_json(example), parse_float=lambda text: approx(float(text), rel=1e-4))


def test_the_example_is_what_todays_code_finds(tmp_path):
    """If not, run ``python -m scripts.example``, and after a change to the grader, add ``--grade``."""
    assert rounded(worked_out(tmp_path)) == json.loads(STORED.read_bytes())
    with Database(tmp_path / "overfold.db").reading() as connection:
        ((basis,),) = connection.execute("SELECT DISTINCT basis FROM preflop_hands").fetchall()
    assert (f"method={METHOD})" in basis, STORED.stat().st_size < 100_000) == (True, True)


@pytest.mark.slow
def test_the_kept_grades_are_todays(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.example.grades.KEPT", tmp_path / "grades.json.xz")
    fresh, stored = worked_out(tmp_path, grade=True).changes, stored_example().changes
    assert {each.key: each.cost_bb_per_100 for each in fresh} == approx(
        {each.key: each.cost_bb_per_100 for each in stored}, rel=0.1
    )


def test_it_finds_the_planted_faults_and_no_others():
    example = stored_example()
    assert {(each.street, each.seat, each.move, each.cure) for each in example.changes} == {
        ("preflop", "BB", "fold", "less"),
        ("preflop", "BTN", "fold", "more"),
    }
    (tip,) = example.tips
    assert tip.title == "Bluff more rivers after the turn checks through"
    assert int(re.match(r"They fold (\d+)%", tip.detail)[1]) == approx(100 * dealing.TIMID_FOLDS, abs=5)
    assert "Worth about" in tip.detail  # The hero never bluffs there.


def test_it_is_labelled_leads_only_to_what_works_and_makes_no_database(client, home, run, tmp_path):
    page = client.get("/players?who=pool").text.partition("<main")[2].partition("</main>")[0]
    shown, example = words(page), stored_example()
    assert shown.index("Import your hands") < shown.index("An example, from simulated hands.")
    assert f"Over {dealing.HANDS:,} hands." in shown
    for each in example.changes:
        assert f"{each.title}. {each.brief}" in shown
    addresses = list(map(html.unescape, re.findall(r'href="(.*?)"', page)))
    assert len(addresses) == len(example.tips)
    for address, tip in zip(addresses, example.tips, strict=True):
        folds = float(re.search(r'id="folds" name="folds" value="([\d.]+)', client.get(address).text)[1])
        assert f"They fold {folds:.0f}%" in tip.detail
    assert (list(home.glob("*")), client.get("/api/v1/imports").json()) == ([], {"imports": []})

    (tmp_path / "a.txt").write_text(one_hand(1, folds=True))
    run("import", tmp_path / "a.txt")
    own = words(client.get("/players").text)
    assert ("Over 1 hand." in own, "xample" in own) == (True, False)


def test_an_import_of_which_no_hand_was_read_can_still_be_removed(client, run, tmp_path):
    (tmp_path / "a.txt").write_text(one_hand(1, folds=True).replace("collected $5.50", "collected $55"))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 0
    assert 'href="/players/imports"' in client.get("/players").text
