"""Files that a release wrote. They are never remade: every later release must open them as they are."""

from pathlib import Path

from pytest import approx  # noqa: PT013

from overfold import Lock, Solution
from tests.solver.best_response import BestResponse

RELEASE = Path(__file__).with_name("0.1")


def test_a_solution():
    solution = Solution.load(RELEASE / "turn.ofs")
    assert solution.locks == (Lock("bet 50%", "fold", 0.4),)
    # The header's EVs come out of the strategy again only if every number went back to its place.
    assert [BestResponse(solution).value(player, best=False) for player in (0, 1)] == approx(
        solution.ev, abs=1e-4
    )
