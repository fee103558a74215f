"""The opponent's range at a decision, in the few parts that a player thinks of."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import GROUPS, groups_of
from overfold.cards.deck import COMBOS, Board, unblocked
from overfold.cards.grid import CELL_NAMES, CELL_OF, cells
from overfold.kernels.arrays import Floats
from overfold.preflop.grading import SolvedDecision
from overfold.strategy.cursor import Cursor
from overfold.strategy.opposition import parts_of_bet
from overfold.strategy.purpose import levels_on
from overfold.text.display import percent

_HARDLY = 0.005  # Of the range, or of a cell.
_KINDS = {"": "pairs", "s": "suited", "o": "offsuit"}


@dataclass(frozen=True)
class RangePart:
    name: str
    share: float
    """Of the range, without the hands that the board and the player's cards rule out."""
    commonest: str | None
    """Its largest group of hands, after the flop."""
    cells: dict[str, float]
    """How full it makes each cell of the grid, where the range's likeliest cell is full."""

    @property
    def words(self) -> str:
        """
        >>> RangePart("bluffs", 0.314, "air", {}).words
        '31% bluffs (most often air)'
        """
        text = f"{percent(self.share, 0)} {self.name}"
        return f"{text} (most often {self.commonest})" if self.commonest else text


@dataclass(frozen=True)
class RangeFaced:
    seat: str
    parts: list[RangePart]


def range_after_flop(seat: str, cursor: Cursor, combo: int, usual: Cursor) -> RangeFaced | None:
    """A bet is split by what it is for, as in the ``usual`` solution. Any other range, by what it beats now."""
    if cursor.actions[0] == "fold":
        parts = {part.name.removeprefix("the "): part.reach for part in parts_of_bet(cursor, usual)}
    else:
        theirs, levels = cursor.reach[1 - cursor.node.player], levels_on(cursor.board)
        sides = {"better hands": np.greater, "ties": np.equal, "worse hands": np.less}
        parts = {name: theirs * side(levels, levels[combo]) for name, side in sides.items()}
    return _range_of(seat, parts, cursor.board, combo)


def range_before_flop(decision: SolvedDecision, combo: int) -> RangeFaced | None:
    """Of the last to raise, or where nobody has, of the last to limp. None for a player who is first in."""
    moment = decision.moment
    entered = [*sorted(moment.entered), *moment.raisers]
    others = [each for each in entered if each != moment.player and each not in moment.state.folded]
    if not others:
        return None
    theirs = decision.ranges[others[-1]][CELL_OF].astype(float)
    kinds = np.array([name[2:] for name in CELL_NAMES])[CELL_OF]
    parts = {name: theirs * (kinds == kind) for kind, name in _KINDS.items()}
    return _range_of(str(decision.table.names[others[-1]]), parts, (), combo)


def _range_of(seat: str, parts: Mapping[str, Floats], board: Board, combo: int) -> RangeFaced | None:
    seen = (*board, *COMBOS[combo].tolist())
    weights = np.array(list(parts.values())) * unblocked(seen)
    if not (total := weights.sum()):
        return None
    weights[weights.sum(axis=1) < _HARDLY * total] = 0
    grid = cells(weights, seen)
    fullest, found = max(cell.fill for cell in grid), []
    for at, name in enumerate(parts):
        if share := float(weights[at].sum() / weights.sum()):
            fills = {cell.name: cell.fill * cell.shares[at] / fullest for cell in grid}
            commonest = GROUPS[int(np.bincount(groups_of(board), weights[at]).argmax())] if board else None
            shown = {cell: round(fill, 2) for cell, fill in fills.items() if fill > _HARDLY}
            found.append(RangePart(name, share, commonest, shown))
    return RangeFaced(seat, found)
