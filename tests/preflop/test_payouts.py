"""The end of a hand, against pokerkit, the ICM by every finishing order, and sums worked out on paper."""

import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from overfold import Rake
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable
from tests.preflop.dealing import all_in

BOARD = "2c3d7h8sQc"
BEST_FIRST = [["AcAd", "AhAs"], ["KcKd", "KhKs"], ["JcJd", "JhJs"], ["TcTd", "ThTs"], ["9c9d", "9h9s"]]


def by_player(stacks, **keys):
    """A table of three or more, with its stacks and bounties given from the small blind on."""
    if "bounties" in keys:
        keys["bounties"] = keys["bounties"][2:] + keys["bounties"][:2]
    return PreflopTable(stacks[2:] + stacks[:2], **keys)


def settled(table, places, folding=()):
    return Payouts(table).of([all_in(table, folding)], [places])[0].tolist()


def slow_icm(stacks, prizes):
    equities = [0.0] * len(stacks)
    for order in itertools.permutations(seat for seat, stack in enumerate(stacks) if stack):
        chance = math.prod(stacks[seat] / sum(stacks[s] for s in order[at:]) for at, seat in enumerate(order))
        for seat, prize in zip(order, prizes, strict=False):
            equities[seat] += chance * prize
    return equities


def random_hands(count, seed):
    """Tables, who folds at them, and the places of all, with no more than two to a place."""
    choose = random.Random(seed)
    for _ in range(count):
        stacks = [choose.choice([3, 5, 5, 8, 13, 21]) for _ in range(choose.randint(3, 6))]
        folding = choose.sample([0, *range(2, len(stacks))], choose.randint(0, len(stacks) - 2))
        yield stacks, folding, choose.sample([0, 1, 2] * 2, len(stacks))


def test_side_pots_and_splits_agree_with_pokerkit():
    dealing = Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING
    automatic = tuple(each for each in Automation if each not in dealing)
    for stacks, folding, places in random_hands(40, seed=1):
        half, exact = Fraction(1, 2), list(map(Fraction, stacks))
        theirs = NoLimitTexasHoldem.create_state(automatic, True, half, (half, 1), 1, exact, len(stacks))
        for player, place in enumerate(places):
            theirs.deal_hole(BEST_FIRST[place][places[:player].count(place)])
        while theirs.actor_index is not None:
            if theirs.actor_index in folding:
                theirs.fold()
            elif theirs.can_complete_bet_or_raise_to():
                theirs.complete_bet_or_raise_to(theirs.max_completion_betting_or_raising_to_amount)
            else:
                theirs.check_or_call()
        for cards in BOARD[:6], BOARD[6:8], BOARD[8:]:
            theirs.burn_card("??")
            theirs.deal_board(cards)
        left = [place for player, place in enumerate(places) if player not in folding]
        assert settled(by_player(stacks, ante=0.5), left, folding) == pytest.approx(
            list(map(float, theirs.stacks))
        )


def test_a_big_blind_ante_is_in_the_main_pot():
    assert settled(by_player([10, 10, 4], big_blind_ante=1), (2, 1, 0)) == pytest.approx([1, 10, 13])


def test_all_pots_share_one_rake():
    table = by_player([30, 30, 10], rake=Rake(0.05, cap=2.8))
    assert settled(table, (1, 2, 0)) == pytest.approx([40 - 1.6, 0, 30 - 1.2])
    assert settled(by_player([30, 10, 10], rake=Rake(0.05)), (1, 0), folding=[2]) == pytest.approx(
        [20, 19, 10]
    )


@pytest.mark.parametrize(("rake_without_flop", "rake"), [(False, 0), (True, 0.7)])
def test_a_pot_without_a_flop_is_raked_only_if_re_raised_and_the_table_says_so(rake_without_flop, rake):
    table = by_player([50, 50, 50], rake=Rake(0.1), rake_without_flop=rake_without_flop)
    opened = table.start.bet_or_raise_to(3)
    limped = table.start.check_or_call().bet_or_raise_to(4).fold().fold()
    states = [
        table.start.fold().fold(),
        opened.fold().fold(),
        limped,
        opened.bet_or_raise_to(9).fold().fold(),
    ]
    expected = [[49.5, 50.5, 50], [49.5, 49, 51.5], [52, 49, 49], [54 - rake, 49, 47]]
    assert Payouts(table).of(states, [[0]] * 4) == pytest.approx(np.array(expected))


