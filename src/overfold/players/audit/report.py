"""An audit: the rows, the reads that they support, and the bettor's side."""

from dataclasses import dataclass, fields
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from statistics import fmean

from overfold import stats
from overfold.errors import quoted
from overfold.game.terms import BANDS, Matchup
from overfold.histories.stakes import KINDS, kind_of
from overfold.players.audit import findings
from overfold.players.audit.bluffing import CalledBets, find_bluffing
from overfold.players.audit.findings import Finding, RowRead
from overfold.players.audit.preflop import PreflopRow, preflop_rows
from overfold.players.audit.rows import AuditRow, make_rows
from overfold.players.audit.selection import AuditQuestion, Selection, in_words
from overfold.players.scope import notes_on
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.scope import ALL_HEROES, Scope
from overfold.survey.catalogue import Catalogue
from overfold.system.files import csv_bytes
from overfold.text.display import listed
from overfold.theory.bet import Bet

BLUFF_DEFINITION = (
    "A shown bluff is a first river bet, heads-up, with no pair of its own. The true share is likely higher: "
    "a beaten bettor can sometimes muck, and a weak pair turned into a bluff counts as value."
)
CAUTION = "Folding more than a bluff needs is not always bad play: the solver often does."
_YARDSTICK = (
    "The bluffs' big blinds are what the bets would have made if none could win when called. They rank the reads, "
    "and are not money on offer: real bets have equity, and could have been checks."
)
# Columns are only ever added at the end. Those that are not a row's own are the filters.
_CSV_COLUMNS = """subject street position size continuation faced folds calls raises fold fold_low fold_high alpha
    pot_share bluff_ev pot_bb equilibrium pool verdict needed comparison bluff_total_bb view hero site stakes since
    until line pot_type seats texture calls_won price call_total_bb only_line only_pot only_seats only_texture
    only_survey"""
POOL_CAUTION = "Differing from the pool is no fault: the pool is no model of good play."


@dataclass(frozen=True)
class ShownBluffs:
    size: str
    shown: int
    bluffs: int
    bluff_share: float
    interval: tuple[float, float]
    balanced: float
    """The mean of each bet's own."""


@dataclass(frozen=True)
class Audit:
    subject: str
    """A player's name, or everyone, hero or pool."""
    view: str
    alpha: float | None
    rows: list[AuditRow]
    gaps: list[Finding]
    """From equilibrium, where the counts support them."""
    reads: list[RowRead]
    differences: list[Finding]
    """From the pool."""
    mixed: list[Finding]
    """Rows that get no read, because their lines disagree."""
    river_bluffs: list[ShownBluffs]
    river_calls: list[CalledBets]
    """Of the subject's bets. For the hero, the hero's own calls."""
    preflop: list[PreflopRow]
    notes: list[str]
    filters: dict[str, str]
    """Those in force. The hero is given only where there are several."""

    @property
    def scope(self) -> str:
        return in_words(self.subject, self.view, self.filters)

    @property
    def yardstick(self) -> str:
        others = " The other defenders are taken to fold just their share." if self.view == "multiway" else ""
        return _YARDSTICK + others


def audit(database: Database, question: AuditQuestion) -> Audit:
    with database.reading() as connection:
        selection = Selection(connection, question)
        rows = make_rows(*selection.bets.tallies(), selection.by, selection.view, selection.solved)
        by_band = groupby(selection.bets.shown(), key=itemgetter(0))
        shown = [_shown(band, list(bets)) for band, bets in by_band]
        calls, preflop = selection.bets.river_calls(), _preflop(connection, selection)
    alpha = fmean([row.alpha for row in rows], [row.faced for row in rows]) if rows else None
    notes = []
    if not selection.scope.games:
        notes.append("No hands are imported yet.")
    elif not rows and not (preflop and selection.view == "preflop"):
        notes.append("No bet of this kind was faced in the hands that fit.")
    notes += notes_on(selection.scope) + _mixed_kinds(selection.scope) + _own_surveys(selection.solved, rows)
    own = selection.scope.who == "hero"
    return Audit(
        selection.scope.subject,
        selection.view,
        alpha,
        rows,
        findings.find_gaps(rows, own=own),
        findings.find_reads(rows, own=own, view=selection.view),
        findings.find_differences(rows, own=own),
        findings.find_mixed(rows, own=own),
        shown,
        find_bluffing(calls, own=own),
        preflop,
        notes,
        selection.filters,
    )


def _preflop(connection: Connection, selection: Selection) -> list[PreflopRow]:
    """These also go with a plain audit of bets, but for a named player, whose hands would have to be read for them."""
    plain = selection.view == "bets" and not selection.scope.player and not selection.kinds
    if selection.view != "preflop" and not plain:
        return []
    seats = selection.kinds.get("seats")
    rows = preflop_rows(Played(connection, selection.scope).defences())
    return [row for row in rows if not seats or f"{row.seat} vs {row.raiser}" in seats]


def _mixed_kinds(scope: Scope) -> list[str]:
    """The same people play cash games and tournaments differently, so a read on both may fit neither."""
    games = [game for game in scope.fitting if scope.hero in (game.hero, ALL_HEROES)]
    kinds = sorted({kind_of(game.stakes) for game in games}, key=KINDS.index)
    if len(kinds) < 2 or scope.player:
        return []
    return [f"This counts {listed(kinds)} play together. Choose the stakes to see one game alone."]


def _own_surveys(solved: Catalogue, rows: list[AuditRow]) -> list[str]:
    """The user's own surveys may be of another game than the hands, so the audit names those that it goes by."""
    notes = []
    for survey in dict.fromkeys(solved.sources.values()):
        matchups = [
            name for name, source in solved.sources.items() if source is survey and Matchup.named(name)
        ]
        if survey.is_shipped or not rows:
            continue
        if matchups:
            notes.append(
                f"Equilibrium for {listed(matchups)} is from your survey {quoted(survey.name)}. "
                "It is set beside deep cash pots, whatever its own stacks and rake."
            )
        elif len({*solved.sources.values()}) == 1:
            notes.append(
                f"Your survey {quoted(survey.name)} has no matchup that hands can be matched to. "
                "Name them like BB vs CO open, or BTN vs SB 3-bet."
            )
    return notes


def _shown(band: int, bets: list[tuple[int, float, int, int]]) -> ShownBluffs:
    _, sizes, counts, bluffed = zip(*bets, strict=True)
    count, bluffs = sum(counts), sum(bluffed)
    balanced = fmean([Bet(1, size).bluff_share for size in sizes], counts)
    interval = stats.interval(bluffs, count)
    return ShownBluffs(BANDS[band].name, count, bluffs, bluffs / count, interval, balanced)


def audit_csv(report: Audit) -> bytes:
    if report.view == "preflop":
        names = [field.name for field in fields(PreflopRow) if field.name != "interval"]
        rows = (
            (report.subject, *(getattr(row, name) for name in names), *row.interval) for row in report.preflop
        )
        return csv_bytes(("subject", *names, "fold_low", "fold_high"), rows)
    columns = _CSV_COLUMNS.split()

    def cells(row: AuditRow) -> list[object]:
        known = vars(row) | {"subject": report.subject, "view": report.view}
        known |= dict(zip(("fold_low", "fold_high"), row.interval, strict=True))
        return [known.get(name, report.filters.get(name.removeprefix("only_"))) for name in columns]

    return csv_bytes(columns, map(cells, report.rows))
