"""An audit's rows in plain words: reads against alpha, and gaps from equilibrium or the pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from overfold.players import evidence
from overfold.players.rows import FEWEST, SMALLEST_GAP, AuditRow
from overfold.text.display import percent, signed

_HUNCHES = 3  # Gaps that could be chance are listed only to make up this many.


@dataclass(frozen=True)
class RowRead:
    row: int
    text: str
    fold: float
    """The estimate that the chips rest on, drawn toward the pool."""
    per_bluff_bb: float
    total_bb: float


@dataclass(frozen=True)
class Finding:
    row: int
    text: str


def find_reads(rows: Sequence[AuditRow], *, own: bool = False) -> list[RowRead]:
    """The rows that show a gap from alpha, the most chips first. The hero's ``own`` are not advice."""
    reads = []
    for index, row in enumerate(rows):
        if row.verdict not in ("bluffs profit", "bluffs lose"):
            continue
        gap = row.fold - row.alpha
        estimate = gap if row.pool is None else evidence.shrunk(gap, row.faced, row.pool - row.alpha)
        per_bluff = row.bluff_ev * row.pot_bb * estimate / gap
        exploit = (
            "Bluff more there, starting with hands that cannot win a showdown."
            if gap > 0
            else "Bluff less there, and bet thinner for value."
        )
        if own:
            exploit = f"An opponent who knew would bluff you {'more' if gap > 0 else 'less'} there."
        counts = f"{percent(row.fold, 0)} folds where {percent(row.alpha, 0)} breaks even"
        text = f"{row.verdict.capitalize()} with {row.label}: {counts}. {exploit} "
        text += f"A bluff makes about {signed(round(per_bluff, 1))} bb in an average pot, "
        text += f"or {signed(round(per_bluff * row.faced))} bb over these {row.faced:,} bets."
        reads.append(
            RowRead(index, text, min(max(row.alpha + estimate, 0), 1), per_bluff, per_bluff * row.faced)
        )
    return sorted(reads, key=lambda read: -abs(read.total_bb))


def find_gaps(rows: Sequence[AuditRow]) -> list[Finding]:
    """Where play is furthest from equilibrium or the pool: leaks, then real differences, then the rest by chips."""
    ranked = []
    for index, row in enumerate(rows):
        if row.comparison == "leak" and row.like:
            text = (
                f"A leak against {row.label}: in the {row.like.faced} spots that are like the survey's, "
                f"{percent(row.like.fold, 0)} folds where equilibrium has {percent(row.like.equilibrium, 0)}."
            )
        elif row.comparison and row.pool is not None:
            own, pool = percent(row.fold, 0), percent(row.pool, 0)
            text = f"Against {row.label}, folding {own} differs from the pool, which folds {pool}. "
            text += f"Alpha is {percent(row.alpha, 0)}."
        elif row.faced >= FEWEST and abs(row.gap) >= SMALLEST_GAP and (row.equilibrium or row.pool):
            whose = "the survey's" if row.equilibrium else "the pool's"
            text = (
                f"Against {row.label}, folds are {percent(row.fold, 0)} "
                f"and {whose} {percent(row.fold - row.gap, 0)}; "
                f"over {row.faced} bets that could still be chance."
            )
        else:
            continue
        rank = (
            ("leak", "differs from the pool", None).index(row.comparison),
            -abs(row.gap) * row.faced * row.pot_bb,
        )
        ranked.append((rank, Finding(index, text)))
    ranked.sort(key=lambda pair: pair[0])
    return [
        finding
        for place, (_, finding) in enumerate(ranked)
        if rows[finding.row].comparison or place < _HUNCHES
    ]
