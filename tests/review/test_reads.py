"""Grades against a read, on rivers that are small enough to work out by hand. The pot and the bet are 1."""

import pytest
from pytest import approx  # noqa: PT013

from overfold import Range, Spot, solve
from overfold.cards.deck import read_combo
from overfold.game.terms import BANDS
from overfold.review.reads import AppliedRead, evs_by_range, rates_at
from overfold.review.valuing import Valuing
from overfold.solver.habits import rate_of
from overfold.solver.sampling import Running
from overfold.strategy.grading import NoGrade, beside_equilibrium

AIR = "43s,T4s,T3s"


def solved(oop, ip, board="Ks9h5d2c7h", bets="100%", leads="none"):
    sizes = {"raise": "none", "oop": {"bet": leads}, "ip": {"bet": bets}}
    sizes = {"turn": sizes, "river": sizes}
    return solve(Spot(board, oop, ip, pot=1, stack=1, sizes=sizes), target=1e-5).root


def valuing(cursor, habit, usual, assumed):
    read = AppliedRead(0, habit, "them", usual, assumed, "Seen.", {band.name: "" for band in BANDS})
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


def test_a_pair_need_not_bluff_where_the_extra_folds_may_be_hands_that_it_beats():
    """They have 6 QQ and 12 of air. At 90% folds a bluff makes 0.8.

    A check with 66 makes 2/3 if they fold their queens, but 0.9 if they just have more air.
    """
    found = valuing(solved("QQ,T8o", "AA,66,43s").play(0), "folds", 0.5, 0.9)
    pair, air = combo("6c6d"), combo("4c3c")
    assert found.cursor.action_evs[:, pair] == approx([2 / 3, 0.8], abs=0.01)
    verdict = found.verdict(pair, 0)
    assert verdict == NoGrade(
        "Nobody sees what they fold. If they just hold weaker hands than the solver, it is fine."
    )
    assert sorted(found.losses(pair, 0)) == approx([0, 0.8 - 2 / 3], abs=0.01)
    assert "expect about 90% folds to a bet of 1.00 (the solver: 50%)" in found.opinion(pair, 0, verdict)
    assert found.verdict(air, 0).headline == "Blunder against them: check loses 0.80"


def test_of_two_readings_of_a_read_on_folds_the_smaller_loss_stands():
    """They have 12 AJ, of which half call, and 8 worse hands. So Q3 beats 8 of the 14 that fold.

    At 90% folds its bluff makes 0.8. A check makes 0.4 if they fold more AJ, and else 0.9 * 8/14.
    """
    found, queen = valuing(solved("AJo,J4s,64s", "99,Q3s").play(0), "folds", 0.7, 0.9), combo("Qc3c")
    verdict = found.verdict(queen, 0)
    assert verdict.ev_loss == approx(0.8 - 0.9 * 8 / 14, abs=0.005)
    assert verdict.headline == "Blunder against them: check loses 0.29"
    assert max(found.losses(queen, 0)) == approx(0.4, abs=0.005)
    assert found.opinion(queen, 0, verdict).endswith(
        "weaker hands than the solver, so the smaller loss counts."
    )


def test_before_the_river_a_check_keeps_the_chance_to_bluff_later():
    """So what a bet gains or loses at equilibrium only shrinks, by the share of their range that is added."""
    usual = solved("QQ,T8o", "AA,66,43s", board="Ks9h5d2c").play(0)
    folds = rate_of(usual.play(1), "folds")
    reads = valuing(usual, "folds", folds, (1 + folds) / 2).reads
    check, bet = evs_by_range(usual, rates_at(usual, reads, trusted=True))
    assert bet - check == approx((usual.action_evs[1] - usual.action_evs[0]) / 2, abs=1e-5)


def test_a_run_of_sizes_that_are_all_right_is_named_by_its_ends():
    cursor = solved("T8o", "AA", bets="20%, 30%, 40%, 50%").play(0)
    told = beside_equilibrium(cursor, cursor, combo("AcAd"), "them", 0.0)
    assert told.startswith("Against them the best is check or any bet from 0.2 to 0.5; at")
