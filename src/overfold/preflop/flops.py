"""What a flop is worth: the showdown, corrected for the betting that is still to come.

The flop model gives that correction for two players. With more, each pair's counts by how much one duel bears on the
whole pot. The rake on later bets, and under prizes the risk of making them, come off in proportion to a hand's share.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from overfold.game.table import TableState
from overfold.kernels.arrays import Floats, Integers, divide
from overfold.preflop import flop_model
from overfold.preflop.all_ins import AllIns
from overfold.preflop.classes import equity
from overfold.preflop.moments import Moment
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable

_JUST_OVER = 1 + 1e-6  # So that a bet of a whole stack leaves no dust behind.


class Flops:
    def __init__(self, table: PreflopTable, payouts: Payouts, endings: Sequence[Moment]) -> None:
        """The ``endings`` all have the same number of players left."""
        states, players = [moment.state for moment in endings], len(endings[0].state.left)
        self._payouts, self._states = payouts, states
        self._left = np.array([state.left for state in states])
        self._duels = np.array(list(combinations(range(players), 2)))
        behind = np.take_along_axis(np.array([state.stacks for state in states]), self._left, axis=1)
        self._pots = np.array([state.pot for state in states])
        self._spr = behind[:, self._duels].min(axis=2) / self._pots[:, None]
        raisers = np.array([moment.raisers[-1] if moment.raisers else -1 for moment in endings])
        raised = self._left[:, self._duels] == raisers[:, None, None]
        self._aggressor = np.where(raised.any(axis=2), raised.argmax(axis=2), -1)
        alone = np.eye(players, dtype=int)
        self._losing = np.stack(
            [self._paid(states, places)[:, each] for each, places in enumerate(alone)], axis=1
        )
        winning = np.stack(
            [self._paid(states, 1 - places)[:, each] for each, places in enumerate(alone)], axis=1
        )
        self._worth = winning - self._losing
        self._kept = np.ones_like(self._worth)
        self._later_rake: Floats | None = None
        if table.prizes:
            # Players shun a risk as it grows, so it never takes the whole pot. A bounty adds to it.
            costs = divide(2 * self._cost_of_betting(self._even_chance), self._worth)
            self._kept = np.where(costs > 0, 1 / (1 + np.abs(costs)), 1 - costs)
        elif table.rake.takes_any:
            rakes = 2 * self._cost_of_betting(self._half_the_rake)
            self._kept, self._later_rake = 1 - divide(rakes, self._worth), rakes.mean(axis=1) / self._pots

    @property
    def leverage(self) -> Floats:
        """By ending: about how many times its equity a hand's share moves, as another's range changes."""
        return np.asarray(1 + self._spr.min(axis=1) / (self._spr.min(axis=1) + 3))

    def values(self, ranges: Floats) -> tuple[Floats, Floats]:
        """As for ``AllIns``. In chips the means are of no use, and may be left empty."""
        losing, worth, kept = (
            each[..., None].astype(np.float32) for each in (self._losing, self._worth, self._kept)
        )
        players, correction = ranges.shape[1], np.zeros_like(ranges)
        if players == 2 and not self._payouts.table.prizes:  # The showdown would only be taken off again.
            return losing + kept * worth * self._shares(ranges, 0), np.empty(0)
        by_class, means = self._showdowns.values(ranges)
        for duel, pair in enumerate(self._duels):
            both = ranges[:, pair]
            correction[:, pair] += (self._shares(both, duel) - equity(both)[:, ::-1]) * (2 / players) ** 2
        return losing + kept * np.maximum(by_class - losing + worth * correction, 0), means

    @cached_property
    def _showdowns(self) -> AllIns:
        return AllIns(self._payouts, self._states)

    def _shares(self, both: Floats, duel: int) -> Floats:
        return flop_model.shares(both, self._spr[:, duel], self._aggressor[:, duel], self._later_rake)

    def _cost_of_betting(self, paid: Callable[[Integers, Floats], Floats]) -> Floats:
        """By ending and player left: what they lose on average by the later bets, if they win half of the pots."""
        costs = np.zeros_like(self._worth)
        for duel, pair in enumerate(self._duels):
            amounts, chances = flop_model.further(self._spr[:, duel])
            before = paid(pair, np.zeros(len(self._states)))
            for amount, chance in zip(amounts.T, chances.T, strict=True):
                costs[:, pair] += chance[:, None] * (before - paid(pair, amount * self._pots))
        return np.asarray(costs / (costs.shape[1] - 1))

    def _half_the_rake(self, _pair: Integers, bets: Floats) -> Floats:
        """As ``_even_chance``, but for a constant. In chips, an even bet costs only its rake."""
        pots, taken = self._pots + 2 * bets * _JUST_OVER, self._payouts.table.rake.taken
        return -np.array([[taken(pot) / 2] for pot in pots.tolist()])

    def _even_chance(self, pair: Integers, bets: Floats) -> Floats:
        """By ending, the mean payout of each of a pair, who bet so much more and are then as likely to win."""
        states = []
        for state, players, bet in zip(
            self._states, self._left[:, pair].tolist(), bets.tolist(), strict=True
        ):
            wagers = list(state.wagers)
            for player in players:
                wagers[player] = min(wagers[player] + bet * _JUST_OVER, state.all_in_at[player])
            states.append(state._replace(wagers=tuple(wagers)))
        first, second = (self._paid(states, np.arange(self._left.shape[1]) != winner) for winner in pair)
        return np.asarray((first + second)[:, pair] / 2)

    def _paid(self, states: Sequence[TableState], places: Floats) -> Floats:
        """By ending and player left."""
        paid = self._payouts.of(states, [places.astype(int).tolist()] * len(states))
        return np.take_along_axis(paid, self._left, axis=1)
