"""A few seeded runs of benchmarks/leaks.py."""

import pytest

from benchmarks.leaks import HABITS, SOUND, names, trials

SMALL = {"hands": 6000, "boards": 4}


def test_a_player_from_another_solve_is_given_no_change():
    assert [trial.changes for trial in trials(SOUND["At equilibrium"], 2, **SMALL)] == [[], []]


@pytest.mark.parametrize(("name", "reach"), [("Limps everywhere", 0.5), ("Calls too much on the river", 0.8)])
def test_a_planted_habit_is_named_first_at_about_its_cost(name, reach):
    player = HABITS[name]._replace(reach=reach)
    ((changes, lost),) = trials(player, 1, **SMALL)
    assert names(changes[0], player)
    assert changes[0].interval[0] < lost < changes[0].interval[1]
    assert not names(changes[0], HABITS["Folds too much on the river"])
