"""The changes to make, the frequencies behind them, and the hands behind each of those."""

from dataclasses import dataclass
from itertools import groupby

from overfold.cards.grid import CELL_NAMES
from overfold.leaks.pool import PoolRow
from overfold.leaks.report import METHOD, POOL_METHOD, Leaks, leaks
from overfold.leaks.rows import FrequencyRow
from overfold.leaks.spots import RowDetail, row_detail
from overfold.players.scope import PlayerQuestion
from overfold.store.database import Database
from overfold.web.jobs import JobStatus

_DIFFERS = 0.15  # The gap from which a cell is coloured.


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


@dataclass(frozen=True)
class FrequenciesView:
    """For players/frequencies.html."""

    report: Leaks
    groups: dict[str, list[tuple[FrequencyRow, PoolRow | None]]]
    method: str = METHOD
    pool_method: str = POOL_METHOD


@dataclass(frozen=True)
class GapCell:
    name: str
    state: str
    """``more`` or ``less`` than equilibrium, ``same``, or ``absent``."""
    strength: float = 0.0


@dataclass(frozen=True)
class ChangeView:
    """For players/change.html."""

    report: RowDetail
    cells: list[GapCell]


def frequencies_view(database: Database, question: PlayerQuestion) -> FrequenciesView:
    found = leaks(database, question)
    theirs = {(row.group, row.label): row for row in found.pool_rows}
    groups = {
        group: [(row, theirs.get((group, row.label))) for row in rows]
        for group, rows in groupby(found.rows, lambda row: row.group)
    }
    return FrequenciesView(found, groups)


def change_view(database: Database, question: ChangeQuestion) -> ChangeView:
    found, cells = row_detail(database, question, question.change), []
    for name in CELL_NAMES:
        if not (held := found.grid.get(name)):
            cells.append(GapCell(name, "absent"))
        elif abs(gap := held.frequency - held.equilibrium) < _DIFFERS:
            cells.append(GapCell(name, "same"))
        else:
            cells.append(GapCell(name, "more" if gap > 0 else "less", abs(gap)))
    return ChangeView(found, cells)
