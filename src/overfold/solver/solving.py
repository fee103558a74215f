"""Running the solver until it is accurate enough."""

import functools
import itertools
import math
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from overfold.cards.deck import opposing
from overfold.errors import InputError, check_count, check_share
from overfold.game.payoffs import pot_worth
from overfold.game.spot import Spot, read_spot
from overfold.solver.engines import engine_for, layout_of, whole_memory
from overfold.solver.locks import Lock, check_locks, hold_strategies
from overfold.solver.protocol import Engine, HeldStrategy, Layout, gains_in
from overfold.solver.solution import Outcome, Solution
from overfold.strategy.cursor import Cursor
from overfold.strategy.prize_money import ChipDefence, chip_defences
from overfold.system.resources import cores, free_memory
from overfold.text.display import percent, size_in_bytes
from overfold.text.typed import read_share

DEFAULT_TARGET = 0.005
MOST_ITERATIONS = 10_000
_LEAST_OVERLAP = 1e-4
_MOST_USUAL = 100  # Iterations. A sketch's noise limits how good a start it can give.
_LARGE = 40_000_000  # Cells. From about here, 16-bit tables are the faster.
_FINEST_IN_HALVES = 0.001  # The least target that they reach as soon as full ones do.
_SURELY_FREE = 12e6  # Bytes. Asking the system would take a tenth of such a solve's time.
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
            return f"Iteration {self.iterations}"
        return f"Iteration {self.iterations}, last measured at {percent(self.exploitability, 2)} of the pot"


