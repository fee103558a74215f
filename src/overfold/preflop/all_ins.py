"""The expected payouts of all-ins before the flop, by class, with their side pots, rake, prizes and bounties."""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from overfold.game.table import TableState
from overfold.kernels.arrays import Floats, Integers, divide
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.payouts import Payouts
from overfold.preflop.showdowns import dealt, pot_shares, side_pot_shares, tie_chances
from overfold.preflop.three_way import ORDERINGS, Expectations, combo_chances, first_share

_ROUNDING = 1e-10
"""Amounts that differ by less than this part of the largest are equal."""


class AllIns:
    """Hands that are left to the cards, each with the same number of players."""

    def __init__(self, payouts: Payouts, states: Sequence[TableState]) -> None:
        left = np.array([state.left for state in states])
        kinds: dict[int, type[_TwoAllIn | _ThreeAllIn | _ManyAllIn]] = {2: _TwoAllIn, 3: _ThreeAllIn}
        self._valued = kinds.get(left.shape[1], _ManyAllIn)(payouts, states, left)

    def values(self, ranges: Floats) -> tuple[Floats, Floats]:
        """``ranges`` is [states, left, 169], in the order of ``state.left``.

        Returns each class's expected payout, held or not, in that shape; and each player's mean, [states, players].
        """
        return self._valued.values(ranges)


class _TwoAllIn:
    """Exact. A tie is worth half a win and half a loss, and under prizes something more."""

    def __init__(self, payouts: Payouts, states: Sequence[TableState], left: Integers) -> None:
        outcomes = _settle(payouts, states, [[(0, 1), (1, 0), (0, 0)]] * len(states))
        first_wins, self._second_wins, tie = outcomes.transpose(1, 0, 2)
        self._swing, self._for_a_tie = (
            first_wins - self._second_wins,
            tie - (first_wins + self._second_wins) / 2,
        )
        self._ties_matter = np.abs(self._for_a_tie).max() > _ROUNDING * outcomes.max()
        self._left = left

    def values(self, ranges: Floats) -> tuple[Floats, Floats]:
        first_takes, held = pot_shares(ranges), dealt(ranges)[:, 0]
        first_takes[:, 1] = 1 - first_takes[:, 1]
        values = self._own(self._second_wins) + self._own(self._swing) * first_takes
        means = self._second_wins + self._swing * np.vecdot(held, first_takes[:, 0])[:, None]
        if self._ties_matter:
            ties = tie_chances(combo_chances(ranges[:, ::-1]) / COMBOS_OF)
            values += self._own(self._for_a_tie) * ties
            means += self._for_a_tie * np.vecdot(held, ties[:, 0])[:, None]
        return values, means

    def _own(self, by_player: Floats) -> Floats:
        return np.take_along_axis(by_player, self._left, axis=1).astype(np.float32)[:, :, None]


class _ThreeAllIn:
    """Over all 13 orderings. Each state's payouts are written as sums of the fewest figures that make them exactly."""

    def __init__(self, payouts: Payouts, states: Sequence[TableState], left: Integers) -> None:
        outcomes = _settle(payouts, states, [ORDERINGS] * len(states)).transpose(0, 2, 1)
        self._left, self._players = left, outcomes.shape[1]
        # Those who are left see the orderings with themselves first, and the others as the first of them does.
        for turn in (1, 2):
            seen = [ORDERINGS.index(places[-turn:] + places[:-turn]) for places in ORDERINGS]
            own = np.arange(len(states)), left[:, turn]
            outcomes[own] = outcomes[own][:, seen]
        self._groups: list[tuple[Integers, Expectations, Floats]] = []
        rows = np.arange(len(states))
        for expectations in _fewest_first():
            figures = np.vstack([np.ones(len(ORDERINGS)), expectations.figures])
            terms = outcomes[rows] @ np.linalg.pinv(figures)
            exact = np.abs(terms @ figures - outcomes[rows]).max(axis=(1, 2)) <= _ROUNDING * outcomes.max()
            if exact.any():
                self._groups.append((rows[exact], expectations, terms[exact]))
            rows = rows[~exact]

    def values(self, ranges: Floats) -> tuple[Floats, Floats]:
        values, means = np.empty(ranges.shape, np.float32), np.empty((len(ranges), self._players))
        for rows, expectations, terms in self._groups:
            chances = combo_chances(ranges[rows])
            others = (np.roll(chances, -turn, axis=1).reshape(-1, CLASSES) for turn in (1, 2))
            weights, figures = expectations.against(*others)
            figures = figures.reshape(len(rows), 3, -1, CLASSES)
            held = chances * weights.reshape(chances.shape)
            mean_figures = np.vecdot(figures, held[:, :, None]) / held.sum(axis=2, keepdims=True)
            own = np.arange(len(rows))[:, None], self._left[rows]
            own_terms = terms[own].astype(np.float32)
            values[rows] = own_terms[..., :1] + np.einsum("slf,slfc->slc", own_terms[..., 1:], figures)
            seen = np.repeat(mean_figures[:, :1], self._players, axis=1)
            seen[own] = mean_figures
            means[rows] = terms[..., 0] + np.vecdot(terms[..., 1:], seen)
        return values, means


