"""Dealing the spots of supported reads, to be graded against the best response to them."""

import functools

from overfold.errors import InputError
from overfold.exploit.reads import POOL, Lead, all_checked, leads_on
from overfold.exploit.solving import against
from overfold.game.terms import POSITIONS
from overfold.review.reads import rate_in_words
from overfold.solver.habits import rate_of, your_turn
from overfold.solver.sampling import Running
from overfold.store.database import Database
from overfold.strategy.grading import noise_floor
from overfold.system.progress import ShowProgress
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Slot
from overfold.trainer.table import Table, draw

_CHANGED = 0.5  # How often the hand is one that equilibrium would play wrongly here.


def leads_for(database: Database, who: str, street: str) -> list[Lead]:
    return [lead for lead in leads_on(database, who) if street in ("", lead.row.street)]


class ReadDrill:
    """The first time, it takes some solves for each of the audit's reads."""

    name = "against"
    grade = staticmethod(grade_decision)

    def __init__(
        self, database: Database, count: int, who: str, street: str, position: str, progress: ShowProgress
    ) -> None:
        self.count = count
        self._reads = all_checked(database, leads_for(database, who, street), progress)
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
            supported = "is supported that fits" if street or position else "is supported"
            problem = f"no read on {whom} {supported}, so there is nothing to deal: play equilibrium."
            raise InputError("against", f"{problem} {reasons}".strip())
        self._table, self._left = functools.lru_cache(4)(self._solve), list[tuple[int, int]]()

    def deal(self, slot: Slot) -> Table:
        """Every spot comes once before any comes again, and a run starts on a late street, which solves at once."""
        if not self._left:
            self._left = slot.dealer.sample(self._spots, len(self._spots))
        spot = max(self._left, key=lambda each: self._cards(*each)) if slot.number == 1 else self._left[0]
        self._left.remove(spot)
        table = self._table(*spot)
        assert table.equilibrium
        hands, evs = table.gradable, table.cursor.action_evs
        lost = evs.max(axis=0) - (table.equilibrium.strategy * evs).sum(axis=0)
        changed = hands * (lost > noise_floor(table.cursor, table.accuracy))
        if changed.any() and slot.dealer.random() < _CHANGED:
            hands = changed
        return table.holding(draw(slot.dealer, hands), slot.dealer)

    def _cards(self, place: int, number: int) -> int:
        return len(self._reads[place].spots[number].spot["board"])

    def _solve(self, place: int, number: int) -> Table:
        read = self._reads[place]
        spot, running = read.spots[number], Running()
        balanced = spot.solve(running)
        changed = against(spot, balanced, read.habit, read.rates[number], running).facing
        cursor = your_turn(changed, read.habit)
        used = rate_of(changed, read.habit, balanced.facing)
        basis = (
            f"Graded against a read. {read.evidence} {rate_in_words(read.habit, read.usual[number], used)}"
        )
        usual = your_turn(balanced.facing, read.habit)
        return Table(cursor, spot.seats, cursor.node.player, told=spot.story, basis=basis, equilibrium=usual)
