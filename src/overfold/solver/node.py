"""A node of a solution, as the library shows it."""

from dataclasses import dataclass

import numpy as np

from overfold.arrays import Floats
from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.cards.ranges import result_text
from overfold.equity.lineup import ClassRow, best_first, by_class
from overfold.files import csv_bytes
from overfold.solver.gap import Gap, gap_at
from overfold.solver.position import Position
from overfold.solver.spot import PLAYERS
from overfold.typed import read_choice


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
    ev: tuple[float, float]
    equity: tuple[float, float]
    frequencies: dict[str, float]
    gap: Gap | None
    classes: list[ClassRow]
    combos: list[SolvedCombo]


class Node:
    """A place in a solved tree. Pairs hold the out-of-position player's figure, then the other's.

    An EV is the chips that a hand takes out of the pot, less what it puts in from here on, so a fold is worth 0.
    """

    def __init__(self, position: Position) -> None:
        self._position = position
        self.line, self.board, self.pot = position.line, write_cards(position.board), position.pot
        self.player = PLAYERS[position.node.player] if position.node.kind == "decision" else None
        """Who acts: ``oop``, ``ip``, or None before a card and at the end of the hand."""
        self.actions = position.actions

    def after(self, line: str) -> "Node":
        """The node that these actions and cards lead to."""
        return Node(self._position.follow(line))

    @property
    def reach(self) -> float:
        """The chance that the betting comes here, given the cards dealt."""
        return self._position.chance

    @property
    def frequencies(self) -> dict[str, float]:
        """How often the whole range takes each action."""
        return (
            dict(zip(self.actions, self._position.frequencies.tolist(), strict=True)) if self.player else {}
        )

    @property
    def ev(self) -> tuple[float, float]:
        return self._position.mean(0, self._position.ev(0)), self._position.mean(1, self._position.ev(1))

    @property
    def equity(self) -> tuple[float, float]:
        return self._position.mean(0, self._position.equity[0]), self._position.mean(
            1, self._position.equity[1]
        )

    @property
    def gap(self) -> Gap | None:
        """MDF beside equilibrium, where a bet or raise is faced."""
        return gap_at(self._position)

    def combos(self, player: str | None = None) -> list[SolvedCombo]:
        """The hands that are here, strongest first. By default those of the player to act."""
        position, seat = self._position, self._seat(player)
        actions = self.actions if PLAYERS[seat] == self.player else []
        ev, classes, rows = position.ev(seat), classify(position.board), []
        for combo in best_first(position.equity[seat], position.present[seat]).tolist():
            evs = {action: float(position.action_evs[at, combo]) for at, action in enumerate(actions)}
            rows.append(
                SolvedCombo(
                    COMBO_NAMES[combo],
                    str(classes[combo]),
                    float(position.reach[seat, combo]),
                    float(position.equity[seat, combo]),
                    float(ev[combo]),
                    {action: float(position.strategy[at, combo]) for at, action in enumerate(actions)},
                    evs,
                    [action for action in actions if evs[action] >= max(evs.values()) - position.noise],
                )
            )
        return rows

    def range_text(self, action: str | None = None, *, player: str | None = None) -> str:
        """A player's range here, or the part of the acting player's that takes ``action``."""
        position = self._position
        seat = self._seat(None if action else player)
        weights = position.weights(seat)
        if action:
            strategy = position.strategy[position.find_action("action", action)]
            weights = weights * np.where(strategy < 5e-4, 0, np.where(strategy > 1 - 5e-4, 1, strategy))
        return result_text(weights, position.board)

    def csv(self, player: str | None = None) -> str:
        """A row for each of ``combos``."""
        rows = self.combos(player)
        actions = list(rows[0].strategy) if rows else []
        columns = [
            "cards",
            "hand_class",
            "weight",
            "equity",
            "ev",
            *actions,
            *(f"ev {each}" for each in actions),
            "best",
        ]
        table = [
            (
                row.cards,
                row.hand_class,
                row.weight,
                row.equity,
                row.ev,
                *row.strategy.values(),
                *row.action_evs.values(),
                " or ".join(row.best),
            )
            for row in rows
        ]
        return csv_bytes(columns, table).decode()

    def __repr__(self) -> str:
        return f"<Node {self.board}: {self.line or 'start'}>"

    def _seat(self, player: str | None) -> int:
        return PLAYERS.index(read_choice("player", player or "", PLAYERS) or self.player or "oop")


def parts_at(node: Node, player: str | None = None) -> dict[str, Floats]:
    """A range split by action, for a grid. A player who is not to act has one part."""
    position, seat = node._position, node._seat(player)
    weights = position.weights(seat)
    if PLAYERS[seat] != node.player:
        return {"range": weights}
    return dict(zip(node.actions, weights * position.strategy, strict=True))


def report_node(node: Node, player: str | None = None) -> NodeReport:
    equity = node._position.equity[node._seat(player)]
    classes = by_class(node._position.board, parts_at(node, player), equity)
    return NodeReport(
        node.line, node.board, node.pot, node.player, node.reach, node.ev, node.equity, node.frequencies, node.gap,
        classes, node.combos(player),
    )  # fmt: skip
