"""What a view takes, as Python's allocator counts it, beside what was estimated."""

import tracemalloc
import weakref

import pytest

from overfold import Spot, solve
from overfold.solver import policy
from overfold.solver.fitting import memory_needed
from overfold.system.caching import ByteCache, footprint
from overfold.web.pages.solver.view import node_view

SIZES = {"river": {"bet": "25%, 50%, 100%", "raise": "50%, 100%"}}


def river(middle, stack):
    return Spot("Ks9h5d2c7h", "KhKd", "AsAc", middle_range=middle, pot=5.5, stack=stack, sizes=SIZES)


def view(solution):
    for position in solution.root.positions:
        node_view(solution, 0.005, "check", position, show_equity=False)
    return solution


@pytest.mark.parametrize(("middle", "stack"), [("AdKc", 10), (None, 100)])
def test_the_estimate_is_true_of_the_whole_view(middle, stack):
    view(solve(river(middle, 1), max_iterations=1))  # Kernels and tables are loaded once for all views.
    tracemalloc.start()
    try:
        view(solve(river(middle, stack), max_iterations=1))
        _, highest = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert highest < memory_needed(river(middle, stack)) < 3 * highest + 10e6


def test_a_locked_solve_is_estimated_with_the_equilibrium_beside_it(run):
    command = "solve --board Ks9h5d2c --oop QQ --ip AA,43s --estimate --json"
    plain, locked = run(command), run(command, "--lock", "check, bet: fold 60%")
    assert locked.json["memory_bytes"] >= 2 * plain.json["memory_bytes"]


def test_changing_the_stack_keeps_only_the_solutions_that_fit(monkeypatch):
    room = 2.5 * footprint(solve(river(None, 30), max_iterations=1))
    monkeypatch.setattr(policy, "_solve_at_once", ByteCache(policy._solve_at_once._work, room))
    made = [
        weakref.ref(policy.solution_at_hand(river(None, 30 + step / 100), (), 0.005)) for step in range(5)
    ]
    assert [each() is not None for each in made] == [False, False, True, True, True]
