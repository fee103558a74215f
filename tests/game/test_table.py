"""The rules of betting, against pokerkit and against the examples of the Poker TDA's rules."""

import random
from collections import Counter

import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from overfold import InputError
from overfold.game.table import Pot, TableState
from overfold.game.terms import FLOP, RIVER, TURN
from tests.game.playing import random_action

DEALERS_WORK = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HOLE_DEALING,
    Automation.BOARD_DEALING,
)


def random_tables(rng):
    """The same table for both. Pokerkit has other rules for blinds that cannot be paid, so all of them can."""
    players = rng.randint(2, 10)
    blinds = [5, 10, 20, 40][: min(players, rng.choice([2, 2, 3, 4]))]
    ante, big_blind_ante = rng.choice([(0, 0), (3, 0), (0, 10)])
    stacks = [rng.randint(1, rng.choice([40, 150, 2000])) for _ in range(players)]
    for player in range(len(blinds)):
        stacks[player] += blinds[-1] + ante + big_blind_ante
    theirs = NoLimitTexasHoldem.create_state(
        DEALERS_WORK, not big_blind_ante, ante or {1: big_blind_ante}, blinds, 10, stacks, players
    )
    return TableState.preflop(stacks, blinds, ante=ante, big_blind_ante=big_blind_ante), theirs


def compare_decision(table, theirs, seen):
    assert (table.to_act, table.can_fold) == (theirs.actor_index, theirs.can_fold())
    assert (table.stacks, table.wagers) == (tuple(theirs.stacks), tuple(theirs.bets))
    assert table.pot == theirs.total_pot_amount
    no_full_raise_yet = theirs.completion_betting_or_raising_amount < table.raise_size
    if table.to_act in table.barred and no_full_raise_yet:
        return  # Pokerkit lets a street's first all-in reopen the betting, however small it is.
    assert table.can_bet_or_raise == theirs.can_complete_bet_or_raise_to()
    seen["barred"] += table.to_act in table.barred
    if table.can_bet_or_raise:
        assert table.max_raise_to == theirs.max_completion_betting_or_raising_to_amount
        if no_full_raise_yet and table.raise_size > table.min_bet:
            return  # Pokerkit lets a straddle be raised by one big blind.
        assert table.min_raise_to == theirs.min_completion_betting_or_raising_to_amount


def test_random_play_agrees_with_pokerkit():
    seen = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        table, theirs = random_tables(rng)
        while True:
            while table.to_act is not None:
                compare_decision(table, theirs, seen)
                word, total = random_action(table, rng)
                table = table.apply(word, total)
                if total:
                    theirs.complete_bet_or_raise_to(int(total))
                elif word == "fold":
                    theirs.fold()
                else:
                    theirs.check_or_call()
            if theirs.actor_index is not None:  # Pokerkit asks a player with no opponent left to check.
                assert [each for each in table.left if theirs.stacks[each]] == [theirs.actor_index]
                assert theirs.check_or_call().amount == 0
            assert table.left == tuple(each for each in theirs.player_indices if theirs.statuses[each])
            if len(table.left) == 1:
                unmatched = max(table.wagers) - sorted(table.wagers)[-2]
                assert table.pots == [Pot(theirs.total_pot_amount - unmatched, table.left)]
                break
            assert table.pots == [Pot(pot.amount, pot.player_indices) for pot in theirs.pots]
            seen["side pots"] += len(table.pots) > 2
            if table.is_over:
                seen["river"] += 1
                break
            table = table.next_street()
            assert table.stacks == tuple(theirs.stacks)
            if table.to_act is None:
                assert theirs.all_in_status
                break
            theirs.burn_card("??")
    assert min(seen[each] for each in ("barred", "side pots", "river")) >= 10, seen


def play(table, *steps):
    """A step is a word, or the total of a bet or raise."""
    for step in steps:
        table = table.apply(step) if isinstance(step, str) else table.bet_or_raise_to(step)
    return table


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    table = TableState.preflop([100, 100], (0.5, 1))
    assert (table.wagers, table.to_act) == ((1, 0.5), 1)
    assert play(table, "call").legal_actions == ("check", "raise")
    assert play(table, "call", "check").next_street().to_act == 0


