"""A solved table."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from overfold.preflop import archive
from overfold.preflop.node import PreflopNode
from overfold.preflop.plays import Plays, PreflopPlay, TableOutcome
from overfold.preflop.rare_lines import GetPlays, RareLine, solve_line
from overfold.preflop.table import PreflopTable
from overfold.text.display import counted


@dataclass(frozen=True, repr=False, eq=False)
class PreflopSolution:
    """EVs are in big blinds, or in the prizes' money, and a fold's is 0."""

    table: PreflopTable
    plays: Plays
    outcome: TableOutcome
    """With locks, of the part that was solved again, and for a deal that comes there."""
    locks: tuple[str, ...] = ()
    beside: "PreflopSolution | None" = None
    """To compare with: the equilibrium if there are locks, or else the same table in chips if there are prizes."""
    left_out: frozenset[str] = frozenset()
    """Rare decisions that the file does not hold. Each is solved, with all that follows it, when it is asked for."""
    get_rare: GetPlays = solve_line
    added: Plays = field(default_factory=dict, init=False)
    """The plays of the rare lines that have been asked for."""

    @classmethod
    def load(cls, path: str | Path) -> "PreflopSolution":
        solution = None
        for part in reversed(archive.read(Path(path))):
            solution = cls(part.table, part.plays, part.outcome, part.locks, solution, part.left_out)
        assert solution is not None
        return solution

    def save(self, path: str | Path) -> None:
        parts, each = [], self
        while True:
            parts.append(archive.SavedPart(each.table, each.plays, each.outcome, each.locks, each.left_out))
            if not each.beside:
                return archive.write(Path(path), parts)
            each = each.beside

    @property
    def gains(self) -> tuple[float, ...]:
        """By seat: what a best response would add to its result, in one deal."""
        return self.outcome.gains

    @property
    def results(self) -> tuple[float, ...]:
        """By seat: what it wins or loses in one deal."""
        return self.outcome.results

    @cached_property
    def root(self) -> PreflopNode:
        return PreflopNode.first(self.table, self._play_at)

    def node(self, line: str = "") -> PreflopNode:
        """After these actions, such as ``fold, fold, raise 2.5``."""
        return self.root.after(line)

    def with_rare_lines(self, get: GetPlays) -> "PreflopSolution":
        """The same solution, which asks ``get`` for what it leaves out."""
        return replace(self, beside=self.beside and self.beside.with_rare_lines(get), get_rare=get)

    def _play_at(self, node: PreflopNode) -> PreflopPlay | None:
        if (line := node.line) in self.left_out and line not in self.added:
            self.added.update(within(node, self.get_rare(RareLine(self.table, node.moment, node.ranges))))
        return self.plays.get(line) or self.added.get(line)

    def __repr__(self) -> str:
        return f"<PreflopSolution of {counted(len(self.table.stacks), 'seat')}>"


def within(node: PreflopNode, plays: Plays) -> Plays:
    """Plays that were solved from this node on, with their chances counted from the deal."""
    chance = 1.0
    if (parent := node.parent) and parent.play:
        chance = parent.play.chance * parent.frequencies[parent.actions[node.chosen]]
    return {line: play._replace(chance=chance * play.chance) for line, play in plays.items()}
