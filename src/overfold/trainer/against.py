"""Dealing the spots of supported reads, to be graded against the best response to them."""

import functools
from collections.abc import Sequence

from overfold.errors import InputError, quoted
from overfold.exploit.reads import POOL, CheckedLead, Lead, all_checked, leads_of
from overfold.exploit.solving import against
from overfold.game.terms import POSITIONS
from overfold.players.audit.selection import AuditQuestion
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


def leads_for(database: Database, asked: AuditQuestion, street: str, read: str) -> list[Lead]:
    """Those of an audit on a ``street``, or just the ``read`` with this name, or with these words in its name."""
    leads = [lead for lead in leads_of(database, asked) if street in ("", lead.row.street)]
    if not read:
        return leads
    fitting = [lead for lead in leads if lead.name.casefold() == read.casefold()]
    fitting = fitting or [lead for lead in leads if read.casefold() in lead.name.casefold()]
    if len(fitting) != 1:
        names = "; ".join(lead.name for lead in fitting or leads) or "these hands give none"
        raise InputError("read", f"{quoted(read)} does not name one read: {names}")
    return fitting


def _nothing_to_deal(who: str, reads: Sequence[CheckedLead], *, narrowed: bool) -> InputError:
    whom = "the pool" if who.lower() == POOL else who
    if any(read.assumed is not None for read in reads):
        return InputError(
            "position", f"is not yours in any hand behind what is known of {whom}; choose another"
        )
    reason = f"no read on {whom} is supported{' that fits' if narrowed else ''}"
    if len(reads) == 1:
        reason = f"this read on {whom} is not supported"
    told = [f"{reason}, so there is nothing to deal: play equilibrium.", *(read.evidence for read in reads)]
    return InputError("against", " ".join(told))


class ReadDrill:
    """The first time, it takes some solves for each of the audit's reads."""

    name = "against"
    grade = staticmethod(grade_decision)

    def __init__(
        self,
        database: Database,
        count: int,
        asked: AuditQuestion,
        progress: ShowProgress,
        *,
        street: str,
        position: str,
        read: str,
    ) -> None:
        self.count = count
        self._reads = all_checked(database, leads_for(database, asked, street, read), progress)
        self._spots = [
            (place, number)
            for place, each in enumerate(self._reads)
            if each.assumed is not None
            for number, spot in enumerate(each.spots)
            if position in ("", POSITIONS[spot.bettor ^ (each.habit == "bluffs")])
        ]
        if not self._spots:
            raise _nothing_to_deal(asked.player, self._reads, narrowed=bool(street))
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
        rates = rate_in_words(read.habit, rate_of(balanced.facing, read.habit), used)
        basis = f"Graded against a read. {read.evidence} {rates}"
        usual = your_turn(balanced.facing, read.habit)
        return Table(cursor, spot.seats, cursor.node.player, told=spot.story, basis=basis, equilibrium=usual)
