import random
from pathlib import Path

import pytest
from pokerkit import HandHistory

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers.phh import identify, openings, read, split
from overfold.histories.replay import replay

SAMPLE = (Path(__file__).parent / "samples" / "phh.phhs").read_text(encoding="utf-8")
CASH, HEADS_UP, ALL_IN = split(SAMPLE)
ODD = "dr. [who]: me"


def test_finishing_stacks():
    played = replay(hand := read(CASH))
    assert openings(SAMPLE)
    assert (hand.played_at, hand.currency, hand.big_blind) == ("2024-03-09 20:15:00", "EUR", 1000)
    assert (played.pot, hand.won, hand.cards) == (18_500, {ODD: 24_500}, {ODD: "AhKd"})
    assert (played.moves[2].word, played.moves[2].wager, played.moves[2].total) == ("raise", 1000, 9000)


def test_heads_up_the_first_player_has_the_big_blind():
    played = replay(read(HEADS_UP))
    assert (played.hand.limit, played.pot) == ("limit", 8 * UNIT)
    assert [(move.player, move.wager) for move in played.moves[:2]] == [
        ("Quince", UNIT),
        ("Marlin", 2 * UNIT),
    ]


def test_side_pots_are_settled_from_the_cards():
    hand = replay(read(ALL_IN)).hand
    assert hand.won == {"Marlin": 310 * UNIT, ODD: 400 * UNIT, "Quince": 200 * UNIT}
    assert not hand.tournament  # An event may be a cash game.
    assert read(f"{ALL_IN}\nlevel = 3").tournament


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(40))
def test_settling_agrees_with_pokerkit(seed):
    chance = random.Random(seed)
    deck = chance.sample([rank + suit for rank in "789TJQKA" for suit in "cdhs"], 13)
    stacks = [120 * size for size in (*chance.choices(range(2, 9), k=2), 10, 9)]
    actions = [f"d dh p{seat + 1} {deck.pop()}{deck.pop()}" for seat in range(4)]
    actions += ["p3 cbr 1188", "p4 cc", "p1 cc", chance.choice(["p2 cc", "p2 f"])]
    actions += [
        f"p{seat} sm {actions[seat - 1][-4:]}" for seat in (3, 4, 1, 2) if f"p{seat} f" not in actions
    ]
    actions += [f"d db {''.join(deck[:3])}", f"d db {deck[3]}", f"d db {deck[4]}"]
    text = f"""variant = 'NT'
        antes = [12, 12, 12, 12]
        blinds_or_straddles = [12, 24, 0, 0]
        min_bet = 24
        starting_stacks = {stacks}
        actions = {actions}"""
    *_, end = HandHistory.loads(text)
    assert replay(read(text)).hand.won == read(f"{text}\nfinishing_stacks = {end.stacks}").won


def test_the_id_comes_from_the_content():
    assert read(CASH).id == identify(CASH.replace("# From the big blind.", "").replace("'", '"'))
    assert len({identify(text) for text in (CASH, HEADS_UP, CASH.replace("Ks7c", "Ks8c"), "=")}) == 4


def test_unknown_stacks_and_names():
    hand = read(HEADS_UP.replace("[100, 100]", "[inf, inf]").replace("players", "_players"))
    assert (replay(hand).pot, hand.stacks, hand.anonymous) == (8 * UNIT, {"p1": None, "p2": None}, True)


def test_a_broken_hand_leaves_the_others():
    assert list(split(SAMPLE.replace("'p3 f',\n]", "'p3")))[1:] == [HEADS_UP, ALL_IN]
    assert list(split(f"{CASH}\n{HEADS_UP}")) == [CASH, HEADS_UP]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (CASH.replace("'NT'", "'PO'"), "not hold'em"),
        (CASH[:200], "cut short"),
        (CASH.replace("9.95", "9.90"), "loses more"),
        (CASH.replace("13.45", "14"), "does not add up"),
        (CASH.replace("p1 f", "p1 sd"), "cannot be read"),
        (CASH.replace("cbr 0.30", "cbr lots"), "wrong kind"),
        (CASH.replace("[0, 0, 0]", "3"), "wrong kind"),
        (CASH.replace("Quince", "Marlin"), "different names"),
        (ALL_IN.replace("'d db Js',", ""), "cut short"),
        (ALL_IN.replace("KcKd", "????"), "neither a result"),
    ],
)
def test_skips(text, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(text))
