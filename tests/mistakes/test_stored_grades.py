"""Which stored grades the totals, the lists and the drill go by, and what the page and the terminal say of them."""

import json
import re

import pytest
from pytest import approx  # noqa: PT013

from overfold.errors import InputError
from overfold.mistakes import keeping
from overfold.mistakes.sampling import rank_of
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.story import tell
from overfold.store import reviews as store
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.store.reviews import METHOD, StoredDecision
from overfold.web.pages.review import routes
from tests.histories.writing import one_hand
from tests.mistakes.test_totals import shoved
from tests.reading import words
from tests.review.test_review import THREE_WAY_FLOP

MINE = shoved(2, 6)
THEIRS = MINE.replace("Dealt to me [3c 2c]", "Dealt to opener [Jd Td]")


@pytest.fixture
def bring(run, tmp_path):
    def bring(*hands):
        (tmp_path / "hands.txt").write_text("\n\n".join(hands))
        assert run("import", tmp_path / "hands.txt").code == 0

    return bring


def stored(query):
    with open_database().writing() as connection:
        return connection.execute(query).fetchall()


def ranked():
    with open_database().reading() as connection:
        return sorted(
            store.flops_seen(Played(connection, select_player(connection, PlayerQuestion()))), key=rank_of
        )


def invent(flop, lost, least, most, method=METHOD):
    """Store a grade without solving. Without ``lost`` it is withheld."""
    basis = json.dumps({"method": method, "play": "", "ranges": None, "rake": {"rate": 0}, "pot": 1})
    grade, error = ("mistake", "folded too much") if lost else (None if lost is None else "best", None)
    checked = keeping.present_revision(open_database()) if method == METHOD else "0.2.0 1"
    facts = 0, "flop", "oop", "facing a raise", grade, error, lost, False, grade or "Cannot tell", least, most
    with open_database().writing() as connection:
        connection.execute(
            "INSERT INTO reviews VALUES (?, ?, 'graded', NULL, ?, ?, NULL, ?)",
            [*flop.key, checked, basis, lost],
        )
        row = [*flop.key, *StoredDecision(*facts)]
        connection.execute(f"INSERT INTO decisions VALUES ({', '.join('?' * len(row))})", row)


@pytest.fixture
def says(both):
    def says(*texts):
        for shown in both("/players/mistakes", "mistakes", {}, 0):
            assert [text for text in texts if text.lower() not in shown.lower()] == [], shown
            assert not re.search(r"\b1 (graded )?(hands|decisions)", shown)

    return says


def test_the_rate_is_weighted_and_speaks_only_for_the_hands_that_it_sampled(run, bring, says):
    bring(*(one_hand(number, folds=number % 3 > 0) for number in range(120)))
    flops = ranked()
    invent(flops[-1], 50.0, 50.0, 50.0)
    invent(flops[-2], 9.0, 9.0, 9.0, method=METHOD - 1)
    report = run("mistakes --json").json
    assert (report["lost_bb"], report["bb_per_100"], report["interval"]) == (59, None, None)
    assert [hand["ev_loss_bb"] for hand in report["costliest"]] == [50, 9]
    says(
        "Cannot tell yet",
        "do not speak for the rest",
        "The 2 graded hands lost 59 bb.",
        "The grades of 1 hand are out of date",
    )

    invent(flops[0], 1.0, 1.0, 1.0)
    says("Too early for one figure, with 1 hand drawn at random from 120 dealt.")
    for flop in flops[1:40]:
        invent(flop, 1.0, 1.0, 1.0)
    rate = 100 / 120 * sum(1 / min(1, flop.pot_bb**0.75 * rank_of(flops[40])) for flop in flops[:40])
    report = run("mistakes --json").json
    low, high = report["interval"]
    assert [report["bb_per_100"], *(row["bb_per_100"] for row in report["rows"])] == approx([rate] * 5)
    assert 100 * 40 / 120 < low < 100 < high
    says(
        f"about {rate:.0f}",
        f"Likely {low:.0f} to {high:.0f}, going by 40 hands drawn at random from 120",
    )

    bring(*(one_hand(number, folds=False) for number in range(200, 300)))
    stored("UPDATE reviews SET checked = '" + keeping.present_revision(open_database()) + "'")
    later = run("mistakes --json").json
    assert (later["bb_per_100"], later["interval"]) == (approx(rate), approx([low, high]))
    says("from 120 dealt", "Not yet in the rate or the patterns: 100 hands imported later.")


