"""What measured ranges say of a moment at a solver's table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.game.line import Line, Step
from overfold.histories.hand import UNIT
from overfold.histories.made_up import move_between
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import Choice, Choices, choices_in
from overfold.players.measured.models import Model
from overfold.preflop.classes import CLASSES
from overfold.preflop.moments import Moment, PreflopMove, moves_to
from overfold.preflop.table import PreflopTable


class MeasuredAnswer(NamedTuple):
    frequencies: Floats
    """By move and class."""
    hands: int
    """That came to such a decision."""


def choices_of(table: PreflopTable, moment: Moment, player: int) -> Choices:
    """A player's moves up to a moment."""
    steps, moves = [], []
    for before, move in moves_to(table, moment):
        seat = table.names[before.player]
        steps.append(Step(seat, seat, move.word, move.total))
        moves.append(move_between(before.state, before.after(move).state, steps[-1]))
    stacks = {str(seat): float(stack) for seat, stack in zip(table.seats, table.stacks, strict=True)}
    antes = bool(table.ante or table.big_blind_ante)
    return choices_in(Line(tuple(steps)), moves, stacks, UNIT, antes=antes)[table.names[player]]


def measured_answer(
    model: Model, table: PreflopTable, moment: Moment, moves: Sequence[PreflopMove]
) -> MeasuredAnswer:
    """Among the ``moves`` on offer. A raise that is not on offer calls, and such a call gives up."""
    *earlier, last = choices_of(table, moment.after(moment.passive), moment.player)
    words = ["call" if move.word == "check" else move.word for move in moves]
    calling = words.index("call") if "call" in words else 0
    frequencies, hands = np.zeros((len(moves), CLASSES), np.float32), 0
    for action, move in enumerate((0, calling, words.index("raise") if "raise" in words else calling)):
        choice = Choice(last.situation, action)
        frequencies[move] += model.chances((choice,))
        hands += model.hands_with((*earlier, choice))
    return MeasuredAnswer(frequencies / frequencies.sum(axis=0), hands)
