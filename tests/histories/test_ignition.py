from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers.ignition import read
from overfold.histories.replay import replay
from tests.histories.wagers import wagers

CASH, UNMARKED, TOURNAMENT = (Path(__file__).parent / "samples/ignition.txt").read_text("utf-8").split("\n\n")


def test_cash_hand():
    hand = read(CASH)
    assert (hand.id, hand.played_at, hand.currency) == ("5100200300", "2023-02-07 20:15:09", "USD")
    assert (hand.hero, hand.anonymous, hand.big_blind) == ("Hero", True, UNIT)
    assert hand.cards == {"Dealer": "9c8c", "Hero": "AsKd", "Big Blind": "7h2d"}
    assert wagers(read(CASH)) == [(0, "raise", 3), (0, "raise", 10), (1, "bet", 7)]
    assert replay(hand).pot == 21 * UNIT


def test_unmarked_streets_are_found_from_the_betting():
    assert wagers(read(UNMARKED)) == [(1, "bet", 2), (1, "raise", 4), (1, "raise", 6), (2, "bet", 4)]
    assert (read(UNMARKED).limit, read(UNMARKED).board) == ("limit", "6h9h2sKc")


def test_an_all_in_post_is_an_ante_or_a_blind():
    hand = read(TOURNAMENT)
    assert [verb for _, _, verb, _ in hand.actions[:4]] == ["ante", "ante", "ante", "blind"]
    assert (hand.tournament, hand.big_blind, replay(hand).pot) == (True, 200 * UNIT, 355 * UNIT)


def test_echoed_lines_count_once():
    assert read("\n".join(f"{line}\n{line}" for line in CASH.split("\n"))) == read(CASH)


def test_an_empty_summary():
    assert replay(read(CASH.partition("Total Pot")[0])).pot == 21 * UNIT


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("HOLDEM", "OMAHA", "not hold'em"),
        ("Bets $7", "Wagers $7", "cannot be read"),
        ("Pot($21)", "Pot($22)", "does not add up"),
        ("Dealer : Card", "Dealer [ME] : Card", "another hand"),
    ],
)
def test_skips(old, new, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(CASH.replace(old, new)))
