"""Mistakes before the flop, and the changes that ``leaks`` names."""

import html
import io

import pytest

from overfold.store.attempts import load_attempts
from overfold.store.opening import open_database
from overfold.trainer.repeats import OTHER_CARDS
from tests.mistakes.test_totals import shoved

CHANGE = "preflop-open-bb-fold-less"
_FOLDED = """PokerStars Hand #{number}: Hold'em No Limit ($0.50/$1.00 USD) - 2024/01/01 12:00:00 ET
Table 'Ara' 6-max Seat #1 is the button
Seat 1: opener ($100 in chips)
Seat 2: small ($100 in chips)
Seat 3: me ($100 in chips)
small: posts small blind $0.50
me: posts big blind $1
*** HOLE CARDS ***
Dealt to me [{cards}]
opener: raises $1.50 to $2.50
small: folds
me: folds
Uncalled bet ($1.50) returned to opener
opener collected $2.50 from pot
*** SUMMARY ***
Total pot $2.50 | Rake $0"""


@pytest.fixture
def train(run, monkeypatch):
    def train(answers, options):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(answers)))
        return run(f"train --json {options}")

    return train


@pytest.fixture
def folded(run, tmp_path):
    """The big blind folds ace-queen, aces and seven-deuce to the button."""
    hands = [_FOLDED.format(number=at, cards=each) for at, each in enumerate(("Qd As", "As Ah", "7c 2d"), 1)]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    assert run("import", tmp_path / "a.txt").code == run("review --all --street preflop").code == 0


@pytest.mark.usefixtures("folded")
def test_mistakes_before_the_flop_are_graded_as_in_review_and_put_off_when_mended(run, train):
    assert "none is stored that fits" in train([], "--mistakes --street flop").err
    answers = train("ffff", "--mistakes --street preflop").json["answers"]
    assert [each["cards"] for each in answers[:2]] == ["AsAh", "AsQd"]
    for answer, hand in zip(answers, "21", strict=False):
        (reviewed,) = run(f"review --hand {hand} --json").json["decisions"]
        assert (answer["grade"], answer["ev_loss"]) == (
            reviewed["grade"],
            pytest.approx(reviewed["ev_loss_bb"], rel=1e-4),
        )
    assert [each.mistake.endswith(OTHER_CARDS) for each in load_attempts(open_database())] == [0, 0, 1, 1]
    assert train("rr", "--mistakes").json["right"] == 1
    assert "none is due: the next is on" in train([], "--mistakes").err


@pytest.mark.usefixtures("folded")
def test_a_change_deals_its_own_spots_and_its_opposite_does_not_pass(train, client):
    options = f"--change {CHANGE} --seed 1 --count 10"
    reports = {key: train(key * 10, options).json for key in "fcr"}
    assert (reports["f"]["right"], reports["c"]["right"] <= 0.5) == (0.5, True)
    answers = reports["f"]["answers"]
    assert {(each["seat"], each["line"]) for each in answers} == {("BB", "raise 2.5, fold")}
    assert {"AsAh", "AsQd"} < {each["cards"] for each in answers}
    left = train("fff", options).json["id"]
    assert train("f" * 7, f"--resume {left}").json["answers"] == answers
    page = html.unescape(client.get(f"/train?change={CHANGE}&hero=me").text)
    assert all(
        words in page for words in ("Defend your big blind more", "BTN opens to 2.5", "The hero's hands")
    )
    assert "does not go with change" in train([], f"{options} --street flop").err
    assert "is not the key of a change" in train([], "--change nothing").err
    assert "has no graded decision" in client.get("/train?change=river-bet-fold-less").text


@pytest.mark.slow
def test_a_change_after_the_flop_has_hands_on_both_sides(run, train, tmp_path):
    (tmp_path / "a.txt").write_text(shoved(4, 7, "Kc Qc", calls=False))
    assert run("import", tmp_path / "a.txt").code == run("review --all").code == 0
    report = train("c" * 10, "--change flop-bet-fold-less --count 10 --seed 1").json
    assert (report["right"], {each["board"] for each in report["answers"]}) == (0.5, {"Ks9h5d"})
    own = [each.spot for each in load_attempts(open_database()) if not each.mistake.endswith(OTHER_CARDS)]
    assert own == ["KcQc on Ks9h5d"]