def solve(
    spot: Spot | Solution,
    *,
    target: float = DEFAULT_TARGET,
    locks: Sequence[Lock] | None = None,
    threads: int | None = None,
    compact: bool = False,
    isomorphism: bool = True,
    max_iterations: int = MOST_ITERATIONS,
    max_memory: float | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """Solve until neither player could gain more than ``target`` of the pot, on average, by changing strategy.

    Of three players, none may. A spot with prizes is also solved in chips, to set the two side by side.

    ``spot``: what to solve, or a solution whose spot and locks are to be solved again.
    ``target``: the exploitability to stop at, as a fraction of the starting pot.
    ``locks``: set on the spot's equilibrium, which is solved first unless ``spot`` is already that.
    ``threads``: by default one for each core. Their number does not change the result.
    ``compact``: store 16-bit numbers, which halves the memory. A large tree does so anyway, since it is faster,
        unless the target is under 0.1%. So does one that would not otherwise fit.
    ``isomorphism``: deal only one of several cards that differ by no more than the name of their suit.
    ``max_iterations``: stop here even if the target is not met.
    ``max_memory``: the bytes that the tree must fit in, or be refused. By default, what is free.
    ``progress``: called with a ``Progress`` every few iterations.
    ``stop``: when it returns true, or on Ctrl-C, the result so far comes back with ``converged`` false.

    >>> nuts_or_nothing = Spot("Ks9h5d2c7h", "AA,43s,J3s", "QQ", pot=100, stack=100, sizes={"river": {"bet": "pot"}})
    >>> solution = solve(nuts_or_nothing, target=0.0001)
    >>> round(solution.node("allin").frequencies["call"], 1)
    0.5
    """
    check_target(target)
    check_count("max_iterations", max_iterations, 1, 10**7)
    threads = cores() if threads is None else threads
    check_count("threads", threads, 1, 1024)
    if not isinstance(spot, Spot | Solution):
        raise InputError("spot", "must be a Spot, such as Spot('Ks9h5d', 'bb_call_vs_btn', 'btn_open')")
    known, spot = (spot, spot.spot) if isinstance(spot, Solution) else (None, spot)
    held = tuple((known.locks if known else ()) if locks is None else locks)
    _check_ranges_meet(spot)
    if held:
        check_locks(spot, held)
    interrupted = threading.Event()

    def stopped() -> bool:
        return interrupted.is_set() or stop()

    def run(spot: Spot, baseline: Solution | None = None, in_chips: Sequence[ChipDefence] = ()) -> Solution:
        strategies = hold_strategies(baseline.root, held) if baseline else ()
        engine, memory, start = _set_up(
            spot,
            strategies,
            target,
            isomorphism=isomorphism,
            compact=compact,
            threads=threads,
            limit=max_memory,
        )
        try:
            exploitability = _converge(engine, target, max_iterations, progress, stopped)
        except KeyboardInterrupt:
            interrupted.set()
            if not engine.iterations:  # A sketch alone has no strategy to show.
                engine.improve(1)
            exploitability = engine.exploitability()
        converged = exploitability <= target and (not baseline or baseline.converged)
        outcome = _outcome(engine, exploitability, converged, start, memory)
        engine.finish()
        if baseline:
            return Solution(engine, outcome, held, baseline.ev)
        return Solution(engine, outcome, (), None, in_chips)

    if spot.setup.tournament and not held:
        # Only the first bets of the solve in chips are kept, so that the two never take memory together.
        in_chips = chip_defences(run(read_spot(spot.as_dict() | {"icm": None})).root)
        return run(spot, in_chips=in_chips)
    reusable = held and known and not known.locks and known.converged and known.exploitability <= target
    baseline = known if known and reusable else run(spot)
    return run(spot, baseline) if held and (baseline is known or not stopped()) else baseline


def solve_until(
    spot: Spot,
    enough: Callable[[Cursor], bool],
    targets: Sequence[float],
    *,
    held: Sequence[HeldStrategy] = (),
    few_rivers: bool = False,
    threads: int | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    stop: Callable[[], bool] = lambda: False,
) -> Solution:
    """Solve to each of the ``targets`` in turn, going on from the last, until the solution's start is ``enough``.

    With ``few_rivers``, only the first street of the solution can be read.
    """
    _check_ranges_meet(spot)
    engine, memory, start = _set_up(
        spot, held, min(targets), threads=threads or cores(), few_rivers=few_rivers
    )
    for target in targets:
        reached = _converge(engine, target, MOST_ITERATIONS, progress, stop)
        solution = Solution(engine, _outcome(engine, reached, reached <= target, start, memory), (), None)
        if not solution.converged or enough(solution.root):
            break
    engine.finish()
    return solution


def check_target(target: float) -> None:
    check_share("target", target)
    if not 1e-6 <= target <= 0.2:
        raise InputError(
            "target", f"must be from 0.0001% to 20% of the pot, not {100 * target:g}%; 0.5% is usual"
        )


def read_target(text: str) -> float:
    """``0.5%`` of the pot, or the fraction ``0.005``."""
    if not text:
        return DEFAULT_TARGET
    target = read_share("target", text)
    if "%" not in text and 0.02 < target <= 1:
        raise InputError("target", f"'{text}' is ambiguous: write {text}% of the pot")
    check_target(target)
    return target


def _check_ranges_meet(spot: Spot) -> None:
    """The engine takes blocked hands off a range's total in single precision, so something must be left."""
    first, *third, second = spot.setup.weights
    if not third and first @ opposing(second) < _LEAST_OVERLAP * first.sum() * second.sum():
        raise InputError(
            "ip_range",
            "and the other range block each other almost entirely: only hands with tiny weights can be dealt. "
            "Raise those weights, or take out the hands that share cards",
        )


def memory_needed(
    spot: Spot,
    *,
    target: float = DEFAULT_TARGET,
    compact: bool = False,
    threads: int | None = None,
    locked: bool = False,
) -> int:
    """The bytes that it takes to ``solve`` with these arguments and to read the result, where memory is plentiful.

    A ``locked`` solve runs beside the equilibrium, and its locks may tell suits apart.
    """
    layouts = [layout_of(spot)]
    if locked:
        layouts.append(layout_of(spot, relabellings=[0]))
    return sum(
        whole_memory(each, compact=compact or _halves_are_faster(each, target), threads=threads or cores())
        for each in layouts
    )


def cells_in(spot: Spot) -> int:
    """The size of its tables, which the time of a solve is about in proportion to."""
    return layout_of(spot).cells


def _halves_are_faster(layout: Layout, target: float) -> bool:
    """Whether to use 16-bit tables unasked. It does not depend on the machine, so neither does the result."""
    return layout.cells > _LARGE and target >= _FINEST_IN_HALVES


def check_memory(
    spot: Spot, *, target: float, compact: bool = False, threads: int | None = None, isomorphism: bool = True
) -> int:
    """The memory needed, with 16-bit tables if need be. If even that much is not free, an error says what to cut."""
    layout = layout_of(spot, relabellings=range(24 if isomorphism else 1))
    return make_fit(
        layout, compact=compact or _halves_are_faster(layout, target), threads=threads or cores()
    ).memory


def _set_up(
    spot: Spot,
    held: Sequence[HeldStrategy],
    target: float,
    *,
    threads: int,
    isomorphism: bool = True,
    compact: bool = False,
    limit: float | None = None,
    few_rivers: bool = False,
) -> tuple[Engine, int, float]:
    """An engine, its bytes, and when its clock started. Loading or compiling kernels is no part of a solve's time."""
    start = time.perf_counter()
    layout = layout_of(spot, relabellings=range(24 if isomorphism else 1), held=held, few_rivers=few_rivers)
    compact = compact or _halves_are_faster(layout, target)
    start += _seconds_to_load(compact, layout)  # Before memory is measured: the compiler takes some too.
    fit = make_fit(layout, compact=compact, threads=threads, limit=limit)
    start += _seconds_to_load(fit.compact, layout)
    tables = layout.memory(compact=fit.compact, threads=fit.threads)
    return engine_for(layout, compact=fit.compact, threads=fit.threads), tables, start


def _seconds_to_load(compact: bool, layout: Layout) -> float:
    start = time.perf_counter()
    load_kernels(compact=compact, players=layout.players)
    return time.perf_counter() - start


class Fit(NamedTuple):
    compact: bool
    threads: int
    memory: int


def make_fit(layout: Layout, *, compact: bool, threads: int, limit: float | None = None) -> Fit:
    """Give up threads, which changes no result, and then precision. If that is not enough, refuse the tree."""
    if limit is None and (needed := whole_memory(layout, compact=compact, threads=threads)) < _SURELY_FREE:
        return Fit(compact, threads, needed)
    room = free_memory() if limit is None else limit
    for halved, fewer in itertools.product((compact, True), range(layout.useful(threads), 0, -1)):
        if (needed := whole_memory(layout, compact=halved, threads=fewer)) <= room:
            return Fit(halved, fewer, needed)
    cuts = []
    for street, both in reversed(layout.spot.setup.choices.items()):
        if any(len(choices.bets) > 1 for choices in both):
            cuts.append(f"keep one {street} bet size")
        if any(choices.raises for choices in both):
            cuts.append(f"drop the {street} raises")
    if layout.spot.max_raises is None and any("raises" in cut for cut in cuts):
        cuts.append("set max_raises to 1")
    advice = "; ".join([*cuts, "narrow the ranges", "or start on a later street"])
    even = " even with 16-bit tables" if needed < whole_memory(layout, compact=False, threads=1) else ""
    raise InputError(
        "memory",
        f"this tree needs {size_in_bytes(needed)}{even}, and {size_in_bytes(room)} is free. "
        f"To cut it: {advice}.",
    )


def _converge(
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


def _outcome(engine: Engine, exploitability: float, converged: bool, start: float, memory: int) -> Outcome:
    seconds, spot, players = time.perf_counter() - start, engine.layout.spot, engine.layout.players
    ev = tuple(pot_worth(spot, each) * engine.value(each, best=False) for each in range(players))
    gains = gains_in(engine) if players > 2 else None
    return Outcome(ev, exploitability, engine.iterations, converged, seconds, memory, gains=gains)


@functools.cache
def load_kernels(*, compact: bool, players: int = 2) -> None:
    """Run one iteration of a tiny spot, which compiles the engine's kernels or loads them from the cache."""
    if players > 2:
        engine_for(layout_of(Spot("2c2d2h2s3c", "AA", "KK", middle_range="QQ"))).improve(1)
        return
    engine = engine_for(layout_of(Spot("2c2d2h2s", "AA", "KK")), compact=compact)
    engine.sketch(1)
    engine.improve(1)
