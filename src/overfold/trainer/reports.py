"""A training table as plain figures, for the page and the terminal alike."""

from dataclasses import dataclass

from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.strategy.gap import bet_faced, bets_on_offer
from overfold.strategy.reports import Offer, offers_at
from overfold.theory.bet import Bet
from overfold.trainer.table import Table

_SELDOM = 0.02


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
        offers_at(cursor), None if table.hero_acts else table.ending,
    )  # fmt: skip


def report_range(table: Table) -> RangePlay:
    cursor = table.cursor
    if bet_faced(cursor):
        return RangePlay(1 - float(cursor.frequencies[0]), [])
    bluffs = [
        BluffsAllowed(gap.bet, gap.formula_bluff_share, gap.bluff_share, gap.reach <= _SELDOM * cursor.chance)
        for gap in bets_on_offer(cursor)
    ]
    return RangePlay(None, bluffs)