class _ManyAllIn:
    """Estimated, with a split pot counted as a lot drawn for it.

    Take the players from the largest stake down, so that every pot is among the first so many. A player *leads* who
    beats all before them. Who leads settles every pot, so n players have 2^(n-1) outcomes. A class's chance to beat
    the first so many is its share of a pot among them. The others lead independently, as their whole ranges do.
    """

    def __init__(self, payouts: Payouts, states: Sequence[TableState], left: Integers) -> None:
        count = left.shape[1]
        stakes = np.take_along_axis(np.array([state.stakes for state in states]), left, axis=1)
        self._order = np.argsort(-stakes, axis=1, kind="stable")
        self._stakes = np.take_along_axis(stakes, self._order, axis=1)
        self._leads = np.array([(True, *rest) for rest in itertools.product((False, True), repeat=count - 1)])
        places = np.where(self._leads, count - 1 - np.arange(count), count)
        self._outcomes = _settle(payouts, states, places[:, self._order.argsort()].swapaxes(0, 1).tolist())
        self._own = np.take_along_axis(self._outcomes, np.take_along_axis(left, self._order, 1)[:, None], 2)
        self._runs = np.zeros((count, len(self._leads), count + 1))
        """By player and outcome, a 1 at the number of players who come before the first to stop them leading."""
        for outcome, leads in enumerate(self._leads):
            for player in range(count):
                stop = [*leads, True].index(True, player + 1) if leads[player] else player
                self._runs[player, outcome, stop] = 1

    def values(self, ranges: Floats) -> tuple[Floats, Floats]:
        order, count = (np.arange(len(ranges))[:, None], self._order), ranges.shape[1]
        ranges = ranges[order]
        held, shares = dealt(ranges), {count: pot_shares(ranges)}
        leading = np.ones((len(ranges), 1, count))
        for size in range(count, 1, -1):
            means = np.vecdot(held[:, :size], shares[size]) + 1e-6
            leading[:, 0, size - 1] = means[:, -1] / means.sum(axis=1)
            if size > 2:
                shares[size - 1] = self._without_last(ranges, shares[size], leading[..., size - 1, None])
        chances = np.where(self._leads, leading, 1 - leading).prod(axis=2)
        by_run = divide((chances * self._own.transpose(2, 0, 1)) @ self._runs, chances @ self._runs)
        by_run = by_run.swapaxes(0, 1)
        values = np.empty(ranges.shape, np.float32)
        values[:] = by_run[:, range(count), [1, *range(1, count)], None]
        for size, share in shares.items():
            values[:, :size] += share * (by_run[:, :size, size] - by_run[:, :size, size - 1])[..., None]
        values[order] = values.copy()
        return values, np.einsum("so,sop->sp", chances, self._outcomes)

    def _without_last(self, ranges: Floats, shares: Floats, last_leads: Floats) -> Floats:
        """The shares among one player fewer. Unless they have a side pot, these hardly count, and are only scaled."""
        size = shares.shape[1] - 1
        fewer = np.minimum(shares[:, :size] / (1 - last_leads), 1, dtype=np.float32)
        if (side_pot := self._stakes[:, size - 1] > self._stakes[:, size] * (1 + _ROUNDING)).any():
            fewer[side_pot] = side_pot_shares(ranges[side_pot], size)
        return np.asarray(fewer)


def _settle(
    payouts: Payouts, states: Sequence[TableState], places: Sequence[Sequence[Sequence[int]]]
) -> Floats:
    """[states, outcomes, players], where ``places`` lists as many outcomes for each state."""
    count = len(places[0])
    repeated = [state for state in states for _ in range(count)]
    return payouts.of(repeated, list(itertools.chain.from_iterable(places))).reshape(len(states), count, -1)


@functools.cache
def _fewest_first() -> list[Expectations]:
    """Enough figures for one pot of chips, for a side pot too, and for any payouts at all."""
    shares = np.array([first_share(1, 2), first_share(1), first_share(2)])
    return [Expectations(shares[:1]), Expectations(shares), Expectations(np.eye(len(ORDERINGS))[1:])]
