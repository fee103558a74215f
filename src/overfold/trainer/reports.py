"""A training table and a finished run as plain figures, for the page and the terminal alike."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.errors import InputError
from overfold.solver.sampling import is_sampled
from overfold.store.attempts import load_attempts
from overfold.store.database import Database
from overfold.store.runs import load_answers
from overfold.strategy.gap import bet_faced, bets_on_offer
from overfold.strategy.grading import beside_equilibrium
from overfold.strategy.neighbour import neighbour_in_words
from overfold.strategy.opposition import opposition_in_words
from overfold.strategy.reports import offers_at
from overfold.strategy.scale import SELDOM
from overfold.trainer.drill import Answer
from overfold.trainer.hands.reports import PlayedHandRow, StreetLoss, records_of, row_of, totals_by_street
from overfold.trainer.progress import TrainingReport, progress_of
from overfold.trainer.resuming import PastRun
from overfold.trainer.runs import Run
from overfold.trainer.saving import ANSWER
from overfold.trainer.settings import PAINTED_DRILLS, DrillQuestion
from overfold.trainer.table import Table


@dataclass(frozen=True)
class PlayerReport:
    seat: str
    cards: str
    behind: float
    wager: float


class TableReport:
    """``players`` are out of position first, ``bet`` is the one that the hero faces, and ``basis`` is what the grades
    go by, where that is not the practice survey's equilibrium.
    """

    def __init__(self, table: Table) -> None:
        cursor = table.cursor
        assert table.hands is not None
        self.street, self.hero, self.story = table.street, table.hero, table.story
        self.board, self.pot = write_cards(table.board), cursor.pot
        self.players = [
            PlayerReport(table.seats[at], COMBO_NAMES[combo], table.behind(at), cursor.node.wagers[at])
            for at, combo in enumerate(table.hands)
        ]
        self.bet, self.offers = bet_faced(cursor), offers_at(cursor)
        self.basis = _basis(table)
        self.ending = None if table.hero_acts else table.ending


@dataclass(frozen=True)
class BluffsAllowed:
    bet: float
    formula: float
    solver: float
    seldom_made: bool


@dataclass(frozen=True)
class RangePlay:
    """What the hero's whole range does at the decision."""

    defends: float | None
    bluffs: list[BluffsAllowed]
    """For each size, where the hero may make the first bet."""


@dataclass(frozen=True)
class DrillReport(TrainingReport):
    """One run. Its ``leaks`` come from all the latest answers to this drill, and not from this run's alone."""

    answers: list[Answer]
    id: str
    finished: bool
    notes: list[str]
    streets: dict[str, StreetLoss]
    hands: list[PlayedHandRow]
    """These two are empty unless whole hands were played."""


def report_run(run: Run | PastRun) -> DrillReport:
    of_its_kind = [attempt for attempt in load_attempts(run.database) if attempt.drill == run.drill]
    own = [attempt for attempt in of_its_kind if attempt.run == run.id]
    records = records_of(run.database, run.id)
    return DrillReport(
        **vars(progress_of(own, leaks_from=of_its_kind)),
        answers=[ANSWER.validate_json(each) for each in load_answers(run.database, run.id)],
        id=run.id,
        finished=run.over and not run.problem,
        notes=[run.problem] if run.problem else [],
        streets=totals_by_street(records),
        hands=list(map(row_of, records)),
    )


def check_typed(drill: str) -> None:
    """Refuse a drill whose answers cannot be typed."""
    if drill.lower() in PAINTED_DRILLS:
        raise InputError(
            "drill", f"{drill.lower()} is painted on a grid, so it is on the app's Train page only"
        )


def play_through(database: Database, settings: DrillQuestion, answers: Sequence[str]) -> DrillReport:
    """A run whose answers are known beforehand, as they are when the command reads a pipe."""
    check_typed(settings.drill)
    return go_on_with(Run(database, settings), answers)


def go_on_with(run: Run | PastRun, answers: Sequence[str]) -> DrillReport:
    """If the answers run out before the questions do, the run can be resumed."""
    if isinstance(run, PastRun):
        return report_run(run)
    with closing(run):
        check_typed(run.drill)
        if answers and not run.waiting:
            _to_next_question(run)
        for text in answers:
            if run.over:
                break
            run.answer(text)
            _to_next_question(run)
    return report_run(run)


def _to_next_question(run: Run) -> None:
    if run.drill == "hand" and run.can_play_on:
        run.play_on()
    if not run.waiting:
        run.advance()


def report_range(table: Table) -> RangePlay:
    cursor = table.cursor
    if bet_faced(cursor):
        return RangePlay(1 - float(cursor.frequencies[0]), [])
    bluffs = [
        BluffsAllowed(gap.bet, gap.formula_bluff_share, gap.bluff_share, gap.reach <= SELDOM * cursor.chance)
        for gap in bets_on_offer(cursor)
    ]
    return RangePlay(None, bluffs)


def report_reasons(table: Table) -> list[str]:
    """What the hero's hand is up against, and where its line runs."""
    if len(table.cursor.actions) < 2:
        return []
    cursor, combo, reasons = table.cursor, table.combo, []
    if table.opinion:
        reasons.append(table.opinion)
    elif table.equilibrium:
        reasons.append(beside_equilibrium(table.equilibrium, cursor, combo, "the read", table.accuracy))
    if table.doubt:
        reasons.append(f"On what you really did: {table.doubt}")
    reasons += opposition_in_words(cursor, combo, table.equilibrium)
    # A neighbour would have only the figures of its stand-in, or those of another solve than the verdict's.
    if not is_sampled(cursor) and not table.verdicts:
        reasons += neighbour_in_words(cursor, combo, table.accuracy)
    return reasons


def _basis(table: Table) -> str | None:
    if (cursor := table.cursor).is_equilibrium or table.basis:
        return table.basis
    cause = "has locks" if cursor.source.locked else "was stopped before its target"
    return f"This solution {cause}, so it is not equilibrium. Grades go by the EVs against its strategy."
