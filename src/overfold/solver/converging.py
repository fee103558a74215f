"""Running an engine until it is accurate enough, with as few measurements as that takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from overfold.solver.protocol import Engine, Layout
from overfold.text.display import percent

DEFAULT_TARGET = 0.005
_MOST_USUAL = 100  # Iterations. A sketch's noise limits how good a start it can give.
_CELLS_A_CALL = 10_000_000  # Small trees run many iterations a call, and still stop within a moment.


@dataclass(frozen=True)
class Progress:
    iterations: int
    exploitability: float | None
    """As last measured."""
    share_done: float
    """An estimate."""

    def __str__(self) -> str:
        if not self.iterations:
            return "Finding a start"
        if self.exploitability is None:
            return "Solving"
        return f"Solving: within {percent(self.exploitability, 2)} of the pot so far"


def converge(
    engine: Engine, target: float, most: int, progress: Callable[[Progress], object], stop: Callable[[], bool]
) -> float:
    """Sketch, iterate, and measure when the target may be met: a measurement costs most of an iteration.

    Exploitability falls about as the square of the work done, in which four rounds count as an iteration.
    """
    batch = max(1, _CELLS_A_CALL // engine.layout.cells)
    usual = min(_usual_iterations(engine.layout, max(target, DEFAULT_TARGET)), _MOST_USUAL)
    expected, reached = 0.7 * _usual_iterations(engine.layout, target), None

    def report() -> None:
        share_done = min((engine.iterations + engine.rounds / 4) / expected, 0.99)
        progress(Progress(engine.iterations, reached, share_done))

    if not engine.iterations and len(engine.layout.tree) > 1:
        rounds = min(math.ceil(0.8 * usual), 2 * most)
        while (left := rounds - engine.rounds) and not stop():
            engine.sketch(min(4 * batch, left))
            report()
    head_start = engine.rounds / 4
    check_at = max(math.ceil(0.6 * usual - head_start), engine.iterations)
    while True:
        while engine.iterations < min(check_at, most) and not (engine.iterations and stop()):
            engine.improve(min(batch, min(check_at, most) - engine.iterations))
            report()
        done, reached = engine.iterations, engine.exploitability()
        if reached <= target or done >= most or stop():
            return reached
        expected = (done + head_start) * math.sqrt(reached / target)
        check_at = min(max(math.ceil(expected - head_start), done + 1 + done // 30), 3 * done)


def _usual_iterations(layout: Layout, target: float) -> float:
    """About what a solve needs without a sketch. It is fitted to turns and flops with 30 to 600 nodes on the river."""
    return 0.32 * math.sqrt(len(layout.tree[-1]) / target)
