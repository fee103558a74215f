"""The ways in which sites and converters word the same play, and money that is paid apart from the pot."""

import json
import re

import pytest
from pytest import approx  # noqa: PT013

from overfold.histories.hand import UNIT
from overfold.histories.parsing import Parsed, read_hand
from tests.histories.test_cases import parsed, text_of

HAND = """PokerStars Hand #900000000071:  Hold'em No Limit ($1/$2 USD) - 2026/03/04 20:15:00 ET
Table 'Larkspur' 6-max Seat #1 is the button
Seat 1: marlowe7 ($200 in chips)
Seat 2: quillon ($200 in chips)
Seat 3: tansy44 ($100 in chips)
marlowe7: posts the ante $1
quillon: posts small blind $1
tansy44: posts big blind $2
*** HOLE CARDS ***
Dealt to tansy44 [Qd Qs]
marlowe7: raises $4 to $6
quillon: folds
tansy44: raises $14 to $20
marlowe7: calls $14
*** FLOP *** [Ks 9h 4c]
tansy44: checks
marlowe7: checks
*** TURN *** [Ks 9h 4c] [2d]
tansy44: bets $10
marlowe7: raises $20 to $30
tansy44: raises $50 to $80 and is all-in
marlowe7: folds
Uncalled bet ($50) returned to tansy44
tansy44 collected $99 from pot
*** SUMMARY ***
Total pot $102 | Rake $3
Board [Ks 9h 4c 2d]
"""
ADDED = {"$4 to $6": "$6", "$14 to $20": "$18", "$20 to $30": "$30", "$50 to $80": "$70"}


def changed(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def only(text):
    (found,) = parsed(text)
    assert isinstance(found, Parsed), found.reason
    return found


def nets(found):
    return {each.player: each.net / UNIT for each in found.result.outcomes}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"$4 to": "to", "$14 to": "to", "$20 to": "to", "$50 to": "to"},
        {"$4 to ": "", "$14 to ": "", "$20 to ": "", "$50 to ": ""},
        ADDED,
        ADDED | {" and is all-in": ""},
        ADDED | {"Uncalled bet ($50) returned to tansy44\n": ""},
        {" to $6": "", " to $20": "", " to $30": "", " to $80": ""},
        {"raises $4 to $6": "raises by $4"},
        {"calls $14": "calls $20"},
        {"calls $14": "Calls [$14]."},
        {"raises $50 to $80 and is all-in": "is all-in for $70"},
        {"raises $50 to $80 and is all-in": "goes all in with $80"},
        {"raises $50 to $80 and is all-in": "raises all-in $70"},
        {"raises $50 to $80 and is all-in": "raises all in to $80"},
        {"raises $50 to $80 and is all-in": "raises and is allin for $70"},
        {"and is all-in": "(all-in)", "quillon: folds": "quillon: folds (timed out)"},
        {"bets $10": "bets $10 (24% pot) [auto]", "calls $14": "calls $14 (time: 12s)"},
        {"tansy44: bets": "tansy44 bets", "marlowe7: checks": "marlowe7 checks"},
        {"marlowe7: posts the ante $1\n": "", "Qs]\n": "Qs]\nmarlowe7: pays an ante of $1\n"},
        {"posts small blind": "posts the small blind of", "posts big blind": "Posts BB"},
        {"quillon: posts small blind $1\n": "", "*** HOLE": "quillon: posts small blind $1\n*** HOLE"},
        {"*** TURN *** [Ks 9h 4c] [2d]": "*** Turn *** [2d]", "*** FLOP *** [": "*** FLOP ***["},
        {"bet ($50)": "bet of $50", "collected $99 from pot": "wins the pot ($99)"},
        {" in chips": "", "2026/03/04": "2026-03-04", "Hold'em No Limit": "NLH"},
        {"Total pot $102": "Total pot $99"},
        {" - ": " \u2013 ", "'": "\u2019"},
    ],
    ids=lambda changes: next(iter(changes.values()), "").strip(),
)
def test_every_wording_gives_the_same_play(changes):
    found = only(changed(HAND, changes))
    played = read_hand(found.reader, found.text)
    assert [(move.word, move.total / UNIT) for move in played.moves] == [
        *[("raise", 6), ("fold", 1), ("raise", 20), ("call", 20), ("check", 0), ("check", 0)],
        *[("bet", 10), ("raise", 30), ("raise", 80), ("fold", 30)],
    ]
    assert (played.hand.board, nets(found)) == ("Ks9h4c2d", {"marlowe7": -51, "quillon": -1, "tansy44": 49})


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (ADDED | {"Total pot $102": "Total pot $104"}, "does not add up"),
        ({"calls $14": "calls $13"}, "does not add up"),
        ({"bets $10": "bets $10 (insurance $2)"}, "cannot be read"),
        ({"*** SUMMARY": "tansy44 wins a $500 jackpot\n*** SUMMARY"}, "cannot be read"),
        (
            {"$50 to $80 and is all-in": "$60", "Uncalled bet ($50) returned to tansy44\n": ""},
            "size is unknown",
        ),
    ],
)
def test_what_does_not_add_up_in_one_way_is_skipped(changes, reason):
    (found,) = parsed(changed(HAND, changes))
    assert reason in found.reason


