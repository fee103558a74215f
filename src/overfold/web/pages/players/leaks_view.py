"""The changes to make, the frequencies behind them, and the hands behind each of those."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from overfold.cards.grid import CELL_NAMES
from overfold.leaks.pool import PoolRow
from overfold.leaks.report import METHOD, POOL_METHOD, Leaks, leaks
from overfold.leaks.rows import FrequencyRow, likely
from overfold.leaks.spots import HeldHand, RowDetail, row_detail
from overfold.players.scope import PlayerQuestion, unusual_scope
from overfold.store.database import Database
from overfold.web.jobs import JobStatus

_DIFFERS = 0.15  # The gap from which a cell is coloured.
_STATES = {"fold": "folds", "call": "calls", "check": "calls", "limp": "calls"}


@dataclass(frozen=True, kw_only=True)
class ChangeQuestion(PlayerQuestion):
    change: str = ""
    """The key of a change or a row."""


@dataclass(frozen=True)
class ChangesPanel:
    """For players/changes.html."""

    found: Leaks
    whose: dict[str, str]
    job: JobStatus | None = None
    """That is grading before the flop."""
    method: str = METHOD


@dataclass(frozen=True)
class FrequenciesView:
    """For players/frequencies.html."""

    report: Leaks
    groups: dict[str, list[tuple[FrequencyRow, PoolRow | None]]]
    scope: str
    likely: Callable[[tuple[float, float]], str] = likely
    method: str = METHOD
    pool_method: str = POOL_METHOD


@dataclass(frozen=True)
class GapCell:
    name: str
    state: str
    """``more`` or ``less`` than equilibrium, ``same``, or ``absent``. For a change, its better move's colour."""
    strength: float = 0.0


@dataclass(frozen=True)
class ChangeView:
    """For players/change.html."""

    report: RowDetail
    cells: list[GapCell]
    legend: dict[str, str]
    """What each state means."""
    scope: str


def frequencies_view(database: Database, question: PlayerQuestion) -> FrequenciesView:
    found = leaks(database, question)
    theirs = {(row.group, row.label): row for row in found.pool_rows}
    groups = {
        group: [(row, theirs.get((group, row.label))) for row in rows]
        for group, rows in groupby(found.rows, lambda row: row.group)
    }
    return FrequenciesView(found, groups, unusual_scope(found.scope))


def change_view(database: Database, question: ChangeQuestion) -> ChangeView:
    """A row's grid has the gaps. A change's has the better moves, since a gap does not show which is missed."""
    found = row_detail(database, question, question.change)
    if found.cure:
        moves = {
            held.better: _STATES.get(held.better, "raises") for held in found.grid.values() if held.better
        }
        legend = {state: f"Better: {move}" for move, state in moves.items()} | {"same": "No cost"}
        most = max((held.cost_bb for held in found.grid.values()), default=0.0)
        cells = {
            name: GapCell(name, moves[held.better], held.cost_bb / most)
            if held.better
            else GapCell(name, "same")
            for name, held in found.grid.items()
        }
    else:
        legend = {"more": f"You {found.verb} more", "less": "Less", "same": "About the same"}
        cells = {name: _gap_cell(name, held) for name, held in found.grid.items()}
    grid = [cells.get(name, GapCell(name, "absent")) for name in CELL_NAMES]
    return ChangeView(found, grid, legend, unusual_scope(found.scope))


def _gap_cell(name: str, held: HeldHand) -> GapCell:
    gap = held.frequency - held.equilibrium
    if abs(gap) < _DIFFERS:
        return GapCell(name, "same")
    return GapCell(name, "more" if gap > 0 else "less", abs(gap))
