"""What every engine offers. Solving, saving and reading a solution are written against this alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from overfold.cards.deck import COMBOS, Board
from overfold.game.spot import Spot
from overfold.game.tree import StreetTree, TreeNode
from overfold.kernels.arrays import Floats, Integers


class HeldStrategy(NamedTuple):
    """A strategy that is held at one node: a row of probabilities for each action, -1 for a free combo."""

    board: Board
    node: TreeNode
    strategy: Floats


class NodeValues(NamedTuple):
    """One player's values on one deal. A node is worth its baseline, plus its value over the reach that is met."""

    baselines: Floats
    """By node."""
    values: Floats
    """By node and place, in the engine's own unit. Only the player's hands have places."""
    combos: Integers
    """By place."""
    unit: float = 1.0

    def by_combo(self, nodes: list[int]) -> Floats:
        """The values of a few nodes, by node and combo."""
        spread = np.zeros((len(nodes), len(COMBOS)))
        spread[:, self.combos] = self.values[nodes]
        return spread * self.unit


class Layout(Protocol):
    """What is known of a solve before its large tables, of ``cells`` numbers each, are allocated."""

    spot: Spot
    players: int
    tree: list[StreetTree]
    held: Sequence[HeldStrategy]
    relabellings: list[int]  # Of suits: those that it uses to deal equivalent cards only once.
    cells: int

    def memory(self, *, compact: bool, threads: int) -> int:
        """The bytes that its engine allocates."""

    def values_memory(self) -> int:
        """The bytes of one player's ``NodeValues`` on one deal of each street."""

    def object_memory(self) -> int:
        """About the bytes of the Python objects that describe its tree and deals."""

    def useful(self, threads: int) -> int:
        """How many of these threads its engine can keep busy."""

    def find(self, board: Board) -> tuple[int, Integers | slice]:
        """The deal that stands for a board, and which of its combos stands for each of the board's."""


class Engine(Protocol):
    """The tables of one solve, for one caller at a time. Values are in starting pots."""

    layout: Layout
    iterations: int
    rounds: int = 0  # Of its sketch.
    compact: bool  # Whether its tables hold 16-bit numbers.

    def sketch(self, rounds: int) -> None:
        """Before the first iteration, find a start in a game of fewer rivers. Only with cards still to come."""
        raise NotImplementedError

    def improve(self, iterations: int) -> None:
        """Run more iterations, in each of which the players update their regrets in turn."""

    def hold(self, strategies: Sequence[HeldStrategy]) -> None:
        """Make these hands play as they are told, whether the engine improves, values or responds."""

    def finish(self) -> None:
        """Give back the regrets' memory. The strategy can still be read and valued."""

    def exploitability(self) -> float:
        """How far the average strategy is from equilibrium, by what best responses gain against it."""

    def value(self, player: int, *, best: bool) -> float:
        """The player's share of the pot, by the average strategy or by the ``best`` response to the others'."""

    def node_values(self, deal: int, player: int, *, best: bool) -> NodeValues:
        """Of every node of the deal's street, by the average strategy or by the ``best`` response."""

    def strategy(self, deal: int, node: TreeNode) -> Floats:
        """The average strategy, by action and combo."""

    def averages(self) -> Iterator[tuple[Floats, Integers, list[slice]]]:
        """Each table of the average strategy as a view, its live columns in combo order, and each decision's rows."""


def gains_in(engine: Engine) -> tuple[float, ...]:
    """What each player would gain by a best response."""
    players = range(engine.layout.players)
    return tuple(max(0.0, engine.value(each, best=True) - engine.value(each, best=False)) for each in players)


def probabilities(weights: Floats) -> Floats:
    """From weights by action and hand. A hand without any takes all actions alike."""
    weights = np.maximum(weights, 1e-20)
    return np.asarray(weights / weights.sum(axis=0))
