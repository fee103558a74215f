"""Solving one street quickly, on a sample of the hands and of the rivers.

Like hands are put in *bins*, and one *stand-in* of each bin is solved with the whole bin's weight. Every hand then
plays, and is worth, what its stand-in does. So only a stand-in's own figures may be used for a grade.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfold.cards.classes import classify
from overfold.cards.deck import COMBOS, RELABELLED_COMBOS, Board, held, unblocked
from overfold.cards.ranges import range_of
from overfold.cards.suits import symmetries
from overfold.equity.showdown import equities_of_each
from overfold.game.spot import Spot, read_spot
from overfold.game.tree import TreeNode
from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.solver.converging import Progress
from overfold.solver.protocol import HeldStrategy
from overfold.solver.solving import cells_in, solve_until
from overfold.strategy.cursor import Cursor, SolvedPlay

_SMALL = {3: 8_000_000, 4: 1_000_000}
"""By cards on the board: the cells up to which a tree is solved whole. A river always is."""


class Sample(NamedTuple):
    hands: int = len(COMBOS)
    """About how many of each range are solved."""
    few_rivers: bool = False
    """It applies to a flop."""
    seed: int = 0


@dataclass(frozen=True)
class Running:
    """How a solve runs. Nothing here changes its result."""

    threads: int | None = None
    progress: Callable[[Progress], object] = lambda _: None
    stop: Callable[[], bool] = lambda: False


class SampledPlay:
    """The first street of a spot, as the solution of its sample plays it."""

    def __init__(self, spot: Spot, solved: Cursor, stand_ins: Integers) -> None:
        self.spot, self.start, self.stand_ins = spot, solved.node, stand_ins
        self._solved, self.locked = {solved.steps: solved}, solved.source.locked
        self.exploitability, self.converged = solved.source.exploitability, solved.source.converged

    def strategy(self, cursor: Cursor) -> Floats:
        return self.in_sample(cursor).strategy[:, self.stand_ins[cursor.node.player]]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        there = self.in_sample(cursor)
        return there.source.evs(there, player, nodes, as_solved=as_solved)[:, self.stand_ins[player]]

    def in_sample(self, cursor: Cursor) -> Cursor:
        if cursor.parent and cursor.steps not in self._solved:
            self._solved[cursor.steps] = self.in_sample(cursor.parent).play(cursor.action_taken)
        return self._solved[cursor.steps]


def solve_sample(
    spot: Spot,
    sample: Sample,
    targets: Sequence[float],
    running: Running,
    *,
    enough: Callable[[Cursor], bool] = lambda _: True,
    holding: Sequence[int | None] = (None, None),
    locked: Sequence[HeldStrategy] = (),
) -> Cursor:
    """The start of the spot, solved as by ``solve_until``. A combo in ``holding`` is its own stand-in."""
    board, solved, stand_ins = spot.setup.board, spot, None
    large = sample != Sample() and len(board) in _SMALL and cells_in(spot) > _SMALL[len(board)]
    if large:
        stand_ins = choose_stand_ins(board, spot.setup.weights, sample, holding)
        oop, ip = map(_range_text, stand_ins, spot.setup.weights)
        solved = read_spot(spot.as_dict() | {"oop_range": oop, "ip_range": ip})

    def widened(start: Cursor) -> Cursor:
        return start if stand_ins is None else Cursor.root(SampledPlay(spot, start, stand_ins))

    def is_enough(start: Cursor) -> bool:
        return enough(widened(start))

    few_rivers = large and sample.few_rivers and len(board) == 3
    solution = solve_until(solved, is_enough, targets, held=locked, few_rivers=few_rivers, **vars(running))
    return widened(solution.root)


def is_sampled(cursor: Cursor) -> bool:
    return isinstance(cursor.source, SampledPlay)


def in_sample(cursor: Cursor) -> Cursor:
    """The same place among the hands that were really solved."""
    return cursor.source.in_sample(cursor) if isinstance(cursor.source, SampledPlay) else cursor


def widened_like(cursor: Cursor, play: SolvedPlay) -> Cursor:
    """The way back from ``in_sample``, into other play of that sample."""
    if isinstance(source := cursor.source, SampledPlay):
        play = SampledPlay(source.spot, Cursor.root(play), source.stand_ins)
    return cursor.within(play)


def really_solved(cursor: Cursor, player: int) -> Flags:
    """By combo: whether the figures are the hand's own, and not a stand-in's."""
    combos, source = np.arange(len(COMBOS)), cursor.source
    return np.asarray((source.stand_ins[player] if isinstance(source, SampledPlay) else combos) == combos)


def _range_text(stand_ins: Integers, weights: Floats) -> str:
    """Each stand-in with its whole bin's weight, rounded."""
    binned = np.bincount(stand_ins, weights, len(COMBOS))
    return range_of(np.where(binned > 0, (binned / binned.max()).round(4).clip(1e-4), 0.0)).text


def choose_stand_ins(
    board: Board, weights: Floats, sample: Sample, holding: Sequence[int | None]
) -> Integers:
    """By player and combo. Hands that differ only by the name of a suit stay alike, which saves deals.

    Hands that the other player's ``holding`` blocks have bins of their own, so it takes just their weight away.
    """
    images = RELABELLED_COMBOS[symmetries([board], [weights])]
    first, classes = images.min(axis=0), classify(board)
    twins = np.bincount(first)[first]
    equities = equities_of_each(board, [(weights[0] > 0, weights[1]), (weights[1] > 0, weights[0])])
    stand_ins, dealer = np.tile(np.arange(len(COMBOS)), (2, 1)), random.Random(sample.seed)
    for player, own in enumerate(weights):
        if np.count_nonzero(own) <= sample.hands:
            continue
        equity, theirs = equities[player], holding[1 - player]
        matters = own * (1 + 3 * equity**3)  # Strong hands win and lose the large pots.
        met = unblocked([] if theirs is None else COMBOS[theirs].tolist())[images].mean(axis=0)
        binned = held(own * (first == np.arange(len(COMBOS))) * (images != holding[player]).all(axis=0))
        kinds = defaultdict(list)
        for combo in sorted(binned.tolist(), key=equity.__getitem__):
            hand_class = (classes[combo].made, classes[combo].draws[:1]) if met[combo] else None
            kinds[twins[combo], met[combo], hand_class].append(combo)
        for members in map(np.array, kinds.values()):
            shares = matters[members] / matters.sum()
            count = max(round(sample.hands * shares.sum()), 1)
            bins = ((shares.cumsum() - shares / 2) / shares.sum() * count).astype(int)
            for number in np.unique(bins):
                alike = members[bins == number]
                (chosen,) = dealer.choices(alike.tolist(), own[alike].tolist())
                stand_ins[player, images[:, alike]] = images[:, [chosen]]
    return stand_ins
