"""What each ending of a tree is worth to each player, in the form that the kernels read.

Only a heads-up pot's equity follows the ranges at every iteration. All else that depends on them, which is the flop
model's correction and every multiway pot, is worked out now and then from the average strategy, which moves slowly.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from overfold.game.table import TableState
from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.all_ins import AllIns
from overfold.preflop.classes import CLASSES, equities, equity, meetings
from overfold.preflop.flops import Flops, sees_flop
from overfold.preflop.passes import EndValues, Holdings
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import PreflopTree

_BATCH = 2000  # Endings valued at once.


class _Batch(NamedTuple):
    """Endings of one kind, with the same number of players left."""

    rows: Integers
    left: Integers
    """By ending and place among those left: the player."""
    slots: Integers
    valued: AllIns | Flops


class Endings:
    def __init__(self, table: PreflopTable, tree: PreflopTree) -> None:
        self._payouts, self._latest, self._in_money = Payouts(table), tree.links.latest, bool(table.prizes)
        self.at_start = self._payouts.of([table.start], [[0] * len(table.stacks)])[0]
        """By player. Values count from here, which keeps them small enough for 32 bits."""
        self.unit = float(self.at_start.sum() / sum(table.stacks)) if table.prizes else 1.0
        """About what a big blind is worth."""
        states = [moment.state for moment in tree.reached]
        shape = (len(states) + 1, len(table.stacks))  # With the root's entry.
        stops, fixed, slots = np.zeros(shape, bool), np.zeros(shape), np.full(shape, -1)
        kinds: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for row, state in enumerate(states):
            if not state.waiting:
                stops[row] = True
                kinds[len(state.left), sees_flop(state)].append(row)
        if not table.prizes:  # In chips, what follows a fold is nothing to whoever made it.
            for row, state in enumerate(states):
                for player in state.folded:
                    stops[row, player], fixed[row, player] = (
                        True,
                        state.all_in_at[player] - state.wagers[player],
                    )
        if unopposed := kinds.pop((1, False), []):
            fixed[unopposed] = self._payouts.of([states[row] for row in unopposed], [[0]] * len(unopposed))
        self._batches, count = list[_Batch](), 0
        for (_, flop), all_rows in kinds.items():
            for start in range(0, len(all_rows), _BATCH):
                rows = np.array(all_rows[start : start + _BATCH])
                moments, left = (
                    [tree.reached[row] for row in rows],
                    np.array([states[row].left for row in rows]),
                )
                own_slots = count + np.arange(left.size).reshape(left.shape)
                slots[rows[:, None], left], count = own_slots, count + left.size
                if flop:
                    valued: AllIns | Flops = Flops(table, self._payouts, moments)
                else:
                    valued = AllIns(self._payouts, [moment.state for moment in moments])
                self._batches.append(_Batch(rows, left, own_slots, valued))
        self.values = EndValues(
            stops,
            np.where(slots < 0, fixed - self.at_start, 0).astype(np.float32),
            slots,
            offsets=np.zeros((count, CLASSES), np.float32),
            slopes=np.zeros(count, np.float32),
            rivals=np.full(count, -1),
            won=np.ascontiguousarray((meetings() * equities()).T),
        )
        for batch in self._batches:
            if batch.left.shape[1] == 2:
                self._set_slopes(batch, [states[row] for row in batch.rows])

    def refresh(self, holdings: Holdings) -> None:
        ends = self.values
        for rows, left, slots, valued in self._batches:
            latest, folded = self._latest[rows], ends.slots[rows] < 0
            tilt = np.ones((len(rows), CLASSES), np.float32)
            for player in range(latest.shape[1]):
                tilt[folded[:, player]] *= holdings.room[latest[folded[:, player], player]]
            ranges = holdings.ranges[np.take_along_axis(latest, left, axis=1)] * tilt[:, None]
            ranges /= ranges.max(axis=2, keepdims=True)
            by_class, means = valued.values(ranges)
            offsets = by_class - self.at_start[left][..., None].astype(by_class.dtype)
            if left.shape[1] == 2:
                offsets -= ends.slopes[slots][..., None] * equity(ranges)[:, ::-1]
            ends.offsets[slots] = offsets
            if self._in_money:
                ends.fixed[rows] = np.where(folded, means - self.at_start, 0)

    def with_nothing(self, states: list[TableState]) -> Floats:
        """By state: the value to the player who is to act of winning none of the pot."""
        places = [[int(player == state.to_act) for player in state.left] for state in states]
        players = [state.waiting[0] for state in states]
        return np.asarray((self._payouts.of(states, places) - self.at_start)[np.arange(len(states)), players])

    def _set_slopes(self, batch: _Batch, states: list[TableState]) -> None:
        first_wins, second_wins = (
            self._payouts.of(states, [places] * len(states)) for places in ((0, 1), (1, 0))
        )
        self.values.slopes[batch.slots] = np.abs(
            np.take_along_axis(first_wins - second_wins, batch.left, axis=1)
        )
        self.values.rivals[batch.slots] = batch.left[:, ::-1]
