import re
from pathlib import Path

import pytest

from overfold.game.terms import FLOP, PREFLOP, TURN
from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers.pokerstars import identify, read
from overfold.histories.replay import replay
from overfold.histories.starts import find_starts

CASH, TOURNAMENT = (Path(__file__).parent / "samples/pokerstars.txt").read_text("utf-8").split("\n\n\n\n")


def short(play, pot, header="PokerStars Hand #7: Hold'em No Limit ($1/$2) - 2024/01/02 3:04:05 ET"):
    """A three-handed hand around the lines that follow the blinds, which are parted by semicolons."""
    seats = [f"Seat {seat}: {name} ($100 in chips)" for seat, name in enumerate(("Ann", "Bo", "Cy"), 1)]
    blinds = ["Ann: posts small blind $1", "Bo: posts big blind $2"]
    summary = ["*** SUMMARY ***", f"Total pot ${pot} | Rake $0", "Seat 1: Ann folded"]
    return "\n".join([header, *seats, *blinds, *play.split("; "), *summary])


def test_cash_hand():
    played = replay(read(CASH))
    hand = played.hand
    assert (hand.site, hand.id, hand.played_at) == ("pokerstars", "250000000101", "2024-03-09 21:04:05")
    assert (hand.limit, hand.tournament, hand.currency, hand.big_blind) == ("no-limit", False, "USD", 5000)
    assert (hand.hero, hand.cards, hand.board) == ("marsh wren", {"marsh wren": "AhQh"}, "Qs7d2c9h")
    assert (played.pot, hand.rake, hand.won, hand.anonymous) == (
        182_500,
        9100,
        {"marsh wren": 173_400},
        False,
    )
    assert [(m.street, m.player, m.pot, m.total) for m in played.moves if m.word in ("bet", "raise")] == [
        (PREFLOP, "marsh wren", 0, 15_000),
        (PREFLOP, "Otto: folds", 0, 50_000),
        (FLOP, "Otto: folds", 102_500, 40_000),
        (TURN, "marsh wren", 182_500, 120_000),
    ]


def test_tournament_with_antes_a_side_pot_and_mucked_cards():
    played = replay(read(TOURNAMENT))
    hand = played.hand
    assert (hand.tournament, hand.currency, hand.big_blind, played.pot) == (True, "", 100 * UNIT, 3230 * UNIT)
    assert hand.stacks["tin.whistle"] == 610 * UNIT
    assert hand.cards == {"marsh wren": "JcJd", "tin.whistle": "AsKh", "Ostrava Joe": "9c8c"}


def test_spacing_decimal_commas_and_chat_change_nothing():
    assert read(" " + CASH.replace("\n", " \n\n ")) == read(CASH)
    assert read(re.sub(r"(\$\d+)\.", r"\1,", CASH)) == read(CASH)
    for chat in ("*** SUMMARY ***", "Otto collected $5 from pot", "Hand cancelled", "Otto: folds"):
        for speaker in ("Otto", "rail [observer]"):
            assert read(CASH.replace("*** FLOP", f'{speaker} said, "{chat}"\n*** FLOP')) == read(CASH)


@pytest.mark.parametrize("text", [CASH, TOURNAMENT], ids=["cash", "tournament"])
def test_a_hand_cut_anywhere_before_its_result_is_skipped(text):
    for end in range(text.index("| Rake ") + len("| Rake ") + 1):
        identify(text[:end])
        with pytest.raises(HandError):
            read(text[:end])
        if end > 30 and text[end - 1] != "\n":
            with pytest.raises(HandError):
                read(text[:end] + TOURNAMENT)


@pytest.mark.parametrize(
    ("brand", "site"),
    [
        ("PokerStars Zoom Hand", "pokerstars"),
        ("PokerStars Home Game Hand", "pokerstars"),
        ("POKERSTARS GAME", "pokerstars"),
        ("Full Tilt Rush Hand", "fulltilt"),
        ("PokerMaster Hand", "pokermaster"),
        ("Run It Once Poker Hand", "runitonce"),
    ],
)
def test_brands(brand, site):
    text = CASH.replace("PokerStars Hand", brand)
    assert find_starts(f"\n{text}") == [(1, "pokerstars")]
    hand = replay(read(text)).hand
    assert (hand.site, hand.anonymous) == (site, site == "runitonce")


def test_limit_stakes_name_the_bets():
    hand = read(CASH.replace("No Limit ($0.25/$0.50 USD)", "Limit (€0.50/€1 EUR)"))
    assert (hand.limit, hand.big_blind, hand.currency) == ("limit", 5000, "EUR")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No", "Omaha Pot", "is Omaha"),
        ("Hold'em", "6+ Hold'em", "other rules"),
        ("*** HOLE CARDS ***", "Hand cancelled", "cancelled"),
        ("marsh wren: calls $4", "marsh wren: insures $4", "cannot be read"),
        ("marsh wren: calls $4", "stranger: calls $4", "no seat"),
        ("Total pot $18.25", "Total pot $19.25", "does not add up"),
    ],
)
def test_skips(old, new, reason):
    text = CASH.replace(f"{old}\n", f"{new}\n") if ":" in old else CASH.replace(old, new)
    with pytest.raises(HandError, match=reason):
        replay(read(text))
    assert identify(text) == "250000000101"


@pytest.mark.parametrize("post", ["small & big blinds $3", "small blind $1"])
def test_a_missed_small_blind_is_dead(post):
    play = f"Cy: posts {post}; Cy: raises $4 to $6; Ann: folds; Bo: folds"
    text = short(f"{play}; Uncalled bet ($4) returned to Cy; Cy collected $6 from pot", 6)
    assert replay(read(text)).moves[0].behind == (97 if "&" in post else 99) * UNIT


@pytest.mark.parametrize(
    ("returned", "pot"),
    [("Uncalled bet ($1) returned to Bo", 2), ("Uncalled bet ($2) returned to Bo", 1), ("", 3)],
)
def test_the_three_ways_to_print_a_walk(returned, pot):
    text = short(f"Cy: folds; Ann: folds; {returned}; Bo collected ${pot} from pot", pot)
    assert replay(read(text)).pot == 2 * UNIT


def test_a_cash_out_needs_no_collected_line():
    play = (
        "Cy: folds; Ann: raises $98 to $100 and is all-in; Bo: calls $98 and is all-in; "
        "*** RIVER *** [2c 3d 8h Js] [Kd]; Ann: shows [Ks]; Bo cashed out the hand for $150 | Cash Out Fee $2"
    )
    hand = replay(read(short(play, 200))).hand
    assert (hand.cashed_out, hand.won, hand.cards) == (True, {}, {})


@pytest.mark.parametrize(("date", "printed"), [("2019/02/08", 5), ("2020/02/08", 6)])
def test_run_it_once_splashes_the_pot_and_once_printed_the_chips_added(date, printed):
    play = (
        "STP added: $10; Dealt to Ann [2c 2d]; Dealt to Bo [7h 3s]; Cy: folds; "
        f"Ann: raises $4 to ${printed}; Bo: folds; Uncalled bet ($4) returned to Ann; Ann collected $14 from pot"
    )
    played = replay(
        read(short(play, 14, f"Run It Once Poker Hand #7: Hold'em No Limit ($1/$2) - {date} 15:19 UTC"))
    )
    assert (played.moves[1].total, played.pot, played.hand.hero) == (6 * UNIT, 14 * UNIT, None)


def test_positions_for_names_are_anonymous():
    assert read(
        TOURNAMENT.replace("tin.whistle", "Small Blind").replace("Ostrava Joe", "Big Blind")
    ).anonymous
