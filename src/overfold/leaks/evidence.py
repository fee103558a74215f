"""What one player's stored grades say, over all their hands or over the earlier and the later imports."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from sqlite3 import Connection
from statistics import fmean

from overfold.game.terms import POSTFLOP
from overfold.mistakes.ledger import Ledger, Summed
from overfold.mistakes.sampling import sample_of
from overfold.mistakes.situations import PREFLOP
from overfold.players.results.kinds import first_kind
from overfold.review.story import obstacle
from overfold.store.flops import deciding_flops
from overfold.store.played import Played
from overfold.store.scope import Scope
from overfold.store.tendencies import ImportedPart, Tendencies

_LATER_HANDS = (
    1,
    1000,
    4000,
    16_000,
)  # Imports are cut in two after the first, and where so many hands follow.


class Evidence:
    """Of one kind of game."""

    def __init__(self, connection: Connection, scope: Scope) -> None:
        self.scope, self.played = scope, Played(connection, scope)
        self.kind, self.dealt = first_kind(self.played)
        flops, self.flops = deciding_flops(self.played, self.kind, obstacle)
        """By import, how many can be graded."""
        self.sample = sample_of(flops)
        """Only its chances and its ``first_left_out`` speak for all the flops."""
        self.sampled = Counter(
            flop.import_id for flop in flops if self.sample and flop.key in self.sample.chances
        )
        self.tendencies = Tendencies(self.played, self.kind, self.sample.chances if self.sample else {})
        self.imports = self.tendencies.imports
        self.hands = sum(part.hands for part in self.imports)
        """Of those dealt, the ones that count."""
        self.cuts = _cuts(self.imports)
        """The imports with which a later part begins."""

    @cached_property
    def whole(self) -> Ledger:
        return self._ledger(range(len(self.cuts) + 1))

    @property
    def hands_of_other_kinds(self) -> int:
        return round(sum(row[0] for row in self.played.totals().values())) - self.dealt

    def parts(self, cut: int) -> tuple[Ledger, Ledger]:
        """Before one of the ``cuts``, and from it on."""
        era = self.cuts.index(cut) + 1
        return self._ledger(range(era)), self._ledger(range(era, len(self.cuts) + 1))

    @cached_property
    def _summed(self) -> Summed:
        return [
            each
            for preflop in (True, False)
            for each in self.tendencies.sums(preflop=preflop, cuts=self.cuts)
        ]

    def _ledger(self, eras: range) -> Ledger:
        dealt, sample = Counter[str](), self.sample
        for part in self.imports:
            if sum(part.id >= cut for cut in self.cuts) in eras:
                dealt[PREFLOP] += part.graded
                if sample and (not sample.first_left_out or part.id < sample.first_left_out):
                    dealt.update(dict.fromkeys(POSTFLOP, part.hands))
        return Ledger([each for each in self._summed if each[0].era in eras], dealt)


def _cuts(imports: Sequence[ImportedPart]) -> list[int]:
    """A few, however many imports there are. Old hands that are imported late make no later part."""
    places = range(len(imports) - 1, 0, -1)
    after = dict(zip(places, accumulate(imports[place].hands for place in places), strict=True))
    later = [
        place
        for place in places
        if _day(imports[place:]) >= _day(imports[:place]) - 1 or not imports[place].day
    ]
    chosen = {next((place for place in later if after[place] >= least), 0) for least in _LATER_HANDS}
    return [imports[place].id for place in sorted({*chosen, *later[-1:]} - {0})]


def _day(imports: Sequence[ImportedPart]) -> float:
    dated = [each for each in imports if each.day]
    return fmean([each.day or 0 for each in dated], [each.hands for each in dated]) if dated else 0.0
