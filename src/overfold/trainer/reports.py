"""A training table and a finished run as plain figures, for the page and the terminal alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.errors import InputError
from overfold.exploit.opinions import beside_equilibrium
from overfold.solver.sampling import is_sampled
from overfold.store.attempts import load_attempts
from overfold.strategy.gap import bet_faced, bets_on_offer
from overfold.strategy.neighbour import neighbour_in_words
from overfold.strategy.opposition import opposition_in_words
from overfold.strategy.reports import Offer, offers_at
from overfold.survey.summary import SELDOM
from overfold.text.display import in_hundredths
from overfold.theory.bet import Bet
from overfold.trainer.progress import TrainingReport, progress_of
from overfold.trainer.runs import Answer, Run
from overfold.trainer.settings import DrillQuestion
from overfold.trainer.table import Table

LINE_NEEDS_THE_PAGE = "line is painted on a grid, so it is on the app's Train page only"


@dataclass(frozen=True)
class PlayerReport:
    seat: str
    cards: str
    behind: float
    wager: float


@dataclass(frozen=True)
class TableReport:
    street: str
    board: str
    pot: float
    players: list[PlayerReport]
    """Out of position first."""
    hero: int
    story: dict[str, list[str]]
    bet: Bet | None
    """The one that the hero faces."""
    offers: list[Offer]
    basis: str | None
    """What the grades go by, where that is not the practice survey's equilibrium."""
    ending: str | None
    """How the hand ended, once it has."""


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


def report_run(run: Run) -> DrillReport:
    of_its_kind = [attempt for attempt in load_attempts() if attempt.drill == run.drill]
    return DrillReport(**vars(progress_of(run.attempts, leaks_from=of_its_kind)), answers=run.answers)


def play_through(settings: DrillQuestion, answers: Sequence[str]) -> DrillReport:
    """A run whose answers are known beforehand, as they are when the command reads a pipe."""
    if settings.drill.lower() == "line":
        raise InputError("drill", LINE_NEEDS_THE_PAGE)
    run = Run(settings)
    try:
        for text in answers[: run.count]:
            run.answer(text)
            run.advance()
    finally:
        run.finish()
    return report_run(run)


def report_table(table: Table) -> TableReport:
    cursor = table.cursor
    assert table.hands is not None
    players = [
        PlayerReport(
            table.seats[player], COMBO_NAMES[combo], table.behind(player), cursor.node.wagers[player]
        )
        for player, combo in enumerate(table.hands)
    ]
    return TableReport(
        table.street, write_cards(table.board), cursor.pot, players, table.hero, table.story, bet_faced(cursor),
        offers_at(cursor), _basis(table), None if table.hero_acts else table.ending,
    )  # fmt: skip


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
    usual = table.equilibrium
    beside = (
        [beside_equilibrium(usual, table.cursor, table.combo, "the read", in_hundredths)] if usual else []
    )
    # In a sample, a neighbour would have only the figures of its stand-in.
    neighbour = (
        [] if is_sampled(table.cursor) else neighbour_in_words(table.cursor, table.combo, table.accuracy)
    )
    return beside + opposition_in_words(table.cursor, table.combo) + neighbour


def _basis(table: Table) -> str | None:
    if (cursor := table.cursor).is_equilibrium or table.basis:
        return table.basis
    cause = "has locks" if cursor.source.locked else "was stopped before its target"
    return f"This solution {cause}, so it is not equilibrium. Grades go by the EVs against its strategy."
