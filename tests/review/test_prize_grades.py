"""Grades after the flop in prize money."""

from dataclasses import replace
from itertools import permutations

from pytest import approx  # noqa: PT013

from overfold.game.terms import FLOP
from overfold.review.finding import pasted_hand
from overfold.review.following import HeadsUpHand, spot_in_big_blinds
from overfold.review.grades import grade
from overfold.review.prizes import give_prizes
from overfold.review.reads import AppliedRead
from overfold.review.story import tell
from overfold.review.summary import beside_cost, sentences
from overfold.review.trees import USUAL
from overfold.store.opening import open_database
from tests.oracle import equity
from tests.review.sit_and_go import RIVER_ALL_IN, bubble

TOP_PAIR_AND_DRAW = ["KdQd", "AsJs"]


def told(text, prizes, ranges):
    database, played = open_database(), pasted_hand(text)
    if prizes:
        give_prizes(database, played, prizes, whole_field=True)
    return played, tell(database, played).with_ranges(ranges)


def reviewed(text, prizes, ranges, reads=()):
    return grade(*told(text, prizes, ranges), False, reads)


def worth(stacks, prizes=(50, 30, 20, 0)):
    """Of the first stack, over every order in which the players can finish."""
    total = 0.0
    for order in permutations(range(len(stacks))):
        chance, left = 1.0, sum(stacks)
        for seat in order[:-1]:
            chance *= stacks[seat] / left if left else 0.0
            left -= stacks[seat]
        total += chance * prizes[order.index(0)]
    return total


def money(result, decision, action):
    (option,) = [each for each in decision.options if each.action == action]
    return option.ev / result.blind * decision.prize_per_bb


def test_a_call_that_wins_chips_on_the_bubble_loses_money():
    wins = equity("KdQd", {"AsJs": 1}, "Ks9s5d")
    folding, winning = worth([2500, 7600, 3000, 400]), worth([6100, 4000, 3000, 400])
    lost = folding - wins * winning

    assert reviewed(bubble(), "", TOP_PAIR_AND_DRAW).decisions[-1].grade == "best"
    result = reviewed(bubble(), "$50, $30, $20", TOP_PAIR_AND_DRAW)
    call = result.decisions[-1]
    assert money(result, call, "call") == approx(-lost, abs=0.002)
    assert call.ev_loss_bb * call.prize_per_bb == approx(lost, abs=0.002)
    assert call.ev_loss == approx(200 * call.ev_loss_bb)
    assert call.headline == f"Blunder: call loses ${lost:.1f}0 of prize money"
    assert call.why == (
        f"This hand has {wins:.0%} equity, and the price is {folding / winning:.0%} for these prizes, "
        f"where it is {2500 / 6100:.0%} in chips. The best is fold."
    )
    assert beside_cost(call, call.why) == sentences(call.why)[:1]
    assert call.second_opinion == "In chips the best is call."
    assert replace(result, decisions=[call]).total == f"${lost:.1f}0 of prize money"
    assert float(result.worth(call, -call.ev_loss).removeprefix("−$")) == approx(
        lost, abs=0.05 * call.prize_per_bb + 0.01
    )
    assert "Graded for prizes of $50, $30 and $20." in result.notes
    # A big blind is worth its share of what the flop's pot is.
    assert call.prize_per_bb == approx((worth([3600, 6500, 3000, 400]) - folding) / 5.5)


def test_the_stacks_carry_to_the_river_and_no_read_is_applied():
    read = AppliedRead(4, "folds", "this pool", 0.4, 0.9, "", {})
    result = reviewed(bubble(later=RIVER_ALL_IN), "50/30/20", TOP_PAIR_AND_DRAW, [read])
    call, folding = result.decisions[-1], worth([1900, 8200, 3000, 400])
    assert (call.street, money(result, call, "call")) == ("river", approx(-folding, abs=0.002))
    assert call.headline == f"Blunder: call loses {folding:.0f}% of the prize pool"
    assert call.second_opinion is None  # It is drawing dead in chips too.
    assert (result.decisions[0].step, result.decisions[0].reads) == (4, [])


def test_winner_takes_all_has_the_grades_of_chips():
    ranges, text = ["KdQd,33,JsTs", "KhKc,QhJh,As4s"], bubble(later=RIVER_ALL_IN)
    in_chips, for_prize = (reviewed(text, prizes, ranges).decisions for prizes in ("", "$135"))
    assert sum(bool(each.grade) for each in in_chips) >= 3
    for usual, now in zip(in_chips, for_prize, strict=True):
        assert (now.grade, now.prize_per_bb) == (usual.grade, approx(2))
        assert now.ev_loss_range_bb == approx(usual.ev_loss_range_bb, abs=0.01)
        assert [each.ev for each in now.options or []] == approx(
            [each.ev for each in usual.options or []], abs=2
        )


def test_a_drill_solves_the_same_spot_in_big_blinds():
    hand = HeadsUpHand(*told(bubble(), "50/30/20", TOP_PAIR_AND_DRAW))
    tournament = spot_in_big_blinds(hand.spot(FLOP, USUAL, None), 200).setup.tournament
    assert tournament.stacks == (12.5, 32.5, 15, 2)
    assert tournament.pot_worth(0) == approx(5.5)
