import re
from pathlib import Path

import pytest

from overfold.game.terms import FLOP
from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import eight88, partypoker
from overfold.histories.replay import replay

SAMPLE = (Path(__file__).parent / "samples" / "partypoker.txt").read_text(encoding="utf-8")
CASH, TOURNAMENT, EXPORTED = re.split(f"(?={partypoker.START})", SAMPLE)[1:]


def played(text):
    return replay(partypoker.read(text))


def blinds(text):
    return {player: chips / UNIT for _, player, verb, chips in played(text).hand.actions if verb == "blind"}


def test_a_cash_hand_with_a_newcomer_who_posts_dead():
    result = played(CASH)
    hand = result.hand
    assert (hand.site, hand.id, hand.played_at) == ("partypoker", "20400100301", "2018-02-09 21:04:33")
    assert (hand.limit, hand.currency, hand.big_blind, hand.hero) == (
        "no-limit",
        "USD",
        UNIT // 2,
        "copperkettle",
    )
    assert (hand.stacks["latecomer"], hand.anonymous) == (None, False)
    assert [(move.player, move.word, move.total / UNIT) for move in result.moves[:4]] == [
        ("latecomer", "check", 0.5),
        ("Fern", "raise", 1.5),
        ("Fern [x]: jr.", "fold", 0.25),
        ("copperkettle", "raise", 5),
    ]
    bet = result.moves[-2]
    assert (bet.street, bet.word, bet.pot, bet.players) == (FLOP, "bet", 11 * UNIT, 2)


def test_unprinted_blinds_follow_the_button_at_the_level_in_force():
    result = played(TOURNAMENT)
    assert blinds(TOURNAMENT) == {"dunlin_7": 100, "copperkettle": 200}
    assert (result.pot, result.hand.currency, result.hand.cards["Fern"]) == (3_100 * UNIT, "", "Ac9c")


def test_unprinted_blinds_heads_up():
    text = re.sub(r".*dunlin_7.*\n", "", TOURNAMENT).replace("[500]", "[400]").replace("3'100", "3'000")
    assert blinds(text) == {"Fern": 100, "copperkettle": 200}


def test_unprinted_blinds_without_a_small_blind():
    text = TOURNAMENT.split("Fern raises")[0] + "copperkettle folds\nFern folds\ndunlin_7 wins 200 chips"
    assert blinds(text) == {"dunlin_7": 200}


def test_an_unprinted_blind_is_no_more_than_the_stack():
    text = TOURNAMENT.replace("3'500", "60").replace("dunlin_7 folds\n", "").replace("3'100", "3'060")
    assert blinds(text) == {"dunlin_7": 60, "copperkettle": 200}


