"""The line drill: the player paints the part of their whole range that defends."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.deck import write_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.errors import InputError, quoted
from overfold.kernels.arrays import Flags, Floats
from overfold.strategy.painting import LineVerdict, judge_line
from overfold.trainer.decisions import DecisionDrill, attempt_at
from overfold.trainer.drill import Graded, Slot
from overfold.trainer.table import Table


@dataclass(frozen=True)
class PaintedVerdict(LineVerdict):
    painted: Floats


class LineDrill(DecisionDrill):
    def wanted(self, slot: Slot) -> None:
        """No one hand is asked about."""

    def grade(self, table: Table, text: str) -> Graded:
        """``text`` names the painted cells."""
        painted = read_cells(text)[CELL_OF].astype(float)
        verdict = PaintedVerdict(**vars(judge_line(table.cursor, painted, table.accuracy)), painted=painted)
        answer = f"defend {verdict.defended:.0%}"
        return Graded(verdict, attempt_at(table, "line", write_cards(table.board), answer, verdict))


def read_cells(text: str) -> Flags:
    """By cell, whether the text names it."""
    for name in text.split():
        if name not in CELL_NAMES:
            raise InputError("answer", f"{quoted(name)} is not a hand such as AKs")
    return np.isin(CELL_NAMES, text.split())
