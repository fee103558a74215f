"""Grades against a read, on rivers that are small enough to work out by hand. The pot and the bet are 1."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Range, Spot, solve
from overfold.cards.deck import read_combo
from overfold.game.terms import BANDS, band_of
from overfold.review.readings import Readings
from overfold.review.reads import AppliedRead
from overfold.review.valuing import Valuing
from overfold.solver.habits import rate_of
from overfold.solver.sampling import Running
from overfold.strategy.grading import NoGrade, beside_equilibrium

AIR = "43s,T4s,T3s"


def solved(oop, ip, board="Ks9h5d2c7h", bets="100%", leads="none"):
    sizes = {"raise": "none", "oop": {"bet": leads}, "ip": {"bet": bets}}
    sizes = {"turn": sizes, "river": sizes}
    return solve(Spot(board, oop, ip, pot=1, stack=1, sizes=sizes), target=1e-5).root


def valuing(cursor, habit, usual, assumed, doubt=""):
    read = AppliedRead(0, habit, "them", usual, assumed, "Seen.", {band.name: doubt for band in BANDS})
    return Valuing(cursor, [read], Running(threads=1), 0.0, lambda amount: f"{amount:.2f}")


def combo(cards):
    return read_combo("cards", cards)


@pytest.mark.parametrize(
    ("rate", "queens", "air"), [(0.5, 1 / 6, 1 / 3), (0.2, 0, 0.2), (0.06, 0, 0.06), (0, 0, 0)]
)
def test_a_read_from_showdowns_takes_away_the_hands_that_were_not_shown(rate, queens, air):
    """At equilibrium AA, QQ and air bet a third each. Only AA is top pair or better."""
    facing = solved("JJ", f"AA,QQ,{AIR}").play(0).play(1)
    assert (rate_of(facing, "weak"), rate_of(facing, "unpaired")) == approx((2 / 3, 1 / 3), abs=0.005)
    cursor = valuing(facing, "weak", 2 / 3, rate).cursor
    shares = [cursor.mean(1, Range(hands).array) for hands in ("QQ", AIR)]
    assert shares == approx([queens, air], abs=0.005)
    assert cursor.action_evs[1, combo("JcJd")] == approx(3 * air - 1, abs=0.015)


def test_more_hands_with_no_pair_are_added_from_those_alone():
    """Their 33 is a bluff too, but a showdown would not count it as one."""
    facing = solved("JJ", f"AA,33,{AIR}").play(0).play(1)
    cursor = valuing(facing, "unpaired", rate_of(facing, "unpaired"), 0.5).cursor
    assert cursor.mean(1, Range(AIR).array) == approx(0.5, abs=0.005)
    assert cursor.reach[1, combo("3c3d")] == approx(facing.reach[1, combo("3c3d")], abs=1e-3)


def test_a_check_to_a_player_who_never_bluffs_wins_every_showdown_with_their_air():
    """They have 6 AA and 12 of air. At equilibrium 3 of those bluff, and a check wins only against the other 9."""
    found = valuing(solved("JJ", f"AA,{AIR}", leads="100%"), "weak", 1 / 3, 0)
    checks = [each.action_evs[0, combo("JcJd")] for each in (found.equilibrium, found.cursor)]
    assert checks == approx([9 / 18, 12 / 18], abs=0.005)
    verdict = found.verdict(combo("JcJd"), 0)
    assert verdict.headline == "Best against them: check"
    assert found.opinion(combo("JcJd"), 0, verdict).endswith(
        "They bluff less, so they check behind about 67% of their hands here (the solver: 50%). Seen."
    )


def test_a_pair_has_no_grade_either_way_where_the_extra_folds_may_be_hands_that_it_beats():
    """They have 12 QQ and JJ, of which 10.5 call, and 12 of air. With a fifth of the calls, 66's bluff makes 0.825.

    Its check makes 0.5 if they fold their pairs, but 0.9 if they just have more air.
    """
    found = valuing(solved("QQ,JJ,T4o", "AA,66,43s").play(0), "folds", 0.5, 0.9)
    pair, air = combo("6c6d"), combo("4c3c")
    assert found.against.cursor.action_evs[:, pair] == approx([0.5, 0.825], abs=0.005)
    first, second = "fold better hands than the solver", "just hold weaker hands"
    assert [found.verdict(pair, action) for action in range(2)] == [
        NoGrade(f"Nobody sees what they fold. This is right if they {right}, and wrong if they {wrong}.")
        for right, wrong in ((second, first), (first, second))
    ]
    for action, most in enumerate((0.825 - 0.5, 0.9 - 0.825)):
        losses = found.losses(pair, action)
        assert (min(losses), max(losses)) == approx((0, most), abs=0.01)
    told = found.opinion(pair, 1, found.verdict(pair, 1))
    assert told.startswith(
        f"Against them the best is all-in for 1.00 if they {first}, but check if they {second}; at"
    )
    assert "expect about 91% folds to a bet of 1.00 (the solver: 54%)" in told
    assert found.cursor.strategy[:, pair] == approx([1, 0], abs=0.01)
    assert (found.clear[pair], found.clear[air]) == (False, True)
    assert found.verdict(air, 0).headline == "Blunder against them: check loses 0.80"
    assert found.verdict(air, 1).headline == "Best against them: all-in for 1.00"


def test_a_read_from_other_pots_gives_both_readings_of_a_pairs_bluff():
    found = valuing(solved("QQ,JJ,T4o", "AA,66,43s").play(0), "folds", 0.5, 0.8, "But few.")
    pair = combo("6c6d")
    told = found.opinion(pair, 1, found.verdict(pair, 1))
    assert told.startswith(
        "If the read on them holds here, all-in for 1.00 earns from 0.15 less to 0.15 more than check."
    )


def test_a_thin_bet_has_no_grade_where_the_extra_calls_may_be_better_hands():
    """They have 6 QQ and 12 T8. A check with 66 makes 2/3.

    If all of those call, a bet makes 2/3 * 2 - 1/3. If they come without the hands that fold, it gains nothing.
    """
    found, pair = valuing(solved("QQ,T8o", "AA,66,43s").play(0), "folds", 0.5, 0), combo("6c6d")
    assert found.against.cursor.action_evs[:, pair] == approx([2 / 3, 1], abs=0.01)
    assert found.verdict(pair, 1).why.endswith(
        "right if they call with worse hands than the solver, and wrong if they just hold stronger hands."
    )


@pytest.mark.parametrize(
    ("first", "second", "right", "unclear", "printed"),
    [
        # The bluff that only the first reading likes is not what the third action is measured against.
        ([6, 8, 3], [9, 7, 5], [], [0, 1], [6, 4, 3]),
        ([6, 8, 7.9], [7, 6, 7], [2], [0, 1], [6, 6.9, 7.9]),
        ([2, 8, 7.8], [5, 7, 7.1], [1, 2], [], [6, 8, 7.8]),
    ],
)
def test_the_printed_evs_put_first_no_play_that_needs_the_first_reading(
    first, second, right, unclear, printed
):
    readings = Readings(np.array([first, second], float)[:, :, None], 0.5, np.ones(3, bool))
    assert [np.flatnonzero(each).tolist() for each in (readings.right, readings.unclear)] == [right, unclear]
    assert readings.firm_evs.ravel() == approx(printed)


def test_a_size_that_the_read_does_not_cover_is_never_the_advice():
    """They never fold to half the pot. At equilibrium air's pot-sized bluff is worth what its check is."""
    cursor = solved("JJ", f"AA,{AIR}", bets="50%, 100%").play(0)
    read = AppliedRead(0, "folds", "them", 0.3, 0, "Seen.", {BANDS[band_of(0.5)].name: ""})
    found, air = (
        Valuing(cursor, [read], Running(threads=1), 0.0, lambda amount: f"{amount:.2f}"),
        combo("4c3c"),
    )
    verdict = found.verdict(air, 1)
    assert (verdict.ev_loss > 0, int(found.cursor.action_evs[:, air].argmax())) == (True, 0)
    assert found.opinion(air, 1, verdict).startswith("Against them the best is check; at")