def test_an_unprinted_late_post_is_put_in_only_where_the_winnings_prove_it():
    text = CASH.replace("latecomer posts big blind + dead [$0.75].", "").replace(
        "Seat 3: c", "Seat 4: latecomer ( $50 USD )\nSeat 3: c"
    )
    result = played(text.replace("$16.45", "$16.90"))  # With a live blind alone, the bets make 16.75.
    assert (result.pot, result.moves[0].wager) == (11 * UNIT, UNIT // 2)
    uneven = played(text.replace("$16.45", "$16.85").replace("$0.25", "$0.20"))
    assert uneven.pot == 109_000
    with pytest.raises(HandError, match="does not say what latecomer posted"):
        played(text)


DEEP = """***** Hand History For Game 1707552900124abcxyz *****
500000/1000000 Tourney Texas Holdem Game Table (NL) (MTT Tournament #55) - Sat Feb 10 03:15:00 EST 2024
Table (55) Table #1 (Real Money) -- Seat 1 is the button
Seat 1: Player1 (31000001)
Seat 2: Hero (80000000)
Player1 posts small blind (500000)
Hero posts big blind (1000000)
** Dealing down cards **
Player1 raises 30500000 to 31000000
Player1 is all-In.
Hero calls (30000002)
** Dealing Flop ** : [ Jd, 6h, 4s ]
** Dealing Turn ** : [ 2c ]
** Dealing River ** : [ 9h ]
** Summary **
Main Pot: 62000000
Player1 balance 0, lost 31000001[ Ac, Ks ]
Hero balance 111000000, bet 31000001, collected 62000000, net +31000000[ Kc, Js ]
"""


def test_millions_of_chips_are_printed_to_seven_digits():
    result = played(DEEP)
    assert [move.total for move in result.moves] == [31_000_001 * UNIT] * 2
    assert result.pot == 62_000_002 * UNIT


@pytest.mark.parametrize(("old", "new"), [("62000000", "62000100"), ("30000002", "30000100")])
def test_rounding_excuses_no_more_than_parts_in_a_million(old, new):
    with pytest.raises(HandError, match="does not add up"):
        played(DEEP.replace(old, new))


def test_a_chip_left_behind_is_no_all_in_where_the_figures_add_up():
    flop = "4s ]\nHero checks\nPlayer1 bets (1)\nHero calls (1)\n"
    text = DEEP.replace("Player1 is all-In.\n", "").replace("30000002", "30000000").replace("4s ]\n", flop)
    words = [move.word for move in played(text.replace("62000000", "62000002")).moves]
    assert words == ["raise", "call", "check", "bet", "call"]


def test_small_amounts_are_held_to_the_chip():
    text = DEEP.replace("31000001", "3100").replace("30000002", "3000").replace("0000", "")
    assert played(text).pot == 6_200 * UNIT
    with pytest.raises(HandError, match="does not add up"):
        played(text.replace("6200", "6201"))


def test_limit_stakes_are_bets_and_not_blinds():
    hand = partypoker.read(CASH.replace("$50 USD NL", "$0.50/$1 USD FL"))
    assert (hand.limit, hand.big_blind) == ("limit", UNIT // 2)


def test_the_format_with_a_summary():
    result = played(EXPORTED)
    hand = result.hand
    assert (hand.played_at, hand.currency, hand.anonymous) == ("2024-02-10 03:15:00", "USD", True)
    assert (hand.pot, hand.rake, hand.won) == (18 * UNIT, 9_000, {"Hero": 291_000})
    assert [move.total / UNIT for move in result.moves if move.word == "raise"] == [3, 6, 18]


def test_lines_that_the_mac_client_runs_together():
    text = CASH.replace("copperkettle posts", "Fern is sitting outcopperkettle posts")
    assert partypoker.read(text) == partypoker.read(CASH)
    split = "Fern wins 1'550 chips from the main pot with a pair.copperkettle wins 1'550"
    won = played(TOURNAMENT.replace("copperkettle wins 3'100", split)).hand.won
    assert won == {"Fern": 1_550 * UNIT, "copperkettle": 1_550 * UNIT}


def test_a_trackers_hands_get_their_own_site_and_ids():
    text = CASH.replace("20400100301 *****", "1111111111 ***** (Poker Stars)")
    assert played(text).hand.site == "pokerstars"
    assert partypoker.identify(text) == "0c3999a3b3ba596a"  # As release 0.1 stored it.
    assert partypoker.identify(text) == partypoker.identify(text.replace("\n", " \n\n"))
    assert partypoker.identify(text) != partypoker.identify(text.replace("21:04:33", "21:05:10"))


def test_blank_lines_and_spaces_change_nothing():
    for text in (CASH, TOURNAMENT, EXPORTED):
        assert partypoker.read(text.replace("\n", " \n\n  ")) == partypoker.read(text)


@pytest.mark.parametrize(
    ("text", "result"),
    [(CASH, "16.45"), (TOURNAMENT, "3'10"), (EXPORTED, "29.10")],
    ids=["cash", "chips", "summary"],
)
def test_a_hand_cut_anywhere_is_skipped(text, result):
    for end in range(text.rindex(result) + len(result) + 1):
        partypoker.identify(text[:end])
        with pytest.raises(HandError):
            played(text[:end])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("NL Texas Hold'em", "PL Omaha Hi-Lo", "is Omaha"),
        ("Texas Hold'em", "Double Hold'em", "is Double"),
        ("Fern folds", "Fern insures [$5 USD]", "cannot be read"),
        ("Fern folds", "Nobody folds", "no seat"),
        ("$16.45", "$18", "does not add up"),
    ],
)
def test_skips(old, new, reason):
    with pytest.raises(HandError, match=reason):
        played(CASH.replace(old, new))


def test_888_does_not_claim_these_hands():
    assert not re.search(eight88.START, SAMPLE)
