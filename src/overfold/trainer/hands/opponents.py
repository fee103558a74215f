"""Who sits at the table. These play equilibrium; ``pool.py`` has those who play as the imported hands do."""

from collections.abc import Callable

from overfold.kernels.arrays import Floats
from overfold.players.measured.models import pluribus
from overfold.preflop import cache
from overfold.preflop.node import PreflopNode
from overfold.preflop.plays import Plays
from overfold.preflop.rare_lines import RareLine
from overfold.preflop.solution import PreflopSolution
from overfold.review.preflop.measured_play import choices_of
from overfold.review.reads import AppliedRead
from overfold.system.progress import ShowProgress
from overfold.trainer.hands.reads import ReadsInForce
from overfold.trainer.hands.record import HandRecord
from overfold.trainer.preflop.lines import pass_over
from overfold.trainer.preflop.tables import basis_of, is_equilibrium


class SolvedOpponents:
    whom = ""
    """Whom the grades are against, unless that is the table's own solution."""
    reads: ReadsInForce | None = None

    def __init__(self, solution: PreflopSolution, progress: ShowProgress, stop: Callable[[], bool]) -> None:
        """``progress`` and ``stop`` are for any solve that a line needs."""
        self.table, self.basis, self.shows_leaks = (
            solution.table,
            basis_of(solution),
            is_equilibrium(solution),
        )
        self._progress, self._stop = progress, stop
        self._shipped, self._whole = (
            solution.with_rare_lines(pass_over),
            solution.with_rare_lines(self._solve),
        )

    def first_node(self, _hero: int, /) -> PreflopNode:
        """For dealing. A line that the solution leaves out raises ``UnsolvedLineError``."""
        return self._shipped.root

    def to_play(self, node: PreflopNode) -> PreflopNode:
        """The same node, from which any line can be played."""
        return self._whole.node(node.line)

    def equilibrium_at(self, _node: PreflopNode, /) -> PreflopNode | None:
        """To show beside a grade that is against others."""
        return None

    def after(self, node: PreflopNode, action: int, _hero: int, /) -> PreflopNode:
        return node.child(action)

    def is_guessed(self, node: PreflopNode, action: int, _hero: int, /) -> bool:
        """Whether the range behind an action is."""
        return node.is_hardly_made(action)

    def reads_on(self, _record: HandRecord, /) -> tuple[AppliedRead, ...]:
        """Those about the player's decision, where the record stops at one after the flop."""
        return ()

    def _solve(self, line: RareLine) -> Plays:
        def progress(share: float, _: str) -> None:
            self._progress(share, "Solving a line that is seldom played")

        return cache.solved_line(line, progress=progress, stop=self._stop)


def guessed_range(node: PreflopNode, player: int) -> Floats:
    """By class, after a move that the solver does not make: as a review does, the hands that real players have."""
    return pluribus().chances(choices_of(node.table, node.moment, player))