def test_of_two_readings_of_a_read_on_folds_the_smaller_loss_stands():
    """They have 12 AJ, of which half call, and 8 worse hands. So Q3 beats 8 of the 14 that fold.

    At 90% folds its bluff makes 0.8. A check makes 0.4 if they fold more AJ, and else 0.9 * 8/14.
    """
    found, queen = valuing(solved("AJo,J4s,64s", "99,Q3s").play(0), "folds", 0.7, 0.9), combo("Qc3c")
    verdict = found.verdict(queen, 0)
    assert verdict.ev_loss == approx(0.8 - 0.9 * 8 / 14, abs=0.005)
    assert verdict.headline == "Blunder against them: check loses 0.29"
    assert [each.ev for each in verdict.options] == approx([0.9 * 8 / 14, 0.8], abs=0.005)
    assert verdict.why.endswith("The best is all-in for 1.00.")
    assert max(found.losses(queen, 0)) == approx(0.4, abs=0.005)
    told = found.opinion(queen, 0, verdict)
    assert told.startswith("Against them the best is all-in for 1.00, by 0.29 over check;")
    assert told.endswith("or just hold weaker hands. The EVs and the grade give the smaller loss.")


def test_before_the_river_a_check_keeps_the_chance_to_bluff_later():
    """So what a bet gains or loses at equilibrium only shrinks, by the share of their range that is added."""
    usual = solved("QQ,T8o", "AA,66,43s", board="Ks9h5d2c").play(0)
    folds = rate_of(usual.play(1), "folds")
    found = valuing(usual, "folds", folds, (1 + folds) / 2)
    check, bet = found.readings.evs[1]
    assert bet - check == approx((usual.action_evs[1] - usual.action_evs[0]) / 2, abs=1e-5)
    air = combo("4c3c")
    most = found.against.cursor.action_evs[1, air] - usual.action_evs[0, air]
    assert isinstance(found.verdict(air, 0), NoGrade)
    assert found.opinion(air, 1, found.verdict(air, 1)).startswith(
        "Against them the best is all-in for 1.00; at equilibrium, all-in for 1.00. "
        f"Check may be right too, or lose up to {most:.2f}."
    )


def test_a_run_of_sizes_that_are_all_right_is_named_by_its_ends():
    cursor = solved("T8o", "AA", bets="20%, 30%, 40%, 50%").play(0)
    told = beside_equilibrium(cursor, cursor, combo("AcAd"), "them", 0.0)
    assert told.startswith("Against them the best is check or any bet from 0.2 to 0.5; at")