def test_the_larger_stack_finishes_higher_and_equal_stacks_share():
    prizes = [50, 30, 15, 5]
    assert settled(by_player([5, 9, 20, 7], prizes=prizes), (1, 3, 0, 2)) == pytest.approx([5, 30, 50, 15])
    assert settled(by_player([9, 9, 20, 7], prizes=prizes), (1, 3, 0, 2)) == pytest.approx(
        [22.5, 22.5, 50, 5]
    )
    assert settled(by_player([9, 9, 20, 9], prizes=[70, 30]), (1, 3, 0, 2)) == pytest.approx([10, 10, 70, 10])


def test_a_big_blind_ante_counts_in_the_stack_at_the_start():
    table = by_player([9.5, 10, 20], big_blind_ante=1, prizes=[50, 30, 20])
    assert settled(table, (1, 1, 0)) == pytest.approx([20, 30, 50])


def test_a_bounty_goes_to_the_winners_of_the_last_pot_that_its_owner_was_in():
    table = by_player([5, 10, 20, 4], prizes=[1e-9], bounties=[2, 4, 8, 16], bounty_paid=1)
    # The small blind wins the button's bounty and survives. The third player busts the big blind in the side pot.
    unpaid = 2 + 8
    assert settled(table, (0, 2, 1, 3)) == pytest.approx(
        [16 + unpaid * 19 / 39, 0, 4 + unpaid * 20 / 39, 0], abs=1e-8
    )


def test_a_split_pot_splits_the_part_of_a_bounty_that_is_paid():
    table = by_player([10, 20, 6], prizes=[100], bounties=[0, 10, 40], bounty_paid=0.25)
    assert settled(table, (0, 0, 1)) == pytest.approx([5 + 140 * 13 / 36, 5 + 140 * 23 / 36, 0])


def test_heads_up_the_bounties_go_by_seat():
    table = PreflopTable([5, 15], prizes=[60, 40], bounties=[8, 2])
    assert Payouts(table).of([all_in(table)] * 2, [(0, 1), (1, 0)]) == pytest.approx(
        np.array([[70, 40], [55, 55]])
    )


def test_prizes_follow_the_icm_and_no_money_is_lost():
    for stacks, folding, places in random_hands(40, seed=2):
        prizes, bounties = [40, 25, 15, 12, 8][: 2 + sum(stacks) % (len(stacks) - 1)], stacks[::-1]
        left = [place for player, place in enumerate(places) if player not in folding]
        chips = settled(by_player(stacks, ante=0.1), left, folding)
        money = settled(by_player(stacks, ante=0.1, prizes=prizes), left, folding)
        alive = np.flatnonzero(chips)
        assert np.take(money, alive) == pytest.approx(np.take(slow_icm(chips, prizes), alive))
        assert sum(money) == pytest.approx(sum(prizes))
        hunted = by_player(stacks, ante=0.1, prizes=prizes, bounties=bounties)
        assert sum(settled(hunted, left, folding)) == pytest.approx(sum(prizes) + sum(bounties))


def test_a_batch_of_unlike_hands_gives_what_each_gives_alone():
    table = by_player([5, 10, 20, 4], prizes=[50, 30, 20], bounties=[2, 4, 8, 16])
    hands = [((), (0, 2, 1, 3)), ((0, 2, 3), (0,)), ((2,), (1, 0, 0)), ((), (3, 2, 0, 1)), ((0, 3), (1, 0))]
    states = [all_in(table, folding) for folding, _ in hands]
    together = Payouts(table).of(states * 1100, [places for _, places in hands] * 1100)
    assert together == pytest.approx(
        np.array([settled(table, places, folding) for folding, places in hands] * 1100)
    )
