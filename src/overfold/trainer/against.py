"""Dealing the spots of supported reads, to be graded against the best response to them."""

import functools
import random

from overfold.errors import InputError
from overfold.exploit.habits import your_turn
from overfold.exploit.reads import POOL, Lead, all_checked, leads_on
from overfold.exploit.solving import against
from overfold.game.terms import POSITIONS
from overfold.solver.sampling import Running
from overfold.strategy.grading import noise_floor
from overfold.system.progress import ShowProgress
from overfold.trainer.table import Table, draw

_CHANGED = 0.5  # How often the hand is one that equilibrium would play wrongly here.


def leads_for(who: str, street: str) -> list[Lead]:
    return [lead for lead in leads_on(who) if street in ("", lead.row.street)]


class ReadDeck:
    """The first time, it takes some solves for each of the audit's reads."""

    size = None

    def __init__(self, who: str, street: str, position: str, progress: ShowProgress) -> None:
        self._reads = all_checked(leads_for(who, street), progress)
        self._spots = [
            (place, number)
            for place, read in enumerate(self._reads)
            if read.assumed is not None
            for number, spot in enumerate(read.spots)
            if position in ("", POSITIONS[spot.bettor ^ (read.habit == "bluffs")])
        ]
        if not self._spots:
            whom = "the pool" if who.lower() == POOL else who
            reasons = " ".join(read.evidence for read in self._reads if read.assumed is None)
            raise InputError(
                "against",
                f"no read on {whom} is supported{' that fits' * bool(street or position)}, "
                f"so there is nothing to deal: play equilibrium. {reasons}".strip(),
            )
        self._table, self._left = functools.lru_cache(4)(self._solve), list[tuple[int, int]]()

    def deal(self, number: int, dealer: random.Random) -> Table:
        """Every spot comes once before any comes again, and a run starts on a late street, which solves at once."""
        if not self._left:
            self._left = dealer.sample(self._spots, len(self._spots))
        if number == 1:
            self._left.insert(
                0, self._left.pop(max(range(len(self._left)), key=lambda at: self._cards(*self._left[at])))
            )
        table = self._table(*self._left.pop(0))
        assert table.equilibrium
        hands, evs = table.gradable, table.cursor.action_evs
        lost = evs.max(axis=0) - (table.equilibrium.strategy * evs).sum(axis=0)
        changed = hands * (lost > noise_floor(table.cursor, table.accuracy))
        return table.holding(
            draw(dealer, changed if changed.any() and dealer.random() < _CHANGED else hands), dealer
        )

    def _cards(self, place: int, number: int) -> int:
        return len(self._reads[place].spots[number].spot["board"])

    def _solve(self, place: int, number: int) -> Table:
        read = self._reads[place]
        spot, running = read.spots[number], Running()
        balanced = spot.solve(running)
        cursor = your_turn(against(spot, balanced, read.habit, read.rates[number], running), read.habit)
        return Table(
            cursor, spot.seats, cursor.node.player, told=spot.story, basis=f"Graded against a read. {read.evidence}",
            equilibrium=your_turn(balanced, read.habit),
        )  # fmt: skip
