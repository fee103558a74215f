import re
from dataclasses import replace
from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import pokerstars
from overfold.histories.readers.ggpoker import START, identify, read
from overfold.histories.replay import replay

CASH, TOURNAMENT = (Path(__file__).parent / "samples/ggpoker.txt").read_text("utf-8").split("\n\n\n")


def test_cash_drop_jackpot_and_betting_under_first_flop():
    played = replay(read(CASH))
    hand = played.hand
    assert (hand.site, hand.id, hand.played_at) == ("ggpoker", "RC4100000202", "2025-02-14 18:30:41")
    assert (hand.hero, hand.anonymous, hand.currency, hand.big_blind) == ("Hero", True, "USD", 1000)
    assert (hand.dropped, played.pot, hand.rake) == (UNIT, 17 * UNIT, 5000)
    assert (hand.board, hand.cards) == ("Th9h2s3c8d", {"Hero": "KdKc", "40417733": "Ah5h"})
    assert [(move.word, move.pot, move.total) for move in played.moves if move.street] == [
        ("bet", 20_000, 10_000),
        ("raise", 20_000, 30_000),
        ("raise", 20_000, 119_000),
        ("call", 20_000, 75_000),
    ]


def test_tournament_whose_name_mentions_another_game():
    played = replay(read(TOURNAMENT))
    hand = played.hand
    assert (hand.tournament, hand.currency, hand.big_blind, played.pot) == (
        True,
        "",
        1000 * UNIT,
        4250 * UNIT,
    )
    assert hand.stacks["Mr. Pike (2)"] == 18_250 * UNIT


@pytest.mark.parametrize("level", ["Level10 (600/1,200)", "Level9(500/1,000(125))"])
def test_the_big_blind_is_the_one_posted(level):
    assert read(TOURNAMENT.replace("Level9(500/1,000)", level)).big_blind == 1000 * UNIT


def test_tax_is_taken_in_full_or_not_at_all():
    taxed = CASH.replace("Tax $0", "Tax $0.02")
    assert replay(read(taxed)).hand.rake == 5000
    assert replay(read(taxed.replace("Hero collected $8.25", "Hero collected $8.23"))).hand.rake == 5200
    with pytest.raises(HandError, match="does not add up"):
        replay(read(taxed.replace("Hero collected $8.25", "Hero collected $8.24")))


def test_cash_outs_leave_the_pot_alone():
    sold = "Hero: Chooses to EV Cashout\nHero: Pays Cashout Risk ($2.1)\n*** FIRST TURN"
    assert read(CASH.replace("*** FIRST TURN", sold)) == replace(read(CASH), cash_outs={"Hero": -21_000})


@pytest.mark.parametrize("game", ["Omaha Pot Limit", "ShortDeck No Limit"])
def test_other_games_are_skipped(game):
    text = CASH.replace("Hold'em No Limit", game)
    with pytest.raises(HandError, match="not hold'em"):
        read(text)
    assert identify(text) == "RC4100000202"


def test_a_hand_cut_anywhere_before_its_result_is_skipped():
    for end in range(CASH.index("Rake $") + len("Rake $") + 1):
        with pytest.raises(HandError):
            read(CASH[:end])


def test_start_does_not_overlap_pokerstars():
    assert re.match(START, CASH)
    assert not re.match(pokerstars.START, CASH)
    assert not re.match(START, "PokerStars Hand #1:")
    assert not re.match(START, "Run It Once Poker Hand #1:")
