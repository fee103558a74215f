"""A solved spot."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from overfold.cards.ranges import as_range
from overfold.game.tree import count_nodes
from overfold.solver import archive
from overfold.solver.engines import EnginePlay
from overfold.solver.locks import Lock, earlier_decisions, held_in
from overfold.solver.protocol import Engine
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import Gap, first_bets
from overfold.strategy.node import Node
from overfold.strategy.prize_money import BesideChips, ChipDefence, beside_chips
from overfold.strategy.reports import NodeReport, report_node
from overfold.strategy.scale import ROUGHEST
from overfold.strategy.sharing import Reply, SharedDefence, shared_defences
from overfold.text.display import percent, pot_share
from overfold.theory.bet import HIGHEST_USUAL_RAKE


@dataclass(frozen=True)
class Outcome:
    ev: tuple[float, ...]
    exploitability: float
    iterations: int
    converged: bool
    solve_seconds: float
    memory_bytes: int
    """Of the engine's tables alone."""
    gains: tuple[float, ...] | None = dataclasses.field(default=None, kw_only=True)
    """Of each of three players, from a best response, as fractions of the starting pot."""


class Solution:
    """What ``solve`` returns, and ``Solution.load`` reads back."""

    def __init__(
        self,
        engine: Engine,
        outcome: Outcome,
        locks: Sequence[Lock],
        unlocked_ev: tuple[float, ...] | None,
        in_chips: Sequence[ChipDefence] = (),
    ) -> None:
        locked = bool(locks or engine.layout.held)
        play = EnginePlay(engine, outcome.exploitability, converged=outcome.converged, locked=locked)
        self.root, self._outcome, self._in_chips = Cursor.root(play), outcome, in_chips
        self._engine, self.spot = engine, engine.layout.spot
        self.players = engine.layout.players
        """How many there are: 2 or 3."""
        self.ev = outcome.ev
        """Each player's share of the starting pot, out of position first. With prizes, it is in prize money."""
        self.exploitability = outcome.exploitability
        """The mean of two players' gains from a best response, or the largest of three, over the starting pot."""
        self.gains = outcome.gains
        """With three players, each one's gain on that scale."""
        self.iterations, self.converged = outcome.iterations, outcome.converged
        self.solve_seconds = outcome.solve_seconds
        self.locks = tuple(locks)
        self.unlocked_ev = unlocked_ev
        """The equilibrium's EVs, if this solution has locks."""

    def node(self, line: str = "") -> Node:
        """The node after a line such as ``check, bet 33%, call, 7h``."""
        return Node(self.root.follow(line))

    @cached_property
    def facing_bet(self) -> list[Gap] | list[Reply]:
        """MDF beside equilibrium at each first bet of the starting street."""
        if self.players > 2:
            return [reply for shared in shared_defences(self.root) for reply in shared.replies]
        return first_bets(self.root)

    def save(self, path: str | Path) -> None:
        """Write a solution file. An old file at ``path`` stays whole until the new one is."""
        facts = {
            "outcome": dataclasses.asdict(self._outcome),
            "locks": [
                {**vars(lock), "hands": lock.hands and as_range("hands", lock.hands).text}
                for lock in self.locks
            ],
            "unlocked_ev": self.unlocked_ev,
            "in_chips": self._in_chips,
        }
        archive.write(Path(path), self._engine, facts)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read the solution file at ``path``, of this release or an earlier one."""
        with archive.reading(Path(path)) as (engine, facts):
            kept = facts["outcome"]
            outcome = Outcome(
                ev=_each(kept["ev"], engine),
                exploitability=float(kept["exploitability"]),
                iterations=int(kept["iterations"]),
                converged=bool(kept["converged"]),
                solve_seconds=float(kept["solve_seconds"]),
                memory_bytes=int(kept["memory_bytes"]),
                gains=_each(kept["gains"], engine) if kept.get("gains") else None,
            )
            unlocked = _each(facts["unlocked_ev"], engine) if facts["unlocked_ev"] else None
            in_chips = [ChipDefence(*each) for each in facts.get("in_chips", ())]
            solution = cls(engine, outcome, [Lock(**lock) for lock in facts["locks"]], unlocked, in_chips)
            engine.hold(held_in(solution.root, solution.locks))
            return solution

    def __repr__(self) -> str:
        return f"<Solution {self.spot.board}, exploitable for {percent(self.exploitability, 2)} of the pot>"


@dataclass(frozen=True)
class SolveReport(Outcome):
    action_nodes: int
    terminal_nodes: int
    locks: list[str]
    gain: tuple[float, ...] | None
    """What the locks change in each player's EV."""
    facing_bet: list[Gap] | list[Reply]
    node: NodeReport | None
    notes: list[str]
    shared_defence: list[SharedDefence]
    """With three players, at each first bet."""
    beside_chips: list[BesideChips]
    """With prizes and without locks, at each first bet."""


def report_solution(solution: Solution, line: str | None = None) -> SolveReport:
    before = solution.unlocked_ev
    decisions, terminals = count_nodes(solution._engine.layout.tree)
    notes = list(solution.spot.setup.notes)
    whole_range_locks = (lock for lock in solution.locks if lock.hands is None)
    if any(earlier_decisions(solution.root.follow(lock.line)) for lock in whole_range_locks):
        notes.append(
            "A lock on a whole range also holds that player's earlier decisions on its line as they were in "
            "equilibrium. There, a hand may not take its best action."
        )
    if solution._engine.compact and not solution.converged:
        notes.append("It was solved in half the memory, which cannot reach the finest accuracy.")
    if solution.players > 2:
        notes.append(
            "Three players may have more than one equilibrium, and another could split the defence otherwise."
        )
    if solution.spot.setup.tournament:
        notes.append("An EV is the prize money (ICM) that a player has beyond giving up this pot.")
    if solution.spot.rake.rate > HIGHEST_USUAL_RAKE:
        rake = pot_share(solution.spot.rake.rate)
        notes.append(f"The rake is {rake} of the pot. If less was meant, write it with a % sign.")
    if not solution.converged or solution.exploitability > ROUGHEST:
        state = "Rough: solved only to within" if solution.converged else "Unfinished: stopped within"
        reached = percent(solution.exploitability, 2)
        notes.append(f"{state} {reached} of the pot. This is a sketch, not equilibrium.")
    return SolveReport(
        **vars(solution._outcome),
        action_nodes=decisions,
        terminal_nodes=terminals,
        locks=list(map(str, solution.locks)),
        gain=tuple(now - was for now, was in zip(solution.ev, before, strict=True)) if before else None,
        facing_bet=solution.facing_bet,
        node=None if line is None else report_node(solution.root.follow(line)),
        notes=notes,
        shared_defence=shared_defences(solution.root) if solution.players > 2 else [],
        beside_chips=[beside_chips(solution.root, each) for each in solution._in_chips],
    )


def _each(values: Sequence[float], engine: Engine) -> tuple[float, ...]:
    """A stored figure for each player."""
    return tuple(float(value) for value, _ in zip(values, range(engine.layout.players), strict=True))
