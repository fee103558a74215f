"""A bounty that is left out never makes a bold move a mistake."""

import pytest

from overfold.mistakes.whole_hand import BeforeFlop
from overfold.review.bounties import plays_for_bounty
from overfold.review.finding import pasted_hand
from overfold.review.prizes import give_prizes
from overfold.review.summary import summary_of
from overfold.store.opening import open_database
from tests.review.before_flop import written
from tests.review.sit_and_go import bubble
from tests.review.test_prize_grades import reviewed

BOUNTY = ", $5 bounty"


def knockout(line, hero, cards, stacks, bounty=BOUNTY, **options):
    text = (
        written(line, hero, cards, stacks, **options)
        .replace("$", "")
        .replace(" in chips", f" in chips{bounty}")
    )
    header = " Tournament #7, $5+$1 USD Hold'em No Limit - Level XX (0.50/1)"
    return pasted_hand(text.replace("  Hold'em No Limit (0.50/1.00 USD)", header))


def last_decision(hand, hero):
    return BeforeFlop(open_database(), hand, hero, solve=True).decisions[-1]


@pytest.mark.parametrize(
    ("line", "stacks", "expected"),
    [
        ("allin fold call", (30, 30, 10), [False, False, True]),
        ("allin call call", (9, 10, 30), [True, False, True]),
        ("allin fold call", (30, 9, 10), [True, False, False]),
        ("2 fold call", (30, 30, 10), [False, False, False]),
        ("fold allin call", (30, 31, 10), [False, False, True]),
    ],
)
def test_a_move_plays_for_a_bounty_only_if_it_covers_someone_who_is_still_in(line, stacks, expected):
    hand = knockout(line, "BB", "7h2d", stacks, ante=0.1)
    assert [plays_for_bounty(hand, step, None) for step in range(3)] == expected
    assert not any(
        plays_for_bounty(knockout(line, "BB", "7h2d", stacks, ""), step, None) for step in range(3)
    )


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

    give_prizes(open_database(), call((12, 10)), "$10", whole_field=True)
    assert last_decision(call((12, 10)), "BB").grade


def test_a_fold_that_is_wrong_without_the_bounty_stays_wrong():
    assert last_decision(knockout("allin fold", "BB", "AhAd", (12, 10)), "BB").grade == "blunder"


def test_after_the_flop_too():
    def against_a_set(**table):
        return reviewed(bubble(**table), "", ["KdQd", "99"])

    plain, covered = against_a_set(leader=3000), against_a_set(bounty=BOUNTY)
    covering = against_a_set(leader=3000, bounty=BOUNTY)
    assert [each.decisions[-1].grade for each in (plain, covered, covering)] == ["blunder", "blunder", None]
    assert covering.decisions[-1].ev_loss_range_bb == (0, pytest.approx(plain.decisions[-1].ev_loss_bb, 1e-3))
    assert summary_of(covering).headline.startswith("Your flop call may be right")
