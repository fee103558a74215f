"""What each player ends a hand with: big blinds, or at a table with prizes their money. Arrays go by player."""

import functools
from collections.abc import Sequence
from itertools import chain

import numpy as np

from overfold.game.table import TableState, chips_left
from overfold.kernels.arrays import Flags, Floats, divide
from overfold.preflop.table import PreflopTable
from overfold.theory.icm import harville

_TABLES_AT_ONCE = 4096
"""So that the columns of the ICM stay in the processor's cache."""


class Payouts:
    """Settles many hands of one table at once.

    >>> table = PreflopTable([10, 10, 10], prizes=[70, 30])
    >>> called = table.start.fold().bet_or_raise_to(10).check_or_call()
    >>> Payouts(table.in_chips()).of([called, called], [(0, 1), (0, 0)]).tolist()
    [[20.0, 0.0, 10.0], [10.0, 10.0, 10.0]]
    >>> Payouts(table).of([called], [(0, 1)]).round(2).tolist()
    [[56.67, 0.0, 43.33]]
    """

    def __init__(self, table: PreflopTable) -> None:
        self.table = table
        seats = [table.seat(player) for player in range(len(table.stacks))]
        self._starting = np.array(table.stacks, float)[seats]
        self._bounties = np.array(table.bounties or [0] * len(seats), float)[seats]

    def of(self, states: Sequence[TableState], places: Sequence[Sequence[int]]) -> Floats:
        """[states, players], once their betting is over. ``places[k]`` ranks ``states[k].left``: the least is best."""
        if not states:
            return np.empty((0, len(self._starting)))
        behind, pots, contenders = self._gather(states)
        ranks = np.zeros(behind.shape, np.int8)
        ranks[contenders[:, 0]] = np.fromiter(chain.from_iterable(places), np.int8)
        ranked = np.where(contenders, ranks[:, None], np.iinfo(np.int8).max)
        winners = contenders & (ranked == ranked.min(axis=2, keepdims=True))
        shares = divide(winners, winners.sum(axis=2, keepdims=True))
        stacks = behind + np.einsum("kp,kpw->kw", pots, shares)
        if not self.table.bounties:
            return self.money(stacks)
        last_pot = contenders.sum(axis=1) - 1
        takers = shares[np.arange(len(shares))[:, None], last_pot]
        return np.asarray(self.money(stacks) + np.einsum("kb,kbw->kw", self._bounties_paid(stacks), takers))

    @property
    def unit(self) -> float:
        """About what a big blind is worth."""
        return float(self.before().sum() / sum(self.table.stacks)) if self.table.prizes else 1.0

    def before(self) -> Floats:
        """What each has as the hand begins."""
        return np.asarray(self.money(self._starting[None])[0])

    def money(self, stacks: Floats) -> Floats:
        """What stacks after a hand, [hands, players], are worth, without any bounty that the hand itself paid."""
        if not self.table.prizes:
            return stacks
        unpaid = self._bounties.sum() - self._bounties_paid(stacks).sum(axis=1, keepdims=True)
        by_chips = unpaid * stacks / stacks.sum(axis=1, keepdims=True)
        distinct, row_of = np.unique(stacks, axis=0, return_inverse=True)
        return np.asarray(self._icm(distinct)[row_of.ravel()] + self._last_places(stacks == 0) + by_chips)

    def _gather(self, states: Sequence[TableState]) -> tuple[Floats, Floats, Flags]:
        """By state: the stacks behind, its pots less the rake, and who can win each. Equal states are read once."""
        rows: dict[TableState, int] = {}
        row_of = [rows.setdefault(state, len(rows)) for state in states]
        behind, pots, last_pots = np.array(list(map(_read, rows))).swapaxes(0, 1)
        sides = np.arange(int(last_pots.max()) + 1)
        pots, contenders = pots[:, sides], sides[:, None] <= last_pots[:, None]
        if self.table.rake.takes_any:
            totals = pots.sum(axis=1)
            rakes = np.array(list(map(self._rake, rows, totals.tolist())))
            pots *= 1 - divide(rakes, totals)[:, None]
        return behind[row_of], pots[row_of], contenders[row_of]

    def _rake(self, state: TableState, total: float) -> float:
        """On all the pots together, which bear it by their sizes."""
        if state.is_uncontested:
            re_raised = any(state.wagers[player] > self.table.start.faced for player in state.folded)
            if not (re_raised and self.table.rake_without_flop):
                return 0.0
        return self.table.rake.taken(total)

    def _bounties_paid(self, stacks: Floats) -> Floats:
        """By whose they were."""
        return np.where(stacks == 0, self.table.bounty_paid * self._bounties, 0.0)

    def _icm(self, stacks: Floats) -> Floats:
        """The expected prizes of those who have chips. Hands that leave as many players are worked out together."""
        equities, counts = np.zeros(stacks.shape), np.count_nonzero(stacks, axis=1)
        for count in np.unique(counts):
            alike = np.flatnonzero(counts == count)
            for rows in np.array_split(alike, 1 + len(alike) // _TABLES_AT_ONCE):
                alive = rows, np.nonzero(stacks[rows])[1].reshape(-1, count).T
                equities[alive] = harville(list(np.ascontiguousarray(stacks[alive])), self.table.prizes)
        return equities

    def _last_places(self, busted: Flags) -> Floats:
        """The prizes of those who bust. The larger stack at the start finishes higher, and equal stacks share."""
        prizes = np.zeros(len(self._starting) + 1)
        prizes[1 : len(self.table.prizes) + 1] = self.table.prizes
        paid_up_to = prizes.cumsum()
        below = busted @ (self._starting[:, None] < self._starting).astype(int)
        level = busted @ (self._starting[:, None] == self._starting).astype(int)
        last = len(self._starting) - below
        return np.where(busted, divide(paid_up_to[last] - paid_up_to[last - level], level), 0.0)


@functools.lru_cache(maxsize=4096)
def _read(state: TableState) -> Floats:
    """Three rows: each player's chips behind, the pots, and each player's last pot, which is -1 after a fold."""
    amounts, last_pots = [0.0] * len(state.paid), [-1] * len(state.paid)
    for side, pot in enumerate(state.pots):
        amounts[side] = pot.amount
        for player in pot.players:
            last_pots[player] = side
    return np.array([list(map(chips_left, state.starting_stacks, state.stakes)), amounts, last_pots])