def test_an_all_in_that_is_printed_with_the_ante_in_it():
    start = text_of("converter_raises_to.txt").partition("tansy44: raises")[0]
    found = only(
        f"{start}tansy44: raises to 10000 and is all-in\nmarlowe7: calls 9500 and is all-in\n"
        "tansy44 collected 20120 from pot\n*** SUMMARY ***\nTotal pot 20120 | Rake 0\nBoard [Ks 9h 4c 2d 7s]"
    )
    assert nets(found) == {"marlowe7": -10000, "quillon": -120, "tansy44": 10120}


@pytest.mark.parametrize(
    ("name", "site", "stakes", "seat", "pot", "net"),
    [
        ("betonline_dollars_as_chips.txt", "betonlinepoker", "no-limit 0.25 USD", "BB", 2.4, -1),
        ("betonline_tournament.txt", "betonlinepoker", "no-limit tournament", "BB", 2.8, -1.1),
        ("clubgg_tournament.txt", "clubgg", "no-limit tournament", "BB", 5.875, 3.25),
        ("coinpoker_2025_all_in_raise.txt", "coinpoker", "no-limit 0.1 USDT", "BB", 80.5, 36.5),
        ("converter_raises_to.txt", "pokerstars", "no-limit tournament", "BB", 5.8, 3.2),
        ("gg_cashout_on_two_streets.txt", "ggpoker", "no-limit 0.2 USD", "BTN", 100.5, 36.5),
        ("gg_straddle_raised_again.txt", "ggpoker", "no-limit 0.2 USD", "BTN", 9.5, 5.5),
    ],
)
def test_the_heros_result_in_big_blinds(name, site, stakes, seat, pot, net):
    found = only(text_of(name))
    (hero,) = [each for each in found.result.outcomes if each.player == found.hero_name]
    assert (found.site, found.stakes, hero.seat) == (site, stakes, seat)
    assert [found.result.pot / found.result.blind, hero.net / found.result.blind] == approx([pot, net])


@pytest.mark.parametrize(("post", "dead"), [("post now", 0), ("post dead", 0.1)])
def test_betonlines_newcomer_and_a_player_who_leaves(post, dead):
    changes = {
        "*** HOLE": f"quill_9: {post} 0.25\n*** HOLE",
        "marlowe7: folds": "marlowe7 has left the table",
        "marlowe7: posts": "tansy44: ante processed 0.00\nmarlowe7: posts",
        "0.60 | Rake 0.00": f"{0.55 + dead:.2f} | Rake 0.05",
        "(0.60)": f"({0.55 + dead:.2f})",
    }
    found = only(changed(text_of("betonline_dollars_as_chips.txt"), changes))
    assert (found.result.pot / UNIT, nets(found)) == (
        approx(0.6 + dead),
        {"quill_9": 0.3, "marlowe7": -0.1, "tansy44": -0.25},
    )


def test_betonlines_side_pot_and_a_first_line_of_an_earlier_level():
    start = text_of("betonline_tournament.txt").replace("$50.00/$100.00", "$10.00/$20.00")
    found = only(
        start.partition("quill_9: raises")[0]
        + "quill_9: raises 2490.00 to 2490.00 and is all in\nmarlowe7: calls 2440.00\ntansy44: calls 1790.00\n"
        "Total pot 1200.00\n*** SHOW DOWN ***\n*** SUMMARY ***\nTotal pot 5700.00\nBoard [Ks 9h 4c 10d 7s]\n"
        "Seat 3: quill_9 showed [Kd Kc] and won (5700.00)"
    )
    assert found.result.blind == 100 * UNIT
    assert nets(found) == {"quill_9": 4400, "marlowe7": -2500, "tansy44": -1900}


@pytest.mark.parametrize("after_the_end", [False, True])
def test_a_seven_deuce_bounty_gives_the_next_hands_stacks(after_the_end):
    text = text_of("pokernow_seven_deuce_bounty.csv")
    if after_the_end:
        text = text.replace("177265530001400", "177265530001050")
    assert list(nets(parsed(text)[0]).values()) == [945 - 1000, 940 - 1000, 1115 - 1000]


def test_a_seven_deuce_bounty_in_pokernows_json_is_not_passed_over():
    export = json.loads(text_of("pokernow.json"))
    hand = export["hands"][0]
    winner = next(each["payload"] for each in hand["events"] if each["payload"]["type"] == 10)
    hand["sevenDeuceBounty"] = 50
    assert isinstance(parsed(json.dumps(export))[0], Parsed)
    winner["cards"] = ["7d", "2h"]
    assert "7-2 bounty" in parsed(json.dumps(export))[0].reason


def test_an_open_hand_historys_bonus_is_in_the_net():
    text = text_of("ohh.ohh")
    before, after = (
        parsed(text)[0],
        parsed(re.sub('"win_amount"', '"bonus_amount": 5, "win_amount"', text))[0],
    )
    gains = sorted(nets(after)[player] - net for player, net in nets(before).items())
    assert (gains[-1], sum(gains), after.result.pot) == (approx(5), approx(5), before.result.pot)
