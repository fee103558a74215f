from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import ipoker
from overfold.histories.readers.ipoker import openings, read, split
from overfold.histories.replay import replay
from tests.histories.cutting import assert_cuts_give_only_whole_hands

SAMPLE = (Path(__file__).parent / "samples" / "ipoker.xml").read_text(encoding="utf-8")
FIRST, SECOND = split(SAMPLE)


def test_actions_are_sorted_and_a_raise_is_a_total():
    played = replay(hand := read(FIRST))
    assert openings(SAMPLE)
    assert (hand.id, hand.played_at, hand.currency) == ("9100001", "2024-03-09 20:15:00", "EUR")
    assert (hand.hero, hand.cards, hand.board) == ("Marlin", {"Marlin": "AhTd"}, "Ts7c2d")
    assert (hand.stacks["Marlin"], hand.big_blind, played.pot) == (1480 * UNIT, 10 * UNIT, 185 * UNIT)
    assert [move.word for move in played.moves] == ["raise", "fold", "raise", "call", "bet", "fold"]
    assert played.moves[0].player == "Salt & [pep]: r"


def test_both_blinds_in_one_post_and_a_raise_by_the_chips_added():
    played = replay(read(SECOND))
    assert played.pot == 215 * UNIT
    assert [move.total // UNIT for move in played.moves] == [10, 100, 10, 100]


def test_joined_files_keep_their_own_headers():
    omaha = SAMPLE.replace("Holdem NL", "Omaha PL")
    pieces = list(split(omaha[:-200] + SAMPLE))
    assert pieces[2:] == [FIRST, SECOND]
    assert "Omaha" in pieces[0]


def test_a_bare_ampersand_and_a_missing_last_tag():
    assert read(FIRST.replace("&amp;", "&")) == read(FIRST)
    assert list(split(SAMPLE[: SAMPLE.rindex("</game>")])) == [FIRST, SECOND]


@pytest.mark.parametrize("date", ["2024/03/09", "09-Mar-2024", "09.03.2024"])
def test_dates(date):
    assert read(FIRST.replace("2024-03-09", date)).played_at == "2024-03-09 20:15:00"


def test_entities_are_never_expanded():
    text = '<!DOCTYPE session [<!ENTITY who "Quince">]>' + FIRST.replace("Quince", "&who;")
    for piece in (text, *split(text)):
        with pytest.raises(HandError, match="XML"):
            read(piece)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FIRST.replace("Holdem", "Omaha"), "not hold'em"),
        (FIRST.replace("Holdem", "Six Plus Holdem"), "not hold'em"),
        (FIRST.replace('type="5"', 'type="42"'), "cannot be read"),
        (FIRST.replace('bet="€150"', 'bet="€170"'), "does not add up"),
        (FIRST.replace('no="7"', ""), "without a number"),
    ],
)
def test_skips(text, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(text))


def test_a_file_cut_anywhere_gives_only_whole_hands():
    assert_cuts_give_only_whole_hands(ipoker, SAMPLE, (FIRST, SECOND))
