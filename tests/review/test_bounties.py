"""A bounty that is left out never makes a bold move a mistake, nor a fold right."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from overfold.mistakes.whole_hand import BeforeFlop
from overfold.players.scope import PlayerQuestion
from overfold.review.bounties import call_plays_for_bounty
from overfold.review.finding import pasted_hand
from overfold.review.prizes import give_prizes
from overfold.review.summary import summary_of
from overfold.store.opening import open_database
from overfold.trainer.preflop.replayed import replay_preflop
from overfold.trainer.repeats import mistakes_due
from tests.review.before_flop import written
from tests.review.sit_and_go import bubble
from tests.review.test_prize_grades import reviewed

BOUNTY = ", $5 bounty"


def text_of(line, hero, cards, stacks, bounty=BOUNTY, **options):
    text = (
        written(line, hero, cards, stacks, **options)
        .replace("$", "")
        .replace(" in chips", f" in chips{bounty}")
    )
    header = " Tournament #7, $5+$1 USD Hold'em No Limit - Level XX (0.50/1)"
    return text.replace("  Hold'em No Limit (0.50/1.00 USD)", header)


def knockout(*arguments, **options):
    return pasted_hand(text_of(*arguments, **options))


def last_decision(hand, hero):
    return BeforeFlop(open_database(), hand, hero, solve=True).decisions[-1]


@pytest.mark.parametrize(
    ("line", "stacks", "expected"),
    [
        ("allin fold call", (30, 30, 10), [False, True, True]),
        ("allin call call", (9, 10, 30), [False, False, True]),
        ("allin fold call", (30, 9, 10), [False, True, False]),
        ("9.9 fold fold", (30, 9, 10), [False, True, False]),
        ("fold fold", (30, 30, 30), [False, False]),
        ("fold fold", (30, 1.1, 30), [True, True]),
        ("2 fold call", (30, 30, 10), [False, False, False]),
        ("fold allin call", (30, 31, 10), [False, False, True]),
        ("allin call call", (9, 10, 5), [False, True, True]),
    ],
)
def test_a_call_plays_for_a_bounty_only_for_the_stack_of_someone_whom_it_covers(line, stacks, expected):
    """The stacks are the small blind's, the big blind's and the button's."""
    for bounty in (BOUNTY, ""):
        hand = knockout(line, "BB", "7h2d", stacks, bounty, ante=0.1)
        found = [call_plays_for_bounty(hand, step, None) for step in range(len(expected))]
        assert found == [each and bool(bounty) for each in expected]


def test_a_loose_call_for_a_bounty_has_no_grade_until_the_bounty_is_counted():
    def call(stacks, bounty=BOUNTY):
        return knockout("allin call", "BB", "7h2d", stacks, bounty)

    plain, covered, covering = (
        last_decision(hand, "BB") for hand in (call((12, 10), ""), call((10, 12)), call((12, 10)))
    )
    assert (plain.is_wrong, covered.is_wrong, covering.grade) == (True, True, None)
    assert (covering.error, covering.ev_loss, covering.ev_loss_range_bb) == (
        None,
        None,
        (0, plain.ev_loss_bb),
    )
    assert covering.headline.startswith("Cannot tell: call loses")
    assert (covering.options[1].grade, covering.options[1].headline) == (None, covering.headline)

    give_prizes(open_database(), call((12, 10)), "$10", whole_field=True)
    assert last_decision(call((12, 10)), "BB").grade


def test_a_fold_has_no_grade_where_the_bounty_may_pay_for_the_call():
    def decided(move, stacks, bounty=BOUNTY):
        return last_decision(knockout(f"allin {move}", "BB", "7h2d", stacks, bounty), "BB")

    fold, call = decided("fold", (12, 10)), decided("call", (12, 10), "")
    assert (fold.grade, fold.ev_loss_range_bb) == (None, pytest.approx((0, 10 - call.ev_loss_bb)))
    assert decided("fold", (10, 12)).grade == "best"


def test_a_call_that_no_bounty_would_pay_for_stays_a_blunder():
    assert last_decision(knockout("allin call", "BB", "7h2d", (120, 100)), "BB").grade == "blunder"


@pytest.mark.parametrize(("bounty", "is_named"), [("", True), (BOUNTY, False)])
def test_calls_for_bounties_are_no_habit_to_change(run, tmp_path, bounty, is_named):
    hands = [text_of("allin call", "BB", "7h2d", (12, 10), bounty, number=each + 1) for each in range(200)]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    run("import", tmp_path / "a.txt")
    run("review --all --street preflop")
    report = run("leaks --json").json
    assert any(row["cost_bb_per_100"] for row in report["rows"]) == is_named
    assert any("graded in chips until" in note for note in report["notes"])


def test_the_drill_deals_no_other_cards_where_a_call_plays_for_a_bounty(run, tmp_path):
    (tmp_path / "a.txt").write_text(text_of("allin fold", "BB", "AhAd", (12, 10)))
    run("import", tmp_path / "a.txt")
    run("review --all --street preflop")
    database = open_database()
    (mistake,) = mistakes_due(database, PlayerQuestion(), "", "", datetime.now(UTC))
    replayed = replay_preflop(database, mistake)
    assert replayed.other(random.Random(1)) is None
    assert replace(replayed, has_bounty=False).other(random.Random(1))


def test_a_fold_that_is_wrong_without_the_bounty_stays_wrong():
    assert last_decision(knockout("allin fold", "BB", "AhAd", (12, 10)), "BB").grade == "blunder"


def test_after_the_flop_too():
    def against_aces(**table):
        return reviewed(bubble(**table), "", ["KdQd", "AA"])

    plain, covered = against_aces(leader=3000), against_aces(bounty=BOUNTY)
    covering = against_aces(leader=3000, bounty=BOUNTY)
    assert [each.decisions[-1].grade for each in (plain, covered, covering)] == ["blunder", "blunder", None]
    assert covering.decisions[-1].ev_loss_range_bb == (0, pytest.approx(plain.decisions[-1].ev_loss_bb, 1e-3))
    assert summary_of(covering).headline.startswith("Your flop call may be right")
