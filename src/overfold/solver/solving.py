"""Solving a spot: from its checks, through an engine, to a solution."""

import functools
import threading
import time
from collections.abc import Callable, Sequence

from overfold.cards.deck import opposing
from overfold.errors import InputError, check_count, check_share
from overfold.game.payoffs import pot_worth
from overfold.game.spot import Spot, read_spot
from overfold.solver.converging import DEFAULT_TARGET, Progress, converge
from overfold.solver.engines import engine_for, layout_of
from overfold.solver.fitting import make_fit, uses_halves
from overfold.solver.locks import Lock, check_locks, hold_strategies
from overfold.solver.protocol import Engine, HeldStrategy, Layout, gains_in
from overfold.solver.solution import Outcome, Solution
from overfold.strategy.cursor import Cursor
from overfold.strategy.prize_money import ChipDefence, chip_defences
from overfold.system.resources import cores
from overfold.text.typed import read_share

MOST_ITERATIONS = 10_000
_LEAST_OVERLAP = 1e-4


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
            exploitability = converge(engine, target, max_iterations, progress, stopped)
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
        reached = converge(engine, target, MOST_ITERATIONS, progress, stop)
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


def cells_in(spot: Spot) -> int:
    """The size of its tables, which the time of a solve is about in proportion to."""
    return layout_of(spot).cells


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
    compact = uses_halves(layout, target, asked=compact)
    start += _seconds_to_load(compact, layout)  # Before memory is measured: the compiler takes some too.
    fit = make_fit(layout, compact=compact, threads=threads, limit=limit)
    start += _seconds_to_load(fit.compact, layout)
    tables = layout.memory(compact=fit.compact, threads=fit.threads)
    return engine_for(layout, compact=fit.compact, threads=fit.threads), tables, start


def _seconds_to_load(compact: bool, layout: Layout) -> float:
    start = time.perf_counter()
    load_kernels(compact=compact, players=layout.players)
    return time.perf_counter() - start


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
