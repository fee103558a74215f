"""An audit: the rows, the reads that they support, and the bettor's side."""

from dataclasses import dataclass
from statistics import fmean

from overfold.game.terms import BANDS
from overfold.players import evidence
from overfold.players.findings import Finding, RowRead, find_gaps, find_reads
from overfold.players.rereading import catch_up
from overfold.players.rows import AuditRow, make_rows
from overfold.players.selection import AuditQuestion, Selection
from overfold.store.database import connect
from overfold.system.files import csv_bytes
from overfold.theory.bet import Bet

BLUFF_DEFINITION = (
    "A bluff here is a first river bet, heads-up, that was called and shown with no pair of its own. The sample is "
    "biased: bets that won a fold are never seen, players call more when they suspect a bluff, a beaten bettor can "
    "sometimes muck unseen, and a weak pair turned into a bluff counts as value."
)
CAUTION = (
    "Folding above alpha is not bad play: equilibrium often does. A bluff's profit is an estimate that ignores "
    "blockers and the value of checking."
)


@dataclass(frozen=True)
class ShownBluffs:
    size: str
    shown: int
    bluffs: int
    bluff_share: float
    interval: tuple[float, float]
    balanced: float


@dataclass(frozen=True)
class Audit:
    subject: str
    """A player's name, or everyone, hero or pool."""
    view: str
    alpha: float | None
    rows: list[AuditRow]
    gaps: list[Finding]
    reads: list[RowRead]
    river_bluffs: list[ShownBluffs]
    notes: list[str]


def audit(question: AuditQuestion) -> Audit:
    catch_up()
    with connect() as database:
        database.execute("BEGIN")  # One snapshot, though an import may be running.
        selection = Selection(database, question)
        rows = make_rows(*selection.tallies(), selection.by, selection.view)
        shown = [
            ShownBluffs(
                BANDS[band].name,
                count,
                bluffs,
                bluffs / count,
                evidence.interval(bluffs, count),
                Bet(1, size).bluff_share,
            )
            for band, count, bluffs, size in selection.shown()
        ]
    alpha = fmean([row.alpha for row in rows], [row.faced for row in rows]) if rows else None
    notes = []
    if not selection.games:
        notes.append("No hands are imported yet.")
    elif not rows:
        notes.append("No bet of this kind was faced in the hands that fit.")
    notes += selection.anonymity_notes()
    return Audit(
        selection.player or selection.who,
        selection.view,
        alpha,
        rows,
        find_gaps(rows),
        find_reads(rows, own=selection.who == "hero"),
        shown,
        notes,
    )


def audit_csv(report: Audit) -> bytes:
    before = ("street", "position", "size", "continuation", "faced", "folds", "calls", "raises", "fold")
    after = (
        "alpha",
        "pot_share",
        "bluff_ev",
        "pot_bb",
        "equilibrium",
        "pool",
        "verdict",
        "needed",
        "comparison",
    )
    return csv_bytes(
        ("subject", *before, "fold_low", "fold_high", *after),
        (
            (
                report.subject,
                *(getattr(row, name) for name in before),
                *row.interval,
                *(getattr(row, name) for name in after),
            )
            for row in report.rows
        ),
    )
