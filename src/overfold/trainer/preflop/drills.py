"""The preflop drill, which asks about one hand, and the range drill, which asks for all of them."""

from collections import Counter
from collections.abc import Sequence

from overfold.errors import InputError
from overfold.preflop.solution import PreflopSolution
from overfold.text.display import percent
from overfold.trainer.drill import Drill, Graded, Slot, needs
from overfold.trainer.line import read_cells
from overfold.trainer.picking import SIDES, Side, even_side
from overfold.trainer.preflop.hands import cards_of, hands_on
from overfold.trainer.preflop.lines import PlayedLine
from overfold.trainer.preflop.painting import judge_range
from overfold.trainer.preflop.question import PreflopQuestion, grade_preflop
from overfold.trainer.preflop.tables import basis_of, is_equilibrium
from overfold.trainer.table import draw

_AGAIN = 0.05  # How much less often a range comes, for each time that the run has had it.


class PreflopDrill(Drill[PreflopQuestion]):
    name = "preflop"

    def __init__(
        self, count: int, table: str, solution: PreflopSolution, lines: Sequence[PlayedLine], *, close: bool
    ) -> None:
        self.count, self._table, self._solution, self._close = count, table, solution, close
        self._lines = {side: _having(side, lines) for side in SIDES}
        for side in SIDES:
            if not self._lines[side] and close:
                reason = f"with these choices no hand clearly {side}, so one answer would always be right"
                raise InputError("close", reason)
        self._lines["mixes"] = [] if all(self._lines.values()) else _having("mixes", lines)
        if not any(self._lines.values()):
            raise InputError("facing", "and the other choices leave no hand with which an answer is wrong")

    def deal(self, slot: Slot) -> PreflopQuestion:
        side = next(
            each for each in (even_side(slot.seed, slot.number), "mixes", *SIDES) if self._lines[each]
        )
        line = _draw_line(self._lines[side], slot, self.name, Counter())
        cards = cards_of(draw(slot.dealer, hands_on(line.decision, side, close=self._close)), slot.dealer)
        shows_leaks = is_equilibrium(self._solution)
        return PreflopQuestion(line.decision, cards, basis_of(self._solution), self._table, shows_leaks)

    def grade(self, question: PreflopQuestion, text: str) -> Graded:
        return grade_preflop(question, text)


class RangeDrill(Drill[PreflopQuestion]):
    name = "range"

    def __init__(
        self, count: int, table: str, solution: PreflopSolution, lines: Sequence[PlayedLine]
    ) -> None:
        self.count, self._table, self._solution = count, table, solution
        self._lines = _having("goes on", _having("gives up", lines)) or lines
        self._had = Counter[str]()

    def memory(self) -> dict[str, int]:
        return dict(self._had)

    def recall(self, memory: dict[str, int], /) -> None:
        self._had.update(memory)

    def deal(self, slot: Slot) -> PreflopQuestion:
        decision = _draw_line(self._lines, slot, self.name, self._had).decision
        self._had[decision.moment.line] += 1
        return PreflopQuestion(decision, "", basis_of(self._solution), self._table)

    def grade(self, question: PreflopQuestion, text: str) -> Graded:
        """``text`` names the painted cells."""
        verdict = judge_range(question, read_cells(text))
        answer = f"play {percent(verdict.played, 0)}"
        return Graded(verdict, question.attempt(answer, verdict.grade, verdict.ev_loss))


def _having(side: Side, lines: Sequence[PlayedLine]) -> list[PlayedLine]:
    return [each for each in lines if hands_on(each.decision, side).any()]


def _draw_line(lines: Sequence[PlayedLine], slot: Slot, drill: str, had: Counter[str]) -> PlayedLine:
    """As often as it comes up, and more often if that seat and action were lately missed."""
    need = needs([((each.position, each.topic), each.grade) for each in slot.history if each.drill == drill])
    fewest = min(had[each.decision.moment.line] for each in lines)
    weights = [
        each.chance * need((each.seat, each.facing)) * _AGAIN ** (had[each.decision.moment.line] - fewest)
        for each in lines
    ]
    return lines[draw(slot.dealer, weights)]
