"""A solved spot."""

import dataclasses
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np

from overfold.cards.deck import opposing
from overfold.cards.ranges import as_range
from overfold.game.spot import setup_of
from overfold.game.tree import TreeNode, count_nodes
from overfold.kernels.arrays import Floats, divide
from overfold.solver import archive
from overfold.solver.engine.cfr import Engine
from overfold.solver.engine.traversal import EVALUATE, RESPOND
from overfold.solver.locks import Lock, earlier_decisions, held_in
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import Gap, first_bets
from overfold.strategy.node import Node
from overfold.strategy.reports import NodeReport, report_node
from overfold.strategy.scale import ROUGHEST
from overfold.text.display import percent, pot_share
from overfold.theory.bet import HIGHEST_USUAL_RAKE


@dataclass(frozen=True)
class Outcome:
    ev: tuple[float, float]
    exploitability: float
    iterations: int
    converged: bool
    solve_seconds: float
    memory_bytes: int


class _EnginePlay:
    """A finished engine that several threads may read, and that remembers the last boards it valued."""

    def __init__(self, engine: Engine, outcome: Outcome, *, locked: bool) -> None:
        self.engine, self.spot, self.start = engine, engine.layout.spot, engine.layout.tree[0][0]
        self.exploitability, self.converged, self.locked = outcome.exploitability, outcome.converged, locked
        turn = threading.Lock()

        @lru_cache(maxsize=16)
        def values(deal: int, player: int, mode: int) -> tuple[Floats, Floats]:
            with turn:
                return engine.node_values(deal, player, mode)

        self._values = values

    def strategy(self, cursor: Cursor) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        return self.engine.strategy(deal, cursor.node)[:, combos]

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        deal, combos = self.engine.layout.find(cursor.board)
        # The engine scales each range so that its largest weight is 1.
        against = opposing(cursor.reach[1 - player]) / setup_of(self.spot).weights[1 - player].max()
        baselines, values = self._values(deal, player, EVALUATE if as_solved else RESPOND)
        numbers = [node.number for node in nodes]
        pots = baselines[numbers, None] + divide(values[numbers][:, combos], against)
        return np.where(
            against > 0, pots * self.spot.pot + cursor.node.before + cursor.node.wagers[player], 0.0
        )


class Solution:
    """What ``solve`` returns, and ``Solution.load`` reads back."""

    def __init__(
        self,
        engine: Engine,
        outcome: Outcome,
        locks: Sequence[Lock],
        unlocked_ev: tuple[float, float] | None,
    ) -> None:
        self._outcome, self._root = (
            outcome,
            Cursor.root(_EnginePlay(engine, outcome, locked=bool(locks or engine.layout.held))),
        )
        self._engine, self.spot = engine, engine.layout.spot
        self.ev = outcome.ev
        """Each player's share of the starting pot, out of position first."""
        self.exploitability = outcome.exploitability
        """The mean of the players' gains from a best response, as a fraction of the starting pot."""
        self.iterations, self.converged = outcome.iterations, outcome.converged
        self.solve_seconds = outcome.solve_seconds
        self.locks = tuple(locks)
        self.unlocked_ev = unlocked_ev
        """The equilibrium's EVs, if this solution has locks."""

    def node(self, line: str = "") -> Node:
        """The node after a line such as ``check, bet 33%, call, 7h``."""
        return Node(self._root.follow(line))

    @cached_property
    def facing_bet(self) -> list[Gap]:
        """MDF beside equilibrium at each first bet of the starting street."""
        return first_bets(self._root)

    def save(self, path: str | Path) -> None:
        """Write a solution file. An old file at ``path`` stays whole until the new one is."""
        facts = {
            "outcome": dataclasses.asdict(self._outcome),
            "locks": [
                {**vars(lock), "hands": lock.hands and as_range("hands", lock.hands).text}
                for lock in self.locks
            ],
            "unlocked_ev": self.unlocked_ev,
        }
        archive.write(Path(path), self._engine, facts)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read the solution file at ``path``, of this release or an earlier one."""
        with archive.reading(Path(path)) as (engine, facts):
            kept = facts["outcome"]
            outcome = Outcome(
                _pair(kept["ev"]), float(kept["exploitability"]), int(kept["iterations"]), bool(kept["converged"]),
                float(kept["solve_seconds"]), int(kept["memory_bytes"]),
            )  # fmt: skip
            unlocked = facts["unlocked_ev"] and _pair(facts["unlocked_ev"])
            solution = cls(engine, outcome, [Lock(**lock) for lock in facts["locks"]], unlocked)
            engine.hold(held_in(solution._root, solution.locks))
            return solution

    def __repr__(self) -> str:
        return f"<Solution {self.spot.board}, exploitable for {percent(self.exploitability, 2)} of the pot>"


def root_of(solution: Solution) -> Cursor:
    """The start of a solution, with more than the library promises of a ``Node``."""
    return solution._root


@dataclass(frozen=True)
class SolveReport(Outcome):
    action_nodes: int
    terminal_nodes: int
    locks: list[str]
    gain: tuple[float, float] | None
    """What the locks change in each player's EV."""
    facing_bet: list[Gap]
    node: NodeReport | None
    notes: list[str]


def report_solution(solution: Solution, line: str | None = None) -> SolveReport:
    before, (decisions, terminals) = (
        solution.unlocked_ev,
        count_nodes(solution._engine.layout.tree),
    )
    notes = list(setup_of(solution.spot).notes)
    if any(
        lock.hands is None and earlier_decisions(solution._root.follow(lock.line)) for lock in solution.locks
    ):
        notes.append(
            "A lock on a whole range also holds that player's earlier decisions on its line as they were in "
            "equilibrium. There, a hand may not take its best action."
        )
    if solution._engine.compact and not solution.converged:
        notes.append(
            "It was solved with 16-bit tables, which halve the memory but cannot reach the finest targets."
        )
    if solution.spot.rake.rate > HIGHEST_USUAL_RAKE:
        notes.append(
            f"The rake is {pot_share(solution.spot.rake.rate)} of the pot. If less was meant, write it with a % sign."
        )
    if not solution.converged or solution.exploitability > ROUGHEST:
        state = "Rough: solved only to" if solution.converged else "Not converged: stopped at"
        notes.append(
            f"{state} {percent(solution.exploitability, 2)} of the pot. This is a sketch, not equilibrium."
        )
    return SolveReport(
        **vars(solution._outcome),
        action_nodes=decisions,
        terminal_nodes=terminals,
        locks=list(map(str, solution.locks)),
        gain=(solution.ev[0] - before[0], solution.ev[1] - before[1]) if before else None,
        facing_bet=solution.facing_bet,
        node=None if line is None else report_node(solution._root.follow(line)),
        notes=notes,
    )


def _pair(values: Sequence[float]) -> tuple[float, float]:
    first, second = values
    return float(first), float(second)
