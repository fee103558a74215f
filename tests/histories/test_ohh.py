from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import ohh
from overfold.histories.readers.ohh import openings, read, split
from overfold.histories.replay import replay
from tests.histories.cutting import assert_cuts_give_only_whole_hands

SAMPLE = (Path(__file__).parent / "samples" / "ohh.ohh").read_text(encoding="utf-8")
FIRST, SECOND = split(SAMPLE)


def test_a_raise_is_the_chips_added():
    played = replay(hand := read(FIRST))
    assert openings(SAMPLE)
    assert (hand.site, hand.id, hand.played_at) == ("harbour poker", "9200001", "2024-03-09 20:15:00")
    assert (hand.hero, hand.cards, hand.board, hand.currency) == (
        "Marlin",
        {"Marlin": "AhTd"},
        "Ts7c2d",
        "EUR",
    )
    assert (played.pot, hand.rake, hand.won) == (18_500, 900, {"Marlin": 17_600})
    assert [(move.word, move.total) for move in played.moves[2:5]] == [
        ("raise", 9000),
        ("call", 9000),
        ("bet", 6000),
    ]
    assert played.moves[0].player == 'Salt {"&"} pep: r'


def test_a_dead_blind_is_no_part_of_the_wager():
    played = replay(read(SECOND))
    assert (played.pot, played.moves[0].wager, played.moves[0].total) == (3000, UNIT // 10, 4000)


def test_a_known_room_has_its_readers_name():
    assert read(FIRST.replace("Harbour", "Pacific")).site == "888"


def test_a_list_of_hands_and_a_broken_one():
    assert list(map(read, split(f"[{FIRST},{SECOND}]"))) == [read(FIRST), read(SECOND)]
    assert list(split(FIRST[:500] + SECOND))[1] == SECOND


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FIRST.replace("Holdem", "Omaha"), "not hold'em"),
        (FIRST.replace('"Bet"', '"Wager"'), "cannot be read"),
        (FIRST.replace("1.76", "1.75"), "does not add up"),
        (FIRST.replace("1.76", "NaN"), "cannot be read"),
        (FIRST.replace('"pots"', '"pans"'), "missing"),
        ('{"ohh": 3}', "wrong kind"),
    ],
)
def test_skips(text, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(text))


def test_a_file_cut_anywhere_gives_only_whole_hands():
    assert_cuts_give_only_whole_hands(ohh, SAMPLE, (FIRST, SECOND))
