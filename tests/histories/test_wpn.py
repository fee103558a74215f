from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers.wpn import read
from overfold.histories.replay import replay
from tests.histories.wagers import wagers

CURRENT, CLASSIC = (Path(__file__).parent / "samples/wpn.txt").read_text("utf-8").split("\n\n")


def test_current_format_with_a_dead_blind():
    hand = read(CURRENT)
    assert (hand.id, hand.played_at, hand.currency) == ("910020030", "2022-03-05 19:04:11", "USD")
    assert (hand.cards, hand.won) == ({"Otter": "JcJs"}, {"Otter [2]: Jr.": 126_000})
    assert wagers(read(CURRENT)) == [(0, "raise", 2), (0, "raise", 6), (1, "bet", 4)]
    assert replay(hand).pot == 13.25 * UNIT


def test_classic_format():
    hand = read(CLASSIC)
    assert (hand.id, hand.played_at, hand.limit) == ("G810020030", "2017-04-09 08:05:03", "no-limit")
    assert (hand.hero, hand.cards) == ("Otter", {"Otter": "TsTh", "Mr. (10) Pins": "AcAd"})
    assert wagers(read(CLASSIC)) == [(0, "raise", 3), (0, "raise", 9), (1, "bet", 21)]
    assert replay(hand).pot == 60 * UNIT


def test_a_jackpot_fee_that_is_not_printed():
    hand = read(CLASSIC.replace(". JP fee 0.25", ""))
    assert (hand.rake, hand.pot, replay(hand).pot) == (None, 60 * UNIT, 60 * UNIT)


def test_a_limit_table_is_named_for_its_bets():
    hand = read(CLASSIC.replace("0.50/1 ", "1/2 "))
    assert (hand.limit, hand.big_blind) == ("limit", UNIT)


def test_a_player_with_no_seat_and_no_name():
    text = CLASSIC.replace("Seat 1: Otter (100).\n", "").replace("Otter", "")
    assert replay(read(text)).hand.won == {"(unnamed)": 57.75 * UNIT}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CURRENT.replace("Holdem", "Omaha"), "not hold'em"),
        (CURRENT.replace("bets $4", "wagers $4"), "cannot be read"),
        (CLASSIC.replace("(Hold'em)", "(Six Plus Hold'em)"), "not hold'em"),
        (CLASSIC.replace("Pot: 57.75", "Pot: 0"), "cancelled"),
        (CLASSIC.replace("Rake 2", "Rake 1"), "does not add up"),
    ],
    ids=["omaha", "unknown action", "short deck", "cancelled", "wrong rake"],
)
def test_skips(text, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(text))


@pytest.mark.parametrize(("ante", "verb"), [("", "blind"), ("Player Otter posts ante (1)\n", "ante")])
def test_all_in_before_the_deal_is_a_post(ante, verb):
    text = CLASSIC.replace("Player Otter has small", f"{ante}Player Otter has small")
    actions = read(text.replace("has big blind (1)", "allin (1)")).actions
    assert [each.verb for each in actions if each.player != "Otter"] == [verb, "raise", "put"]
