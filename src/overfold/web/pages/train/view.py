"""What the templates in train/ are given."""

from dataclasses import dataclass, replace

import numpy as np

from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.cards.grid import CELL_OF, cells
from overfold.charts.style import Figure
from overfold.equity.lineup import best_first
from overfold.kernels.arrays import divide
from overfold.preflop.grading import PreflopVerdict
from overfold.strategy.grading import NoGrade, Verdict, noise_floor
from overfold.strategy.scale import as_known
from overfold.text.display import action_colours, frequency, signed
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.line import PaintedVerdict
from overfold.trainer.numbers import NumberQuestion, NumberVerdict
from overfold.trainer.preflop.painting import RangeVerdict
from overfold.trainer.preflop.question import PreflopQuestion
from overfold.trainer.progress import ProgressReport, TrainingReport
from overfold.trainer.reports import RangePlay, TableReport, report_range, report_reasons, report_run
from overfold.trainer.resuming import PastRun, RunRow, drill_in_words, run_under_way, title_of
from overfold.trainer.runs import Run
from overfold.trainer.table import Table
from overfold.web.grids import Grid, make_grid
from overfold.web.links import from_cursor, to_solver
from overfold.web.pages.train.canvas import Canvas, painted_grid
from overfold.web.pages.train.hand_view import PlayedHandView, hand_view
from overfold.web.pages.train.preflop_view import PreflopView, preflop_seating, preflop_view
from overfold.web.seating import Seating, seating_of


@dataclass(frozen=True)
class Lesson:
    """What is shown of the whole range after an answer."""

    play: RangePlay
    reasons: list[str]
    grid: Grid
    painted: Grid | None
    elsewhere: dict[str, str]
    against_read: bool
    """Whether the strategy shown is an exploit, and not equilibrium."""


@dataclass(frozen=True)
class RunView:
    """For train/page.html. A run that is over has a ``report``; any other, the template of its ``kind``."""

    run: Run | PastRun
    verdict: Verdict | PaintedVerdict | NumberVerdict | PreflopVerdict | RangeVerdict | NoGrade | None
    report: TrainingReport | None = None
    number: NumberQuestion | None = None
    table: TableReport | None = None
    palette: dict[str, str] | None = None
    canvas: Canvas | None = None
    lesson: Lesson | None = None
    run_title: str = ""
    kind: str = "decision"
    seating: Seating | None = None
    preflop: PreflopView | None = None
    hand: PlayedHandView | None = None
    left: RunRow | None = None
    """Another run, which is under way. It is offered until this one has an answer."""


@dataclass(frozen=True)
class ProgressView:
    """For train/progress.html."""

    report: ProgressReport
    chart: Figure
    runs: list[RunRow]
    """Those that are listed."""


def run_view(run: Run | PastRun) -> RunView:
    if isinstance(run, PastRun) or run.over:
        return RunView(run, None, report_run(run), run_title=title_of(run.drill, run.setup))
    left, question = None if run.is_stored else run_under_way(run.database), run.question
    view = RunView(run, run.verdict, run_title=drill_in_words(run.drill, run.setup), left=left)
    if isinstance(question, HandInPlay):
        hand = run.verdict.hand if run.verdict else question
        shown = hand_view(hand, run.setup.settings, is_asked=run.waiting)
        return replace(view, verdict=None, kind="hand", hand=shown)
    if isinstance(question, NumberQuestion):
        return replace(view, kind="number", number=question)
    if isinstance(question, PreflopQuestion):
        return replace(
            view,
            kind="preflop" if question.cards else "range",
            seating=preflop_seating(question),
            preflop=preflop_view(question, run.verdict),
        )
    return replace(
        view,
        kind="line" if run.drill == "line" else "decision",
        seating=_seating(question, shows_hand=run.drill != "line"),
        table=TableReport(question),
        palette=action_colours(question.cursor.actions),
        canvas=_canvas(question) if run.drill == "line" else None,
        lesson=_lesson(run, question) if isinstance(run.verdict, Verdict | PaintedVerdict) else None,
    )


def _seating(table: Table, *, shows_hand: bool) -> Seating:
    assert table.hands is not None
    shown = (table.hero,) if table.hero_acts else (0, 1)
    cards = {player: COMBO_NAMES[table.hands[player]] for player in shown if shows_hand}
    notes = ("out of position", "in position")
    return seating_of(
        table.cursor.node.table, table.seats, table.hero, cards, write_cards(table.board), notes
    )


def _canvas(table: Table) -> Canvas:
    weights, dealt = table.cursor.weights(table.hero), table.cursor.dealt[table.hero]
    return Canvas(
        [cell.fill for cell in cells(np.array([weights / max(weights.max(), 1e-30)]), table.board)],
        divide(np.bincount(CELL_OF, dealt), dealt.sum()).tolist(),
    )


def _lesson(run: Run, table: Table) -> Lesson:
    cursor = table.cursor
    return Lesson(
        report_range(table),
        report_reasons(table) if isinstance(run.verdict, Verdict) else [],
        _grid(table, opening=isinstance(run.verdict, Verdict)),
        _painted(table, run.verdict) if isinstance(run.verdict, PaintedVerdict) else None,
        from_cursor(cursor)
        | {"Solver": to_solver(cursor.spot, run.solution.locks if run.solution else (), line=cursor.line)},
        table.equilibrium is not None,
    )


def _grid(table: Table, *, opening: bool) -> Grid:
    cursor, classes = table.cursor, classify(table.board)
    weights, floor = cursor.weights(table.hero), noise_floor(cursor, table.accuracy)
    rows = [
        (
            COMBO_NAMES[combo],
            str(classes[combo]),
            *(
                f"{frequency(chance)}\n{signed(as_known(ev, floor))}"
                for chance, ev in zip(cursor.strategy[:, combo], cursor.action_evs[:, combo], strict=True)
            ),
        )
        for combo in sorted(best_first(cursor.equity[table.hero], weights).tolist(), key=table.combo.__ne__)
    ]
    parts = dict(zip(cursor.actions, weights / weights.max() * cursor.strategy, strict=True))
    own = COMBO_NAMES[table.combo] if opening else None
    return make_grid(parts, table.board, cursor.actions, rows, action_colours(cursor.actions), own)


def _painted(table: Table, verdict: PaintedVerdict) -> Grid:
    return painted_grid(table.cursor.weights(table.hero), verdict.painted, verdict.missed, table.board)
