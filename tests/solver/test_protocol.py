"""Every engine keeps the promises of the protocol."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Solution, Spot, solve
from overfold.solver.engines import engine_for, layout_of
from overfold.solver.protocol import gains_in

SPOTS = {
    2: Spot("Ks9h5d2c", "AA,43s,J3s", "QQ,K9s"),
    3: Spot("Ks9h5d2c7h", "AA,43s,J3s", "QQ,K9s", middle_range="JJ,55"),
}


@pytest.mark.parametrize("players", SPOTS)
def test_the_players_share_one_pot_and_iterating_leaves_less_to_gain(players):
    engine = engine_for(layout_of(SPOTS[players]))
    engine.improve(2)
    rough = engine.exploitability()
    engine.improve(98)
    assert (engine.layout.players, engine.iterations) == (players, 100)
    assert sum(engine.value(each, best=False) for each in range(players)) == approx(1, abs=1e-4)
    assert engine.exploitability() == approx({2: np.mean, 3: max}[players](gains_in(engine)), abs=1e-4)
    assert engine.exploitability() < rough / 10


@pytest.mark.parametrize("players", SPOTS)
def test_a_solution_and_its_file_know_the_number_of_players(players, tmp_path):
    solution = solve(SPOTS[players], max_iterations=2)
    solution.save(tmp_path / "a.ofs")
    assert solution.players == Solution.load(tmp_path / "a.ofs").players == players
