"""A street's tree stays small however many raises were made, and follows only those that it really has."""

import pytest

from benchmarks.memory import raising_war
from overfold import Rake
from overfold.game.terms import FLOP, RIVER, TURN
from overfold.game.tree import build_tree
from overfold.histories.hand import UNIT
from overfold.mistakes.keeping import review
from overfold.review.finding import pasted_hand
from overfold.review.following import HeadsUpPot
from overfold.review.trees import FULLER, MOST_LINES, MOST_USUAL_RAISES
from overfold.store.opening import open_database


def tree_of(street, increases):
    played = pasted_hand(raising_war(str(street), increases))
    spot = HeadsUpPot(played, ["KK", "AQs"], Rake(0)).spot(street, FULLER, None)
    return build_tree(spot), [move for move in played.moves if move.word in ("bet", "raise")]


@pytest.mark.parametrize("street", [FLOP, TURN])
@pytest.mark.parametrize("increases", [[2] * 6, [2] * 60, range(2, 62)])
def test_the_tree_is_about_as_small_as_after_two_raises(street, increases):
    (many, _), (two, _) = tree_of(street, increases), tree_of(street, [2, 4])
    assert len(many[-1]) < 1.5 * len(two[-1])


@pytest.mark.parametrize("increases", [[2] * 12, [2, 2, 2, 2, 2, 30], [2, 4, 8, 16]])
def test_it_has_every_real_amount(increases):
    tree, moves = tree_of(FLOP, increases)
    node = tree[0][0]
    for move in moves:
        node = node.children[[action.total for action in node.actions].index(move.total / UNIT)]
    assert node.raises == len(increases)
    assert node.actions[-1].word == "raise"


def test_past_the_raises_that_fit_there_is_a_note_and_no_grade(monkeypatch):
    monkeypatch.setitem(MOST_USUAL_RAISES, RIVER, 0)
    monkeypatch.setitem(MOST_LINES, RIVER, 0)
    played = pasted_hand(raising_war(str(RIVER), [2] * 2, stack=20))
    result = review(open_database(), played, ranges=["KK", "AQs"])
    *_, raised, called = result.decisions
    assert (raised.spot is not None, called.spot, called.grade, result.finished) == (True, None, None, True)
    assert "The river has too many raises to solve, so grades stop after raise 1." in result.notes