def test_short_all_ins_reopen_the_betting_only_for_those_who_face_a_full_raise_in_all():
    table = TableState.postflop(FLOP, [1000, 125, 1000, 200, 1000], 500, 100)
    table = play(table, 100, 125, "call", 200, "call")
    assert (table.to_act, table.can_bet_or_raise, table.min_raise_to) == (0, True, 300)
    assert play(table, "call").legal_actions == ("fold", "call")
    assert play(table, 300).legal_actions == ("fold", "call", "raise")


def test_an_all_in_under_the_big_blind_does_not_reopen_the_betting():
    table = play(TableState.postflop(TURN, [100, 4, 100], 50, 10), "check", 4)
    assert table.min_raise_to == 14
    assert play(table, "call").legal_actions == ("fold", "call")


def test_a_straddle_acts_last_and_sets_the_least_raise():
    table = TableState.preflop([100] * 4, (1, 2, 4))
    assert (table.waiting, table.min_raise_to) == ((3, 0, 1, 2), 8)
    assert play(table, "call", "fold", "fold", "check").next_street().min_raise_to == 2


def test_a_short_big_blind_is_called_in_full_and_is_posted_before_its_ante():
    table = play(TableState.preflop([100, 7, 100], (5, 10), big_blind_ante=10), "call", "call")
    assert table.pots == [Pot(21, (0, 1, 2)), Pot(6, (0, 2))]
    table = TableState.preflop([100, 14, 100], (5, 10), big_blind_ante=10)
    assert (table.wagers, table.dead, table.stacks) == ((5, 10, 0), 4, (95, 0, 100))
    table = TableState.preflop([3, 100], (5, 10))
    assert (table.to_act, table.pots, table.next_street().stacks) == (None, [Pot(6, (0, 1))], (0, 97))


def test_fractions_leave_no_dust():
    table = play(TableState.postflop(FLOP, [0.9, 0.9], 1, 0.1), 0.1, 0.2, 0.3, "call").next_street()
    table = play(table, 0.6, "call").next_street()
    assert (table.to_act, table.stacks, table.pots) == (None, (0, 0), [Pot(2.8, (0, 1))])


def test_lines_that_come_to_the_same_place_give_equal_states():
    table = TableState.postflop(TURN, [100, 100], 10, 1)
    ends = play(table, 6, "call"), play(table, "check", 2, 6, "call"), play(table, 7, "call")
    assert len({end.next_street() for end in ends}) == 2


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["fold"], "must be check or bet"),
        ([1], "between 2 and 100"),
        ([10, 19], "between 20 and 100"),
        ([101], "between 2 and 100"),
        ([float("nan")], "between 2 and 100"),
        ([100, 100], "must be fold or call"),
        (["check", "check", 5], "nobody is to act"),
        (["check", "check", "check"], "nobody is to act"),
    ],
)
def test_actions_against_the_rules(steps, message):
    with pytest.raises(InputError, match=message):
        play(TableState.postflop(RIVER, [100, 100], 10, 2), *steps)


def test_tables_and_streets_that_cannot_be():
    table = TableState.postflop(RIVER, [100, 100], 10, 2)
    for attempt, message in [
        (table.fold, "nothing to call"),
        (table.next_street, "a player is to act"),
        (play(table, "check", "check").next_street, "the hand is over"),
        (lambda: TableState.preflop([100] * 11, (1, 2)), "2 to 10 players"),
        (lambda: TableState.preflop([100, 100], (1, 2, 4)), "one to a player"),
        (lambda: TableState.preflop([100, 0], (1, 2)), "above zero"),
        (lambda: TableState.preflop([100, 100], (1, 2), ante=-1), "below zero"),
    ]:
        with pytest.raises(InputError, match=message):
            attempt()
