"""What each ending of a tree is worth to each player, in the form that the kernels read.

The kernels work out only equity against each rival. All else that depends on the ranges, which is the flop model's
correction, and what more than two hands do to each other, is handed to them as an offset. The likeliest endings are
*followed*: their offsets are worked out every few iterations, or play would circle around the equilibrium. For the
others it is enough to do so at each evaluation.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from overfold.game.table import TableState
from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.all_ins import AllIns
from overfold.preflop.classes import CLASSES, equity, wins
from overfold.preflop.flops import Flops
from overfold.preflop.moments import sees_flop
from overfold.preflop.passes import RIVALS, EndValues, Holdings
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import PreflopTree

_COMMON = 1e-3  # Of deals: a multiway all-in that is worth following.
_BATCH = 1000  # Endings valued at once.


class Following(NamedTuple):
    likeliest: int
    """Endings that must be followed."""
    most: int
    """More are, so that the choice lasts."""
    apart: int
    """Iterations, at least."""
    multiway: bool
    """Whether those of three players or more may be. They take several times as long."""


CLOSELY = Following(80, 120, 0, multiway=True)


class _Batch(NamedTuple):
    """Endings of one kind, with the same number of players left."""

    rows: Integers
    left: Integers
    """By ending and place among those left: the player."""
    valued: AllIns | Flops


class Endings:
    def __init__(self, table: PreflopTable, tree: PreflopTree, following: Following = CLOSELY) -> None:
        self.following = following
        self._table, self._tree, self._payouts = table, tree, Payouts(table)
        self._at_start = self._payouts.before()
        """By player. Values count from here, which keeps them small enough for 32 bits."""
        self.unit = self._payouts.unit
        ends = {row: moment.state for row, moment in enumerate(tree.reached) if moment.is_ending}
        contested = [row for row, state in ends.items() if not state.is_uncontested]
        self.values = self._fixed_values(ends)
        self._batches = list(self._batched(contested))
        self._flops = np.array([row for row in contested if sees_flop(ends[row])], int)
        self._multiway = np.setdiff1d(
            [row for row in contested if len(ends[row].left) > 2], self._flops
        ).astype(int)
        self._followed, self._followed_batches = set[int](), list[_Batch]()
        for batch in self._batches:
            if batch.left.shape[1] <= 1 + RIVALS:
                self._set_slopes(batch, [ends[row] for row in batch.rows])

    @property
    def has_flops(self) -> bool:
        return len(self._flops) > 0

    def refresh(self, holdings: Holdings, *, rare_flops: bool) -> None:
        for batch in self._batches:
            if rare_flops or not isinstance(batch.valued, Flops):
                self._set_offsets(batch, holdings)
        if not rare_flops:
            self.follow(holdings)
        if (
            not self._table.prizes
        ):  # In chips a duel that is all-in is all slope, so its offsets never change.
            self._batches = [
                each for each in self._batches if isinstance(each.valued, Flops) or each.left.shape[1] > 2
            ]

    def follow(self, holdings: Holdings) -> None:
        for batch in self._followed_batches:
            self._set_offsets(batch, holdings)

    def choose_followed(self, chances: Floats) -> None:
        """From how often play comes to each row. Where all is all-in or fold, play settles without any."""
        if not self.has_flops:
            return
        rows = np.concatenate([self._flops, self._multiway[chances[self._multiway] > _COMMON]])
        if not self.following.multiway:
            rows = np.array([row for row in rows if len(self._tree.reached[row].state.left) == 2], int)
        likeliest = rows[np.argsort(-chances[rows], kind="stable")][: self.following.most].tolist()
        if not self._followed.issuperset(likeliest[: self.following.likeliest]):
            self._followed, self._followed_batches = set(likeliest), list(self._batched(likeliest))

    def with_nothing(self, states: list[TableState]) -> Floats:
        """By state: the value to the player who is to act of winning none of the pot."""
        if not states:
            return np.zeros(0)
        places = [[int(player == state.to_act) for player in state.left] for state in states]
        players = np.array([state.waiting[0] for state in states], int)
        return np.asarray(
            (self._payouts.of(states, places) - self._at_start)[np.arange(len(states)), players]
        )

    def _fixed_values(self, ends: dict[int, TableState]) -> EndValues:
        """With all that does not depend on the cards, and room for the rest."""
        shape = (len(self._tree.reached) + 1, len(self._table.stacks))  # With the root's entry.
        stops, fixed, contests = np.zeros(shape, bool), np.zeros(shape), np.zeros(shape, bool)
        if not self._table.prizes:  # In chips, what follows a fold is nothing to whoever made it.
            for row, moment in enumerate(self._tree.reached):
                for player in (state := moment.state).folded:
                    stops[row, player] = True
                    fixed[row, player] = state.all_in_at[player] - state.wagers[player]
        stops[list(ends)] = True
        if unopposed := {row: state for row, state in ends.items() if state.is_uncontested}:
            fixed[list(unopposed)] = self._payouts.of(list(unopposed.values()), [[0]] * len(unopposed))
        for row in ends.keys() - unopposed.keys():
            contests[row].put(ends[row].left, True)
        count = contests.sum()
        return EndValues(
            stops,
            fixed=np.where(contests, 0, fixed - self._at_start).astype(np.float32),
            slots=np.where(contests, contests.cumsum().reshape(shape) - 1, -1),
            offsets=np.zeros((count, CLASSES), np.float32),
            slopes=np.zeros((count, RIVALS), np.float32),
            rivals=np.full((count, RIVALS), -1),
            won=np.ascontiguousarray(wins().T),
        )

    def _batched(self, all_rows: Iterable[int]) -> Iterator[_Batch]:
        kinds: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for row in all_rows:
            state = self._tree.reached[row].state
            kinds[len(state.left), sees_flop(state)].append(row)
        for (_, is_flop), alike in kinds.items():
            for rows in np.array_split(alike, 1 + len(alike) // _BATCH):
                moments = [self._tree.reached[row] for row in rows]
                states = [moment.state for moment in moments]
                valued = (
                    Flops(self._table, self._payouts, moments) if is_flop else AllIns(self._payouts, states)
                )
                yield _Batch(rows, np.array([state.left for state in states]), valued)

    def _set_slopes(self, batch: _Batch, states: list[TableState]) -> None:
        """About what beating each rival is worth. Offsets make up the rest, so only the speed depends on it."""
        ends, count = self.values, batch.left.shape[1]
        slots, endings = ends.slots[batch.rows[:, None], batch.left], np.arange(len(states))
        paid = {
            order: self._payouts.of(states, [order] * len(states)) for order in permutations(range(count))
        }
        leverage = batch.valued.leverage if isinstance(batch.valued, Flops) else 1
        for own, place, rival in _meetings(count):
            player = batch.left[:, own]
            # Passing a rival takes that the two are next to each other, as they are in count - 1 pairs of orders.
            steps = [(order[rival] - order[own], payouts[endings, player]) for order, payouts in paid.items()]
            worth = sum(step * payouts for step, payouts in steps if abs(step) == 1) / (count - 1)
            ends.slopes[slots[:, own], place] = worth * leverage
            ends.rivals[slots[:, own], place] = batch.left[:, rival]

    def _set_offsets(self, batch: _Batch, holdings: Holdings) -> None:
        rows, left, valued = batch
        ends, latest = self.values, self._tree.links.latest[rows]
        folded, slots = ends.slots[rows] < 0, ends.slots[rows[:, None], left]
        by_folds = holdings.room[latest[folded]].reshape(len(rows), -1, CLASSES).prod(axis=1)
        ranges = holdings.ranges[np.take_along_axis(latest, left, axis=1)] * by_folds[:, None]
        ranges /= ranges.max(axis=2, keepdims=True)
        ranges += np.float32(1e-12)  # Smaller numbers would make products that processors are slow at.
        by_class, means = valued.values(ranges)
        by_class -= self._at_start[left][..., None]
        if left.shape[1] <= 1 + RIVALS:
            against = equity(ranges)
            for own, place, rival in _meetings(left.shape[1]):
                by_class[:, own] -= ends.slopes[slots[:, own], place, None] * against[:, rival]
        ends.offsets[slots] = by_class
        if self._table.prizes:
            ends.fixed[rows] = np.where(folded, means - self._at_start, 0)


def _meetings(count: int) -> list[tuple[int, int, int]]:
    """Among so many who are left: each one, and the number and place of each of their rivals."""
    return [(own, place, (own + 1 + place) % count) for own in range(count) for place in range(count - 1)]