def test_withheld_grades_are_a_range_and_rank_after_firm_losses(run, bring, client, says):
    bring(*(one_hand(number, folds=True) for number in range(4)))
    withheld, unsure, firm, clean = flops = ranked()
    for flop, losses in zip(flops, [(None, 0, 30), (4.0, 2, 6), (1.0, 1, 1), (0.0, 0, 0)], strict=True):
        invent(flop, *losses)
    report, hands = run("mistakes --json").json, run("hands --sort ev_loss --json").json["hands"]
    assert [report[key] for key in ("lost_bb", "lost_range_bb", "bb_per_100", "interval")] == [
        5,
        [3, 37],
        125,
        [75, 925],
    ]
    assert [(hand["id"], hand["ev_loss_bb"], hand["ev_loss_range_bb"]) for hand in hands] == [
        (unsure.number, 4, [2, 6]),
        (firm.number, 1, [1, 1]),
        (withheld.number, None, [0, 30]),
        (clean.number, 0, [0, 0]),
    ]
    assert report["costliest"] == hands[:3]
    says(
        "Over 4 hands dealt. Some grades are unsure, so it could be 75 to 925.",
        "The 4 graded hands lost 5 bb (could be 3 to 37).",
        "Too unsure for a grade: 1 decision.",
        "Too few hands to tell.",
    )
    for shown in (words(client.get("/players/played").text), run("hands").out):
        assert set(re.findall(r"EV lost: (.*?)\.", shown)) == {
            "4 bb (could be 2 to 6 bb)",
            "1 bb",
            "0 to 30 bb",
        }
    page = client.get("/players/mistakes?since=2020-01-01").text
    assert re.search(r'href="/train\?mistakes=1[^"]*since=2020-01-01', page)


@pytest.mark.parametrize("name", ["me", "Hero"])
def test_a_grade_goes_with_the_copy_that_showed_the_cards(run, bring, name):
    """Some sites call each player Hero in their own copy."""
    bring(re.sub(r"\bme\b", name, MINE))
    run("review --all")
    bring(THEIRS.replace("opener", name) if name == "Hero" else THEIRS)
    assert run("mistakes --json --player", name).json["lost_bb"] > 0
    run("imports --remove 1")
    report = run("mistakes --json --player", name).json
    assert (report["lost_bb"], report["coverage"]["graded"], report["costliest"]) == (0, 0, [])
    assert [hand["ev_loss_bb"] for hand in run("hands --json --player", name).json["hands"]] == [None]
    assert "none is stored" in run("train --mistakes --player", name).err


def test_a_grade_that_an_earlier_release_left_behind_goes_when_the_hands_are_read_again(run, bring):
    bring(MINE, shoved(3, 8))
    run("review --all")
    stored("UPDATE hands SET text = replace(text, 'me [3c 2c]', 'opener [Jd Td]') WHERE number = '2'")
    stored("INSERT INTO stale SELECT id FROM hands")  # As the migration does.
    assert stored("SELECT DISTINCT number FROM decisions JOIN hands ON id = hand") == [("3",)]


def test_the_review_of_another_heros_file_is_not_stored_with_my_copy(run, bring, tmp_path):
    bring(THEIRS)
    (tmp_path / "mine.txt").write_text(MINE)
    assert run("review --json", tmp_path / "mine.txt").json["decisions"][-1]["ev_loss_bb"] > 0
    assert stored("SELECT * FROM reviews") == []


def test_cards_that_come_with_the_whole_text_let_the_hand_be_graded(run, bring):
    cut = THEIRS + "\nBoard [Ks 9h 5d 8s 7h]"
    bring(cut)
    assert run("review --all --player me --json").json["reviewed"] == 0
    assert run("mistakes --json --player me").json["coverage"]["skipped"] == {"cards not shown": 1}
    bring(cut + "\nSeat 3: me (big blind) mucked [3c 2c]")
    assert run("review --all --player me --json").json["reviewed"] == 1
    report = run("mistakes --json --player me").json
    assert (report["coverage"]["skipped"], report["lost_bb"] > 0) == ({}, True)


def test_a_fault_while_checking_grades_is_not_remembered_as_stale(run, bring, monkeypatch):
    def locked(*_):
        raise InputError("database", "is locked")

    bring(MINE)
    run("review --all")
    bring(THREE_WAY_FLOP)
    with monkeypatch.context() as broken:
        broken.setattr(keeping, "tell", locked)
        assert "is locked" in run("mistakes").err
    assert run("mistakes --json").json["coverage"]["stale"] == 0


def test_many_grades_from_before_an_import_are_checked_by_the_next_grading(run, client, bring, monkeypatch):
    def coverage():
        found = run("mistakes --json").json["coverage"]
        return found["graded"], found["unchecked"], found["stale"]

    monkeypatch.setattr(keeping, "_CHECKED_AT_ONCE", 1)
    bring(MINE, shoved(3, 8))
    run("review --all --street postflop")
    bring(THREE_WAY_FLOP)
    with monkeypatch.context() as hurried:
        hurried.setattr(keeping, "tell", None)
        assert coverage() == (2, 2, 0)
        page = client.get("/players/mistakes").text
    assert "The grades of 2 hands are from before the last change to your hands." in page
    assert "Go on grading" in page
    assert run("review --all --street postflop --json").json["reviewed"] == 0
    assert coverage() == (2, 0, 0)


def test_a_graded_hand_opens_without_working_out_its_ranges_until_the_hands_change(
    run, client, bring, monkeypatch
):
    bring(MINE)
    headline = run("review --hand 2 --json").json["decisions"][-1]["headline"]
    told = []
    monkeypatch.setattr(routes, "tell", lambda *hand, **options: told.append(1) or tell(*hand, **options))
    quick = client.get("/review?hand=2").text
    assert (headline in quick, told) == (True, [])
    client.get("/review?hand=2&assume=presets")
    assert len(told) == 1
    stored("UPDATE reviews SET checked = 'earlier'")
    assert words(client.get("/review?hand=2").text) == words(quick)
    assert len(told) == 2
