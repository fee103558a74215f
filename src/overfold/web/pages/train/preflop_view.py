"""What the templates of the drills before the flop are given."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

import numpy as np

from overfold.cards.deck import COMBO_NAMES
from overfold.cards.grid import CELL_COMBOS, CELL_OF
from overfold.errors import InputError
from overfold.game.terms import Seat
from overfold.kernels.arrays import Floats
from overfold.preflop import cache
from overfold.preflop.grading import PreflopVerdict, SolvedDecision, label_of
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import describe_table
from overfold.text.display import action_colours, chips, frequency
from overfold.trainer.preflop.facing import FACINGS
from overfold.trainer.preflop.hands import range_at
from overfold.trainer.preflop.painting import RangeVerdict
from overfold.trainer.preflop.question import PreflopQuestion, read_move
from overfold.trainer.preflop.reports import RaiseFaced, raise_faced, to_call
from overfold.trainer.preflop.tables import DEFAULT_TABLE, QUICK_TABLES, listed_tables, open_table
from overfold.trainer.settings import PREFLOP_DRILLS, DrillQuestion
from overfold.web.grids import Grid, make_grid
from overfold.web.pages.preflop.address import to_table
from overfold.web.pages.train.canvas import Canvas, painted_grid
from overfold.web.seating import Seating, seating_of

_ABSENT = 0.005  # Of the likeliest hand's weight.
_KEYS = {"fold": "f", "check": "cx", "call": "c"}


@dataclass(frozen=True)
class PreflopMenus:
    """For train/preflop_settings.html. Each option is a value and its text."""

    table_groups: dict[str, dict[str, str]]
    chosen_table: str
    seat_options: list[str]
    facing_options: list[tuple[str, str]]


@dataclass(frozen=True)
class AnswerButton:
    label: str
    keys: str
    """The first is the one that it shows."""
    colour: str
    size: str = ""


@dataclass(frozen=True)
class PreflopView:
    question: PreflopQuestion
    buttons: list[AnswerButton]
    palette: dict[str, str]
    to_call: float
    faced: RaiseFaced | None
    goes_on: float
    """The share of the range that does not fold or check."""
    canvas: Canvas
    grid: Grid | None
    """The solver's play, once there is an answer."""
    painted: Grid | None
    elsewhere: dict[str, str]


def preflop_menus(asked: DrillQuestion) -> PreflopMenus:
    chosen, listed = asked.table or DEFAULT_TABLE, listed_tables()
    groups = {
        "Solved already": {key: each.title for key, each in listed.items() if key not in QUICK_TABLES},
        "All-in or fold": {key: each.title for key, each in QUICK_TABLES.items()},
    }
    seats = listed[chosen].table.seats if chosen in listed else tuple(Seat)
    if asked.plays_hands or asked.drill.lower() in PREFLOP_DRILLS:
        with suppress(InputError):  # Starting a run reports it.
            quick = [each.table for each in QUICK_TABLES.values()]
            own = {cache.solution_id(table): table for table in cache.kept_tables() if table not in quick}
            if chosen not in listed:
                own[chosen] = open_table(chosen).table
                seats = own[chosen].seats
            groups["Solved by you"] = {key: describe_table(table) for key, table in own.items()}
    facings = [(name, words.removeprefix("against ").capitalize()) for name, words in FACINGS.items()]
    return PreflopMenus(groups, chosen, list(map(str, seats)), facings)


def preflop_seating(question: PreflopQuestion) -> Seating:
    table, moment = question.decision.table, question.decision.moment
    notes = [f"◎ {chips(table.bounties[table.seat(player)])}" for player in range(len(table.bounties))]
    return seating_of(moment.state, table.names, moment.player, {moment.player: question.cards}, notes=notes)


def preflop_view(question: PreflopQuestion, verdict: PreflopVerdict | RangeVerdict | None) -> PreflopView:
    decision = question.decision
    held = decision.ranges[decision.moment.player].astype(float)
    fills = np.where(held < _ABSENT * held.max(), 0, held / held.max())
    buttons = preflop_buttons(decision)
    colours = [button.colour for button in buttons]
    painted, address = None, solver_address(decision.table, question.table_name, decision.moment.line)
    if isinstance(verdict, RangeVerdict):
        painted = painted_grid(
            fills[CELL_OF], verdict.painted[CELL_OF].astype(float), verdict.missed[CELL_OF]
        )
    return PreflopView(
        question,
        buttons,
        dict(zip(decision.play.actions, colours, strict=True)),
        to_call(decision),
        raise_faced(decision),
        1 - float(decision.shares[0]),
        Canvas(fills.tolist(), range_at(decision).tolist()),
        _grid(question, fills, colours) if verdict else None,
        painted,
        {"Solver": address} if address else {},
    )


def preflop_buttons(decision: SolvedDecision) -> list[AnswerButton]:
    # An all-in that only calls has the colour of a call.
    kinds = [move.label if move.word == "raise" else move.word for move in decision.moves]
    colours, buttons = action_colours(kinds), []
    for action, move in enumerate(decision.moves):
        keys = _KEYS.get(move.word, "")
        if move.word == "raise" and move.total >= decision.moment.deepest:
            keys = "a"
        if move.word == "raise" and read_move(decision, "r") == action:
            keys += "r"
        text = label_of(decision.moment, move).removesuffix(" bb").replace("all-in for", "all-in")
        buttons.append(AnswerButton(text.capitalize(), f"{keys}{action + 1}", colours[kinds[action]]))
    return buttons


def _grid(question: PreflopQuestion, fills: Floats, colours: list[str]) -> Grid:
    play, rows = question.decision.play, []
    for cell, combos in enumerate(CELL_COMBOS.values()):
        if fills[cell] or (question.cards and cell == question.cell):
            cards = question.cards if question.cards and cell == question.cell else COMBO_NAMES[combos[0]]
            pairs = zip(play.frequencies[:, cell].tolist(), play.evs[:, cell].tolist(), strict=True)
            rows.append((cards, "", *(f"{frequency(chance)}\n{question.ev(ev)}" for chance, ev in pairs)))
    labels = [label.capitalize() for label in question.labels]
    parts = dict(zip(labels, (fills * play.frequencies)[:, CELL_OF], strict=True))
    return make_grid(parts, (), labels, rows, dict(zip(labels, colours, strict=True)), question.cards)


def solver_address(table: PreflopTable, name: str, line: str) -> str | None:
    """The Solver opens a table by its fields, which do not tell an opened file or locks."""
    if name not in listed_tables() and name != cache.solution_id(table):
        return None
    with suppress(InputError):  # Its choices are too long for an address.
        return f"{to_table(table)}&{urlencode({'line': line})}"
    return None
