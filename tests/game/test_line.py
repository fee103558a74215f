import pytest
from pytest import approx  # noqa: PT013

from overfold.game.line import Line, Step
from overfold.game.terms import Seat
from overfold.histories.description import describe
from overfold.histories.hand import UNIT
from overfold.histories.made_up import made_up, play
from overfold.histories.replay import replay
from overfold.players.measured.names import SPOTS


def test_whoever_is_not_named_folds():
    assert [step[1:] for step in Line.read("HJ, BTN 4.5, HJ").steps] == [
        ("UTG", "fold", 0),
        ("HJ", "call", 0),
        ("CO", "fold", 0),
        ("BTN", "raise", 4.5),
        ("SB", "fold", 0),
        ("BB", "fold", 0),
        ("HJ", "call", 0),
    ]


@pytest.mark.parametrize(
    ("text", "pot_type", "matchup", "roles"),
    [
        ("SB, BB", "limped", None, {"SB": "limp", "BB": "check"}),
        ("CO 2.5, BB", "open", "BB vs CO open", {"CO": "open", "BB": "call"}),
        ("CO 2.5, BTN, BB", "open", None, {"CO": "open", "BTN": "call", "BB": "call"}),
        ("HJ, BTN 4.5, HJ", "open", None, {"HJ": "limp", "BTN": "raise limpers"}),
        ("BTN 2.5, SB 11, BTN", "3-bet", "BTN vs SB 3-bet", {"BTN": "call 3-bet", "SB": "3-bet"}),
        ("BTN 2.5, SB 11, BTN 24, SB", "4-bet", None, {"BTN": "4-bet", "SB": "call 4-bet"}),
        ("BTN 2.5, SB 11, BTN 24, SB 100, BTN", "4-bet", None, {"BTN": "call 4-bet", "SB": "4-bet"}),
    ],
)
def test_what_a_line_tells(text, pot_type, matchup, roles):
    line = Line.read(text)
    assert line.pot_type == pot_type
    assert (line.matchup and str(line.matchup)) == matchup
    assert {seat: line.role(seat) for seat in roles} == roles


def test_what_each_player_faces():
    assert list(Line.read("UTG, HJ 4, CO, UTG 14, HJ 30").facings()) == [
        ("unopened", None, 0),
        ("limped", None, 1),
        ("open", 1, 0),
        *[("open and call", 1, 1)] * 3,
        ("raise of own limp", 1, 1),
        ("3-bet", 6, 0),
        *[("4-bet", 7, 0)] * 2,
    ]


def test_a_line_cannot_go_on_after_the_betting():
    with pytest.raises(ValueError, match="over before BTN acts"):
        Line.read("BTN 2.5, BB, BTN")


@pytest.mark.parametrize("spot", SPOTS)
def test_a_written_line_is_that_of_a_real_hand_with_the_same_actions(spot):
    line = SPOTS[spot]
    made = made_up(line.steps, "2c3d4h5s7c")
    made.hand.cashed_out = True  # So that nobody need be paid.
    for step in line.steps:
        verb = "raise to" if step.size else step.action
        made.hand.add(0, step.player, verb, round(step.size * UNIT) or None)
    real = replay(made.hand)
    assert describe(real).line == line
    assert (real.moves, real.pot, real.left, real.paid) == (made.moves, made.pot, made.left, made.paid)


def test_a_made_up_bet_may_be_under_a_big_blind():
    flop = [Step("SB", Seat.SB, "bet", 0.2), Step("BB", Seat.BB, "call")]
    assert play([*Line.read("SB, BB").steps, *flop])[1].pot == approx(2.4)
