import re
from pathlib import Path

import pytest

from overfold.game.terms import FLOP
from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import eight88, partypoker
from overfold.histories.replay import replay

SAMPLE = (Path(__file__).parent / "samples" / "eight88.txt").read_text(encoding="utf-8")
CASH, GERMAN, TOURNAMENT = re.split(f"(?={eight88.START})", SAMPLE)[1:]


def played(text):
    return replay(eight88.read(text))


def test_a_cash_hand():
    result = played(CASH)
    hand = result.hand
    assert (hand.site, hand.id, hand.played_at) == ("888", "700100201", "2024-02-09 21:04:33")
    assert (hand.limit, hand.currency, hand.big_blind, hand.hero) == (
        "no-limit",
        "USD",
        UNIT // 2,
        "tinwhistle",
    )
    assert not hand.anonymous
    assert [(move.player, move.word, move.total / UNIT) for move in result.moves[:3]] == [
        ("Moss", "raise", 1.5),
        ("Moss (2): jr.", "fold", 0.25),
        ("tinwhistle", "raise", 5),
    ]
    bet = result.moves[4]
    assert (bet.street, bet.word, bet.pot, bet.players) == (FLOP, "bet", 10.25 * UNIT, 2)
    assert result.pot == 20.25 * UNIT


def test_decimal_commas_a_dead_blind_and_a_declined_blind():
    result = played(GERMAN)
    assert (result.pot, result.hand.currency, result.hand.limit) == (3_000, "EUR", "pot-limit")
    assert (result.hand.cards, result.hand.board) == ({"tinwhistle": "ThKd"}, "Ks4c8d")
    assert "lateLark" not in {move.player for move in result.moves}


def test_a_tournament_hand_without_a_date():
    result = played(TOURNAMENT)
    hand = result.hand
    assert (hand.tournament, hand.currency, hand.played_at, hand.big_blind) == (True, "", None, 1_000 * UNIT)
    assert (result.pot, hand.cards["pebble9"]) == (12_200 * UNIT, "Ac9c")


def test_winnings_may_hold_the_uncalled_bet():
    assert played(TOURNAMENT + "pebble9 collected [ 14 000 ]").pot == 12_200 * UNIT


def test_a_blast_ends_with_whole_stacks_as_antes():
    text = re.sub(r".* (posts \w+ blind|raises|calls) .*\n", "", TOURNAMENT).replace("500/1 000", "9 000/0")
    text = text.replace("[100]", "[20 100]", 1).replace("[100]", "[6 100]")
    assert played(text).pot == 12_200 * UNIT


@pytest.mark.parametrize("ranks", ["ТД", "ÒÄ", "ED"])
def test_ranks_in_other_languages(ranks):
    assert played(CASH.replace("Ah, Qh", f"{ranks[0]}h, {ranks[1]}h")).hand.cards == {"tinwhistle": "AhQh"}


def test_c_is_hearts_among_spanish_suits():
    hand = played(CASH.replace("Ah, Qh", "Ac, Qc").replace("Qs, 7d, 2c", "Qp, 7d, 2t")).hand
    assert (hand.cards["tinwhistle"], hand.board) == ("AhQh", "Qs7d2c9h")


def test_chat_blank_lines_and_spaces_change_nothing():
    noisy = CASH.replace("Moss folds", "Moss: calls [$12]\nvisitor: Moss bets [$1]\nMoss folds")
    assert eight88.read(noisy.replace("\n", " \n\n  ")) == eight88.read(CASH)


@pytest.mark.parametrize("text", [CASH, GERMAN, TOURNAMENT], ids=eight88.identify)
def test_a_hand_cut_anywhere_is_skipped(text):
    for end in range(text.rindex("]")):
        eight88.identify(text[:end])
        with pytest.raises(HandError):
            played(text[:end])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("No Limit Holdem", "Pot Limit Omaha", "is Omaha"),
        ("Seat 1: Moss", "Seat 1: ", "no name"),
        ("Moss calls [$5]", "Moss insures [$5]", "cannot be read"),
        ("Moss calls [$5]", "Nobody calls [$5]", "no seat"),
        ("Qs, 7d, 2c", "Qs, 7d", "number of cards"),
        ("Ah, Qh", "Ah, Qx", "card that cannot be read"),
        ("$19.25", "$40", "does not add up"),
    ],
)
def test_skips(old, new, reason):
    with pytest.raises(HandError, match=reason):
        played(CASH.replace(old, new))


def test_a_hand_that_is_never_dealt_is_cancelled():
    with pytest.raises(HandError, match="cancelled"):
        played(GERMAN.split("tinwhistle posts")[0] + "** Summary **\npebble9 collected [ 0,05 € ]")


def test_partypoker_does_not_claim_these_hands():
    assert not re.search(partypoker.START, SAMPLE)
