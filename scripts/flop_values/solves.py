"""Quick flop solves, and now and then a second of the same hands that measures what one of their short cuts costs."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_COMBOS, Board, unblocked, write_cards
from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import range_of
from overfold.cards.suits import symmetries
from overfold.equity.showdown import equities_of_each
from overfold.game.payoffs import Payoff, payoff_at
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Floats
from overfold.kernels.vectors import LANES
from overfold.preflop.classes import COMBOS_OF
from overfold.preflop.flop_model import LEVELS
from overfold.solver.engine.betting import lay_out
from overfold.solver.engine.cfr import HeadsUpEngine
from overfold.solver.engine.visits import plan_visit
from overfold.solver.engines import EnginePlay
from overfold.solver.sampling import Sample, choose_stand_ins
from overfold.solver.solving import solve_until
from overfold.strategy.cursor import Cursor
from overfold.theory.bet import NO_RAKE, Rake
from scripts.flop_values.matchups import Matchup

LEAN = {
    "flop": {"bet": "40%", "raise": "60%"},
    "turn": {"bet": "80%", "raise": "60%"},
    "river": {"bet": "80%", "raise": "75%"},
}
RICH = {
    "flop": {"bet": "30%, 80%", "raise": "60%"},
    "turn": {"bet": "40%, 110%", "raise": "60%"},
    "river": {"bet": "35%, 80%, 170%", "raise": "75%"},
}
SHORT_CUTS = ("sizes", "rivers", "target")
_HANDS, _MANY_HANDS, _LEAST_PROBES, _PROBE_WEIGHT = 64, 250, 12, 2e-4


class SolvedFlop(NamedTuple):
    """Arrays are by player and combo, and values are shares of the pot."""

    matchup: Matchup
    flop: Board
    hands: int
    weights: Floats
    equities: Floats
    values: Floats
    matched: Floats | None
    """The mean of what each player goes on to match, in pots, when it is capped at each level after the first."""
    second: str = ""
    """One of ``SHORT_CUTS``, which a second solve did without; or "rake", if that is what it added."""
    second_values: Floats | None = None
    rake: Rake = NO_RAKE


def solve_flop(matchup: Matchup, rng: np.random.Generator) -> SolvedFlop:
    """On a random flop. The dearer a second solve is, the less often it is made."""
    flop = tuple(rng.choice(52, 3, replace=False).tolist())
    chances = {"sizes": 0.2 if matchup.spr < 6 else 0.08, "rivers": 0.07, "target": 0.06, "rake": 0.15}
    second = str(rng.choice([*chances, ""], p=[*chances.values(), 1 - sum(chances.values())]))
    hands = _MANY_HANDS if not second and rng.random() < 0.1 else _HANDS
    weights = _sample(matchup.ranges, flop, hands, rng)
    equities = equities_of_each(flop, [(weights[0] > 0, weights[1]), (weights[1] > 0, weights[0])])
    root = _solve(matchup, flop, weights)
    solved = SolvedFlop(matchup, flop, hands, weights, equities, _values(root), _matched(root))
    if not second:
        return solved
    rake = Rake(0.05, cap=10 ** rng.random()) if second == "rake" else NO_RAKE
    values = _values(_solve(matchup, flop, weights, second, rake))
    return solved._replace(second=second, second_values=values, rake=rake)


def read_solves(folder: Path) -> Iterator[SolvedFlop]:
    """A file may end in half a solve, if its process is still running."""
    for path in sorted(folder.glob("*.solves")):
        with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(file)


def _sample(ranges: Floats, flop: Board, hands: int, rng: np.random.Generator) -> Floats:
    """Stand-ins for both ranges. Probes of almost no weight fill the last vectors, mostly from unplayed classes."""
    shares = ranges / ranges.max(axis=1, keepdims=True)
    whole = shares[:, CELL_OF] * unblocked(flop)
    stand_ins = choose_stand_ins(flop, whole, Sample(hands, seed=int(rng.integers(1 << 30))), (None, None))
    images = RELABELLED_COMBOS[symmetries([flop], [whole])]
    weights = np.array([np.bincount(*each, len(COMBOS)) for each in zip(stand_ins, whole, strict=True)])
    weights = np.where(weights > 0, (weights / weights.max(axis=1, keepdims=True)).round(5).clip(1e-3), 0)
    for own, held in zip(weights, shares, strict=True):
        room = -(-(np.count_nonzero(own) + _LEAST_PROBES) // LANES) * LANES + 2  # Every river blocks some.
        chances = unblocked(flop) * ((1.15 - held) / COMBOS_OF)[CELL_OF]
        for combo in rng.choice(len(COMBOS), 200, replace=False, p=chances / chances.sum()):
            if not own[combo] and np.count_nonzero(own) < room:
                own[images[:, combo]] = _PROBE_WEIGHT
    return weights


def _solve(matchup: Matchup, flop: Board, weights: Floats, second: str = "", rake: Rake = NO_RAKE) -> Cursor:
    oop, ip = map(range_of, weights)
    sizes = RICH if second == "sizes" else LEAN
    pot, stack = matchup.pot, matchup.stack
    spot = Spot(write_cards(flop), oop, ip, pot=pot, stack=stack, sizes=sizes, max_raises=1, rake=rake)
    target = 0.003 if second == "target" else 0.01
    return solve_until(spot, lambda _: True, [target], few_rivers=second != "rivers", threads=1).root


def _values(root: Cursor) -> Floats:
    """Midway between play as solved and a best response, which errs less than either."""
    evs = [
        [root.source.evs(root, player, [root.node], as_solved=as_solved)[0] for player in range(2)]
        for as_solved in (False, True)
    ]
    return np.asarray(np.mean(evs, axis=0) / root.spot.pot)


def _matched(root: Cursor) -> Floats:
    """Each is what the first player would gain, with the same play, if every ending paid them that much more."""
    assert isinstance(root.source, EnginePlay)
    engine = root.source.engine
    assert isinstance(engine, HeadsUpEngine)
    layout, spot, plain = engine.layout, root.spot, engine.value(0, best=False)

    def mean_up_to(level: float) -> float:
        def payoff(node: TreeNode) -> Payoff:
            return Payoff(*(paid + min(node.matched / spot.pot, level) for paid in payoff_at(node, 0, spot)))

        layout.visits[0] = plan_visit(layout.tree, 0, payoff)
        engine.tables = engine.tables._replace(betting=lay_out(layout.visits, layout.row_size))
        return engine.value(0, best=False) - plain

    return np.array([mean_up_to(level) for level in LEVELS[1:]])
