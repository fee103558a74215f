"""The rough solve must save work, and leave no mark on what the true one promises."""

from collections import Counter

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from overfold import Lock, Spot, solve
from overfold.solver.engine.sketch import FAMILY_SIZE, Sketch, families_of
from overfold.solver.engines import engine_for, layout_of
from tests.solver.best_response import BestResponse
from tests.solver.test_engine import small


@pytest.mark.parametrize("board", ["Ks9h5d2c", "Td9d6h2h", "Td9d6d", "QsQh3d"])
@pytest.mark.parametrize("few_rivers", [False, True])
def test_every_round_has_each_turns_whole_chance_and_every_river_has_its_turn(board, few_rivers):
    engine = engine_for(layout_of(small(board), few_rivers=few_rivers))
    true, sketch = engine.tables.deals, Sketch(engine.layout, engine.tables)
    rounds = [sketch.tables_for(done).deals["chance"].copy() for done in range(2 * FAMILY_SIZE)]
    for chances in rounds:
        assert np.bincount(true["parent"], chances) == approx(np.bincount(true["parent"], true["chance"]))
    assert np.any(rounds, axis=0).all()


def test_a_river_that_brings_a_flush_is_never_merged_with_one_that_does_not():
    layout = layout_of(small("Td9d6h"))
    for family in families_of(layout):
        boards = [layout.dealt[number].board for number in family]
        suited = [Counter(card % 4 for card in board).most_common(1)[0] for board in boards]
        assert len({board[:-1] for board in boards}) == 1
        assert len({each if each[1] >= 3 else None for each in suited}) == 1


@pytest.mark.parametrize("board", ["Ks9h5d2c", "Td9d6h2h"])
def test_a_sketch_is_worth_more_than_the_iterations_that_it_costs(board):
    sizes = {street: {"bet": "75%", "raise": "allin"} for street in ("turn", "river")}
    layout = layout_of(Spot(board, "written_bb_call_vs_utg", "written_utg_open", stack=30, sizes=sizes))
    plain, sketched = engine_for(layout), engine_for(layout)
    plain.improve(18)
    sketched.sketch(32)
    sketched.improve(10)
    assert sketched.exploitability() < 0.7 * plain.exploitability()


def test_a_lock_on_one_river_holds_there_alone():
    spot, line = small("Td9d6h2s"), "check, check, 3c, bet"
    locked = solve(spot, locks=[Lock(line, "fold", 1.0)], target=0.001)
    assert locked.node(line).frequencies["fold"] == approx(1)
    assert locked.node(line.replace("3c", "4c")).frequencies["fold"] < 0.9


def test_a_solve_that_is_stopped_in_its_sketch_says_how_good_it_really_is():
    def interrupt(progress):
        assert str(progress) == "Finding a start"
        raise KeyboardInterrupt

    for options in ({"progress": interrupt}, {"stop": lambda: True}):
        solution = solve(small("Td9d6h2h"), **options)
        assert not solution.converged
        assert solution.exploitability == approx(BestResponse(solution).exploitability(), abs=1e-5)
