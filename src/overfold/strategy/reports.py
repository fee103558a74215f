"""What a place in solved play says, as plain figures.

A ``position`` argument is one of the cursor's. Left out, it means the player to act, or else the one out of position.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.cards.ranges import result_text
from overfold.equity.lineup import ClassRow, best_first, by_class
from overfold.game.payoffs import pot_worth
from overfold.game.spot import Spot
from overfold.game.terms import street_of
from overfold.kernels.arrays import Floats
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import Gap, gap_at
from overfold.system.files import csv_bytes
from overfold.text.typed import read_choice


@dataclass(frozen=True)
class SolvedCombo:
    """One hand at a node. The last three are empty for a player who is not the one to act."""

    cards: str
    hand_class: str
    weight: float
    """Its starting weight, times the chance that it plays this way."""
    equity: float
    ev: float
    strategy: dict[str, float]
    action_evs: dict[str, float]
    best: list[str]
    """The actions within the solver's noise of the best EV. With more than one, the hand is indifferent."""


@dataclass(frozen=True)
class NodeReport:
    line: str
    board: str
    pot: float
    player: str | None
    reach: float
    ev: tuple[float, ...]
    equity: tuple[float, ...]
    frequencies: dict[str, float]
    gap: Gap | None
    classes: list[ClassRow]
    combos: list[SolvedCombo]


@dataclass(frozen=True)
class Offer:
    """An action that the player may take."""

    text: str
    """Its name in reports and lines: ``bet 2.75``."""
    relative: str
    """The same with a share of the pot, which still fits if the pot changes: ``bet 50%``."""
    label: str
    """The same in a player's words."""
    word: str
    total: float
    all_in: bool
    size: float | None


@dataclass(frozen=True)
class TrailStep:
    """An action or card on the way here."""

    by: str
    """The position that acted, or the street that the card began."""
    text: str
    line_before: str


def report_node(cursor: Cursor, position: str | None = None) -> NodeReport:
    classes = by_class(cursor.board, parts_at(cursor, position), cursor.equity[_player(cursor, position)])
    return NodeReport(
        cursor.line,
        write_cards(cursor.board),
        cursor.pot,
        cursor.to_act,
        cursor.chance,
        cursor.range_evs,
        cursor.range_equities,
        frequencies_at(cursor),
        gap_at(cursor),
        classes,
        combos_at(cursor, position),
    )


def frequencies_at(cursor: Cursor) -> dict[str, float]:
    return dict(zip(cursor.actions, cursor.frequencies.tolist(), strict=True)) if cursor.to_act else {}


def offers_at(cursor: Cursor) -> list[Offer]:
    return [
        Offer(str(action), relative, action.label(), *action, cursor.sizes.get(str(action)))
        for action, relative in zip(cursor.node.actions, cursor.relative_actions, strict=True)
    ]


def trail_to(cursor: Cursor) -> list[TrailStep]:
    if (before := cursor.parent) is None:
        return []
    step = TrailStep(before.to_act or street_of(cursor.board), cursor.steps[-1], before.relative_line)
    return [*trail_to(before), step]


def combos_at(cursor: Cursor, position: str | None = None) -> list[SolvedCombo]:
    """The hands that are here, strongest first."""
    player = _player(cursor, position)
    actions = cursor.actions if cursor.positions[player] == cursor.to_act else []
    ev, classes, rows = cursor.ev(player), classify(cursor.board), []
    for combo in best_first(cursor.equity[player], cursor.present[player]).tolist():
        evs = {action: float(cursor.action_evs[at, combo]) for at, action in enumerate(actions)}
        strategy = {action: float(cursor.strategy[at, combo]) for at, action in enumerate(actions)}
        best = [action for action in actions if evs[action] >= max(evs.values()) - cursor.noise]
        weight, equity = float(cursor.reach[player, combo]), float(cursor.equity[player, combo])
        cards, hand_class = COMBO_NAMES[combo], str(classes[combo])
        rows.append(SolvedCombo(cards, hand_class, weight, equity, float(ev[combo]), strategy, evs, best))
    return rows


def combos_csv(combos: Sequence[SolvedCombo]) -> bytes:
    actions = list(combos[0].strategy) if combos else []
    columns = ["cards", "hand_class", "weight", "equity", "ev", *actions, *(f"ev {each}" for each in actions)]
    rows = []
    for row in combos:
        hand = row.cards, row.hand_class, row.weight, row.equity, row.ev
        rows.append((*hand, *row.strategy.values(), *row.action_evs.values(), " or ".join(row.best)))
    return csv_bytes([*columns, "best"], rows)


def range_at(cursor: Cursor, action: str | None = None, *, position: str | None = None) -> str:
    """A player's range as text, or the part of the acting player's that takes ``action``."""
    weights = cursor.weights(_player(cursor, None if action else position))
    if action:
        strategy = cursor.strategy[cursor.find_action("action", action)]
        weights = weights * np.where(strategy < 5e-4, 0, np.where(strategy > 1 - 5e-4, 1, strategy))
    return result_text(weights, cursor.board)


def parts_at(cursor: Cursor, position: str | None = None) -> dict[str, Floats]:
    """A range split by action, for a grid. A player who is not to act has one part."""
    player = _player(cursor, position)
    weights = cursor.weights(player)
    if cursor.positions[player] != cursor.to_act:
        return {"range": weights}
    return dict(zip(cursor.actions, weights * cursor.strategy, strict=True))


def _player(cursor: Cursor, position: str | None) -> int:
    chosen = read_choice("player", position or "", cursor.positions)
    return cursor.positions.index(chosen or cursor.to_act or "oop")


def ev_places(spot: Spot) -> int:
    """The decimals that an EV is worth showing to: two, or more where the pot is worth very little."""
    return max(2, 2 - math.floor(math.log10(pot_worth(spot, 0))))
