"""Dealing the spots of supported reads, to be graded against the best response to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from overfold.errors import InputError, quoted
from overfold.exploit.leads import POOL, Lead, leads_of
from overfold.exploit.reads import CheckedLead, all_checked
from overfold.exploit.solving import against
from overfold.exploit.spots import BetSpot
from overfold.game.terms import POSITIONS, Habit
from overfold.players.audit.selection import AuditQuestion
from overfold.review.reads import rate_in_words
from overfold.solver.habits import rate_of, your_turn
from overfold.solver.sampling import Running
from overfold.store.database import Database
from overfold.strategy.grading import noise_floor
from overfold.system.caching import MB, cached_within
from overfold.system.progress import ShowProgress
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Drill, Graded, Slot
from overfold.trainer.table import Table, draw

_CHANGED = 0.5  # How often the hand is one that equilibrium would play wrongly here.


@dataclass(frozen=True)
class ReadSpot:
    """A real hand behind a supported read, and the rate that the read gives on its board."""

    spot: BetSpot
    habit: Habit
    rate: float
    evidence: str


READ_SPOTS = TypeAdapter(list[ReadSpot])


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
    reason = f"no read on {whom}{' that fits' if narrowed else ''} holds up"
    if len(reads) == 1:
        reason = f"this read on {whom} does not hold up"
    told = [
        f"{reason}, so there is nothing to deal: play as the solver does.",
        *(read.evidence for read in reads),
    ]
    return InputError("against", " ".join(told))


def spots_for(
    database: Database, asked: AuditQuestion, progress: ShowProgress, *, street: str, position: str, read: str
) -> list[ReadSpot]:
    """The first time, it takes some solves for each of the audit's reads. Without any spot, an error says why."""
    reads = all_checked(database, leads_for(database, asked, street, read), progress)
    spots = [
        ReadSpot(spot, each.habit, rate, each.evidence)
        for each in reads
        if each.assumed is not None
        for spot, rate in zip(each.spots, each.rates, strict=True)
        if position in ("", POSITIONS[spot.bettor ^ (each.habit != "folds")])
    ]
    if not spots:
        raise _nothing_to_deal(asked.player, reads, narrowed=bool(street))
    return spots


class ReadDrill(Drill[Table]):
    name = "against"

    def __init__(self, count: int, spots: list[ReadSpot]) -> None:
        self.count, self._spots, self.plan = count, spots, READ_SPOTS.dump_json(spots).decode()
        self._table, self._left = cached_within(100 * MB)(self._solve), list[int]()

    def memory(self) -> list[int]:
        return list(self._left)

    def recall(self, memory: list[int], /) -> None:
        self._left = list(memory)

    def grade(self, table: Table, text: str) -> Graded:
        return grade_decision(table, text)

    def deal(self, slot: Slot) -> Table:
        """Every spot comes once before any comes again, and a run starts on a late street, which solves at once."""
        if not self._left:
            self._left = slot.dealer.sample(range(len(self._spots)), len(self._spots))
        spot = max(self._left, key=self._cards) if slot.number == 1 else self._left[0]
        self._left.remove(spot)
        table = self._table(spot)
        assert table.equilibrium
        hands, evs = table.gradable, table.cursor.action_evs
        lost = evs.max(axis=0) - (table.equilibrium.strategy * evs).sum(axis=0)
        changed = hands * (lost > noise_floor(table.cursor, table.accuracy))
        if changed.any() and slot.dealer.random() < _CHANGED:
            hands = changed
        return table.holding(draw(slot.dealer, hands), slot.dealer)

    def _cards(self, number: int) -> int:
        return len(self._spots[number].spot.spot["board"])

    def _solve(self, number: int) -> Table:
        read = self._spots[number]
        spot, running = read.spot, Running()
        balanced = spot.solve(running)
        changed = against(spot, balanced, read.habit, read.rate, running).facing
        cursor = your_turn(changed, read.habit)
        used = rate_of(changed, read.habit, balanced.facing)
        rates = rate_in_words(read.habit, rate_of(balanced.facing, read.habit), used)
        basis = f"Graded against a read. {rates} {read.evidence}"
        usual = your_turn(balanced.facing, read.habit)
        return Table(cursor, spot.seats, cursor.node.player, told=spot.story, basis=basis, equilibrium=usual)
