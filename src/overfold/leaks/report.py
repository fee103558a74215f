"""What ``overfold leaks`` and the top of Players say."""

from dataclasses import dataclass, replace

from overfold.errors import InputError
from overfold.histories.stakes import TOURNAMENT
from overfold.leaks.changes import Change, changes_in
from overfold.leaks.evidence import Evidence
from overfold.leaks.pool import PoolRow, pool_rows
from overfold.leaks.reads import BestRead, best_read
from overfold.leaks.rows import FrequencyRow, rows_in
from overfold.leaks.trends import MOST_CHANGES
from overfold.mistakes.habits import FEWEST_HANDS
from overfold.mistakes.situations import PREFLOP, STREETS
from overfold.players.scope import PlayerQuestion, notes_on, select_player, whose_in_words
from overfold.review.prizes import IN_CHIPS
from overfold.store.database import Database
from overfold.store.tendencies import StreetTotal
from overfold.text.display import counted

METHOD = (
    "Each of your moves is set beside the solver's with the same cards in the same spot. A change needs a difference "
    "that chance does not explain, and a cost beyond the solver's own error. Moves that are right against your pool "
    "cost nothing, and no decision counts twice."
)
POOL_METHOD = (
    "The pool's cards are not seen, so their whole ranges are set beside the solver's in your own graded spots "
    "of that kind. After the flop that is rough, since their ranges are not yours."
)


@dataclass(frozen=True)
class StreetGrades:
    decisions: int
    """In the hands that have been graded on this street."""
    graded: int
    mistakes: int
    """With blunders, and without those that depend on the range."""
    lost_bb: float


@dataclass(frozen=True)
class GradedSoFar:
    """How much of the player's play the changes rest on."""

    hands: int
    preflop: int
    """Those that are graded before the flop."""
    flops: int
    """Those that can be graded after it."""
    sampled: int
    """Of those, the ones that count."""

    @property
    def before_flop(self) -> str:
        """With the next: empty once all is graded."""
        if self.preflop == self.hands:
            return ""
        if not self.preflop:
            return "Play before the flop is not graded yet."
        return f"Before the flop, {self.preflop:,} of {counted(self.hands, 'hand')} graded so far."

    @property
    def after_flop(self) -> str:
        if self.sampled == self.flops:
            return ""
        if not self.sampled:
            return "Play after the flop is not graded yet."
        return f"After the flop, {self.sampled:,} of {counted(self.flops, 'hand')} graded so far."

    @property
    def without_changes(self) -> str:
        if not self.hands:
            return "Cannot tell what to change: no no-limit hand shows this player's cards."
        if not self.preflop and not self.sampled:
            return "Cannot tell yet what to change."
        if self._are_few:
            return f"Too few hands to tell what to change: {max(self.preflop, self.sampled):,} graded."
        return f"No habit{self._where} is both clear and costly."

    @property
    def without_more(self) -> str:
        if self._are_few:
            return "Too few hands to tell what else."
        return f"Nothing else{self._where} is both clear and costly."

    @property
    def _are_few(self) -> bool:
        return max(self.preflop, self.sampled) < FEWEST_HANDS

    @property
    def _where(self) -> str:
        """A small part of the hands after the flop does not speak for them."""
        if not self.preflop:
            return " after the flop"
        return "" if self.sampled >= min(self.flops, FEWEST_HANDS) > 0 else " before the flop"


@dataclass(frozen=True)
class Leaks:
    scope: str
    kind: str
    """Of game."""
    changes: list[Change]
    improved: list[Change]
    """Earlier changes that a later import has taken off the list, each as it then stood."""
    read: BestRead | None
    rows: list[FrequencyRow]
    pool_rows: list[PoolRow]
    streets: dict[str, StreetGrades]
    coverage: GradedSoFar
    notes: list[str]

    @property
    def no_more(self) -> str:
        """Why the changes are fewer than they may be."""
        return self.coverage.without_more if 0 < len(self.changes) < MOST_CHANGES else ""

    @property
    def rows_apart(self) -> str:
        apart = sum(row.verdict in ("more often", "less often") for row in self.rows)
        return (
            f"You are clearly off the solver in {apart or 'none'} of {counted(len(self.rows), 'situation')}."
        )


def leaks(database: Database, question: PlayerQuestion) -> Leaks:
    with database.reading() as connection:
        scope = select_player(connection, question)
        evidence = Evidence(connection, scope)
        if not evidence.dealt:
            raise InputError("player", "has no hand that fits")
        notes = notes_on(scope)
        if evidence.kind == TOURNAMENT:
            notes.append(IN_CHIPS)
        elif other := evidence.hands_of_other_kinds:
            notes.append(
                f"Left out: {counted(other, 'hand')} of another kind of game. Choose the stakes to see them."
            )
        if evidence.hands and (hidden := evidence.dealt - evidence.hands):
            notes.append(
                f"Left out: {counted(hidden, 'hand')} not of no-limit, or of imports that hide this player's cards."
            )
        (changes, improved), read = changes_in(evidence), best_read(database, question, evidence)
        if read and any(change.key.startswith("river-free") and change.cure == "more" for change in changes):
            read = replace(
                read, sentence=f"{read.sentence} The change on the river may count some of it too."
            )
        return Leaks(
            whose_in_words(scope.subject, scope.filters),
            evidence.kind,
            changes,
            improved,
            read,
            rows_in(evidence.whole),
            pool_rows(evidence),
            _streets(evidence),
            _coverage(evidence),
            notes,
        )


def _streets(evidence: Evidence) -> dict[str, StreetGrades]:
    totals = dict.fromkeys(STREETS, StreetTotal(0, 0, 0, 0.0)) | evidence.tendencies.streets()
    totals[PREFLOP] = totals[PREFLOP]._replace(decisions=sum(part.decisions for part in evidence.imports))
    return {street: StreetGrades(*totals[street]) for street in STREETS}


def _coverage(evidence: Evidence) -> GradedSoFar:
    parts = evidence.imports
    flops, sampled = (sum(counts[part.id] for part in parts) for counts in (evidence.flops, evidence.sampled))
    return GradedSoFar(evidence.hands, sum(part.graded for part in parts), flops, sampled)
