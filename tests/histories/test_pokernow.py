import csv
import io
from pathlib import Path

import pytest

from overfold.histories.hand import UNIT, HandError
from overfold.histories.readers import pokernow
from overfold.histories.readers.pokernow import openings, read, split
from overfold.histories.replay import replay
from tests.histories.cutting import assert_cuts_give_only_whole_hands

SAMPLE = (Path(__file__).parent / "samples" / "pokernow.csv").read_text(encoding="utf-8")
FIRST, SECOND = split(SAMPLE)
HERO = "Marlin @ mA1-x_9"


def test_calls_and_raises_are_totals():
    played = replay(hand := read(FIRST))
    assert (hand.id, hand.played_at, hand.big_blind) == ("k3lantern01", "2024-03-09 20:15:00", 10 * UNIT)
    assert (played.pot, hand.board) == (185 * UNIT, "Ts7c2d")
    assert [move.word for move in played.moves] == ["raise", "fold", "raise", "call", "bet", "fold"]
    assert played.moves[0].player == 'a; "b" @ c, (7) @ oD2kk'


def test_the_hero_is_known_from_a_showdown_in_another_hand():
    assert (read(FIRST).hero, read(FIRST).cards) == (HERO, {HERO: "AhTd"})


def test_a_bomb_pot_run_twice():
    played = replay(read(SECOND))
    assert (played.moves[0].pot, played.pot, played.hand.board) == (60 * UNIT, 260 * UNIT, "2s7h9h3dJc")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("rounded", [False, True])
def test_saved_again_by_a_spreadsheet(delimiter, direction, rounded):
    header, *rows = csv.reader(SAMPLE.splitlines())
    rows = [[entry, at, "1,71002E+14" if rounded else order] for entry, at, order in rows[::direction]]
    csv.writer(saved := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerows([header, *rows])
    assert openings(saved.getvalue())
    assert list(map(read, split(saved.getvalue()))) == [read(FIRST), read(SECOND)]


def test_a_bomb_pot_has_the_stakes_of_its_game():
    assert "big blind of" not in SECOND
    assert read(SECOND).big_blind == 10 * UNIT
    change = "The game's big blind was changed from 10 to 20.,,\n"
    hands = split(SAMPLE.replace("-- ending hand #1", change + "-- ending hand #1"))
    assert [read(hand).big_blind for hand in hands] == [10 * UNIT, 20 * UNIT]


def test_columns_moved_and_given_capitals():
    _, *rows = csv.reader(SAMPLE.splitlines())
    moved = [("Order", "At", "Entry"), *(row[::-1] for row in rows)]
    csv.writer(saved := io.StringIO(), lineterminator="\n").writerows(moved)
    assert openings(saved.getvalue())
    assert list(split(saved.getvalue())) == [FIRST, SECOND]


def test_joined_logs():
    assert list(split(SAMPLE + SAMPLE)) == [FIRST, SECOND] * 2


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FIRST.replace("No Limit Texas Hold'em", "Pot Limit Omaha Hi"), "not hold'em"),
        (FIRST.replace("bets 60", "wagers 60"), "cannot be read"),
        (FIRST.replace("collected 185", "collected 180"), "does not add up"),
        (FIRST.replace("-- ending", ""), "cut short"),
        (SECOND.replace("second run", "second board"), "two boards"),
    ],
)
def test_skips(text, reason):
    with pytest.raises(HandError, match=reason):
        replay(read(text))


def test_a_file_cut_anywhere_gives_only_whole_hands():
    assert_cuts_give_only_whole_hands(pokernow, SAMPLE, (FIRST, SECOND))
