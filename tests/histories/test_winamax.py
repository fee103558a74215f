from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers.winamax import read
from overfold.histories.replay import replay
from tests.histories.wagers import wagers

CASH, TOURNAMENT = (Path(__file__).parent / "samples/winamax.txt").read_text("utf-8").split("\n\n")


def test_cash_hand():
    hand = read(CASH)
    assert (hand.id, hand.played_at) == ("4100200-17-1700000000", "2023-11-14 22:13:20")
    assert (hand.currency, hand.big_blind, hand.hero, hand.tournament) == ("EUR", UNIT, "Mme. Renard", False)
    assert wagers(read(CASH)) == [(0, "raise", 3), (0, "raise", 10), (1, "bet", 7), (2, "bet", 20)]
    assert (replay(hand).pot, replay(hand).left) == (35 * UNIT, {"Mme. Renard"})


def test_tournament_with_a_rounded_total():
    hand = read(TOURNAMENT)
    assert (hand.tournament, hand.currency, hand.big_blind, hand.pot) == (True, "", 100 * UNIT, None)
    assert hand.cards == {"Mme. Renard": "8s8d", "Galette": "KhTc"}
    assert replay(hand).pot == 2020 * UNIT


def test_a_small_blind_out_of_position_is_dead():
    text = CASH.replace("Dealt", "Mme. Renard posts small blind 0.50€ out of position\nDealt")
    assert replay(read(text.replace("53.25", "53.75"))).pot == 35.5 * UNIT


def test_decimal_commas_and_chat_change_nothing():
    text = CASH.replace(".50€", ",50€").replace("*** FLOP", "Mme. Renard: he calls 5€\n*** FLOP")
    assert read(text) == read(CASH)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Holdem no", "Omaha pot", "not hold'em"),
        ("CashGame", "Tournament summary", "summary"),
        ("bets 7€", "wagers 7€", "cannot be read"),
        ("Rake 1.75", "Rake 1.70", "does not add up"),
    ],
)
def test_skips(old, new, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(CASH.replace(old, new)))
