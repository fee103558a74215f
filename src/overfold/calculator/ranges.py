"""Typed questions about ranges, for the page, the API and the commands alike."""

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from overfold.calculator.bet import BetQuestion, read_bet, reading_notes
from overfold.calculator.surveyed import Surveyed, surveyed
from overfold.cards.deck import COMBO_NUMBERS, COMBOS, read_board, write_cards
from overfold.cards.range_writer import write_range
from overfold.cards.ranges import Range, as_range, weights_on
from overfold.equity.bluffs import Bluffs, Role, plan_bluffs
from overfold.equity.defence import Defence, plan_defence
from overfold.equity.lineup import by_class
from overfold.equity.pairing import RangeEquity, range_equity
from overfold.errors import renaming
from overfold.game.terms import FLOP
from overfold.kernels.arrays import Floats
from overfold.system.files import csv_bytes
from overfold.theory.typed_rake import RakeFields

LookUp = Callable[[str, str], str]
"""Turns a field's text into range text, where it names a saved range or a file."""


@dataclass(frozen=True, kw_only=True)
class RangesQuestion(RakeFields):
    board: str = ""
    range: str = ""
    vs: str = ""
    pot: str = ""
    bet: str = ""
    players: str = ""
    value: str = ""
    calls: str = ""

    def about_bet(self, *, facing: bool) -> BetQuestion:
        """Only a defender can be one of several."""
        players = self.players if facing else ""
        return BetQuestion(
            pot=self.pot,
            bet=self.bet,
            players=players,
            rake=self.rake,
            rake_cap=self.rake_cap,
            rake_fee=self.rake_fee,
            rake_fee_from=self.rake_fee_from,
        )


@dataclass(frozen=True)
class ClassCount:
    name: str
    draw: bool
    combos: float


@dataclass(frozen=True)
class RangeReport:
    """One range, less the combos that the board blocks."""

    combos: float
    text: str
    board: str
    classes: list[ClassCount]
    notes: list[str]


@dataclass(frozen=True)
class DefenceReport(Defence):
    """The line that MDF draws and, on the flop, what equilibrium keeps in the survey."""

    surveyed: list[Surveyed]


def describe(question: RangesQuestion, look_up: LookUp) -> RangeReport:
    board, hands = read_board(question.board, preflop=True), _range("range", question, look_up)
    weights = weights_on("range", hands, board)
    rows = by_class(board, {"all": weights}, np.zeros(len(weights))) if board else []
    classes = [ClassCount(row.name, row.draw, row.combos) for row in rows]
    text = write_range(weights)
    return RangeReport(float(weights.sum()), text, write_cards(board), classes, list(hands.notes))


def compare(question: RangesQuestion, look_up: LookUp) -> RangeEquity:
    hands, vs = _range("range", question, look_up), _range("vs", question, look_up)
    with renaming(hands="range"):
        return range_equity(hands, vs, question.board)


def defend(question: RangesQuestion, look_up: LookUp) -> DefenceReport:
    hands, vs = _range("range", question, look_up), _range("vs", question, look_up)
    bet = read_bet(typed := question.about_bet(facing=True))
    with renaming(hands="range"):
        plan = plan_defence(hands, vs, question.board, bet)
    plan.notes.extend(reading_notes(bet, typed))
    on_flop = len(read_board(plan.board)) == FLOP.cards
    return DefenceReport(**vars(plan), surveyed=surveyed(bet) if on_flop else [])


def bluff(question: RangesQuestion, look_up: LookUp) -> Bluffs:
    hands, vs = _range("range", question, look_up), _range("vs", question, look_up)
    value = _range("value", question, look_up) if question.value else None
    calls = _range("calls", question, look_up) if question.calls else None
    bet = read_bet(typed := question.about_bet(facing=False))
    with renaming(hands="range"):
        plan = plan_bluffs(hands, vs, question.board, bet, value=value, calls=calls)
    plan.notes.extend(reading_notes(bet, typed))
    return plan


def combos_csv(report: RangeEquity | Defence | Bluffs) -> bytes:
    """A row for each combo."""
    if isinstance(report, RangeEquity):
        sides = zip(("range", "vs"), report.ranges, strict=True)
        rows = [{"side": side, **dataclasses.asdict(row)} for side, combos in sides for row in combos]
    else:
        rows = [dataclasses.asdict(row) for row in report.combos]
    return csv_bytes(list(rows[0]), [list(row.values()) for row in rows])


def parts_of(report: RangeEquity | Defence | Bluffs) -> dict[str, Floats]:
    """The first range, split by what each combo does, for a grid."""
    if isinstance(report, RangeEquity):
        wins = _spread(report.ranges[0], lambda row: row.equity)
        return {"wins": wins, "loses": _spread(report.ranges[0], lambda row: 1 - row.equity)}
    if isinstance(report, Defence):
        defends = _spread(report.combos, lambda row: row.defend)
        return {"defend": defends, "fold": _spread(report.combos, lambda row: 1 - row.defend)}
    return {role: _spread([row for row in report.combos if row.role == role]) for role in get_args(Role)}


def _spread(rows: Sequence[Any], share: Callable[[Any], float] = lambda _: 1.0) -> Floats:
    weights = np.zeros(len(COMBOS))
    weights[[COMBO_NUMBERS[row.cards] for row in rows]] = [row.weight * share(row) for row in rows]
    return weights


def _range(field: str, question: RangesQuestion, look_up: LookUp) -> Range:
    return as_range(field, look_up(field, getattr(question, field)))
