"""One hand of hold'em as a site printed it. A reader fills this in and does no arithmetic; the replay does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from overfold.game.terms import Street
from overfold.theory.bet import Rake

UNIT = 10_000
"""Amounts are whole ten-thousandths of a dollar, euro or chip, so that sums are exact."""

Limit = Literal["no-limit", "pot-limit", "limit"]
Verb = Literal[
    "ante",  # Dead money: an ante, a dead blind, a bomb pot's stake.
    "blind",  # A live post: a blind or a straddle. The amount is what is added.
    "fold",
    "check",
    "call",  # The chips added, or None where the site prints no amount: then a check will do too.
    "call to",  # The player's total for the street.
    "raise",  # A bet or raise, by the chips added.
    "raise to",  # A bet or raise, by the player's total for the street.
    "raise by",  # A raise, by the increase over the current bet.
    "put",  # Chips added, where the site does not say whether that is a call, a bet or a raise.
    "put to",  # The same, by the player's total for the street.
    "return",  # An uncalled bet that the site printed. The replay returns them anyway, and checks this.
]
RAISING: frozenset[Verb] = frozenset(("raise", "raise to", "raise by"))
BY_TOTAL: frozenset[Verb] = frozenset(("call to", "raise to", "put to"))
PASSIVE: frozenset[Verb] = frozenset(("check", "call", "call to"))


class PrintedAction(NamedTuple):
    """One line of a hand. The verb says what the amount means."""

    street: Street
    player: str
    verb: Verb
    amount: int | None = None


class HandError(Exception):
    """Why a hand is skipped, in words for the player: 'is Omaha, not hold'em', 'is cut short'."""


def street_numbered(number: int) -> Street:
    if number > Street.RIVER:
        raise HandError("has more rounds of betting than streets")
    return Street(number)


class Event(NamedTuple):
    """The tournament that a hand is of, as far as it is printed."""

    id: str = ""
    table: int | None = None
    """Its number among the tournament's tables, from 1."""
    level: int | None = None
    one_table: bool = False
    """Whether the format never has another, as a Spin & Go."""
    knockout: bool = False
    """Whether there is any sign of bounties."""
    bounties: Mapping[str, int] = {}
    """By player."""


NO_EVENT = Event()


@dataclass(slots=True)
class Hand:
    site: str
    """The room's name in lower case, such as ``pokerstars``."""
    id: str
    """Unique on its site, and the same in every file that holds this hand."""
    played_at: str | None
    """``YYYY-MM-DD HH:MM:SS``, in the time zone printed."""
    limit: Limit
    tournament: bool
    currency: str
    """A code such as ``USD``, or empty for chips and play money."""
    big_blind: int
    stacks: dict[str, int | None]
    """Starting stacks, None where unknown. Players who never post or act are taken as not dealt in."""
    actions: list[PrintedAction] = field(default_factory=list)
    board: str = ""
    """As ``QsQh3d``. If the hand was run more than once, the first board."""
    cards: dict[str, str] = field(default_factory=dict)
    """The hole cards that are known, as ``AhKd``."""
    hero: str | None = None
    anonymous: bool = False
    """Whether the other players' names mean nothing from one hand or table to the next."""
    dropped: int = 0
    """Promotional money that the site put in the pot."""
    pot: int | None = None
    """The total pot as printed, rake included."""
    rake: int | None = None
    """All that was taken from the pot, jackpot fees and taxes included, where it is printed."""
    won: dict[str, int] = field(default_factory=dict)
    """What each player collected from the pot."""
    totals_hold_uncalled: bool | None = False
    """Whether ``pot`` and ``won`` count a bet that was not called. None where the site does it either way."""
    cashed_out: bool = False
    """Whether someone sold their share, so that the winnings need not add up to the pot."""
    cash_outs: dict[str, int] = field(default_factory=dict)
    """What a player was paid apart from the pot to settle an all-in, or below 0, what that cost them."""
    bonuses: dict[str, int] = field(default_factory=dict)
    """Other money apart from the pot, such as a bounty for winning with 7-2. It is below 0 for those who pay it."""
    rake_rule: Rake | None = None
    """In the hand's own money, where the hand states how it is raked, as the trainer's do."""
    rounding: int = 0
    """How far a printed amount or total may be off, where the site prints large ones to a few digits."""
    seat_numbers: dict[str, int] = field(default_factory=dict)
    """They rise clockwise. A player without one is placed by the order of action."""
    button: int | None = None
    """The number of its seat, which may be empty. Without it, it is worked out from the blinds."""
    event: Event = NO_EVENT

    def seat(self, number: int | str, player: str, stack: int | None) -> None:
        self.seat_numbers[player], self.stacks[player] = int(number), stack

    def add(self, street: Street, player: str, verb: Verb, amount: int | None = None) -> None:
        self.actions.append(PrintedAction(street, player, verb, amount))

    def with_verb(self, verb: Verb) -> list[PrintedAction]:
        return [action for action in self.actions if action.verb == verb]

    def pay(self, player: str, chips: int) -> None:
        self.won[player] = self.won.get(player, 0) + chips

    def pay_apart(self, player: str, chips: int) -> None:
        self.cash_outs[player] = self.cash_outs.get(player, 0) + chips

    def pay_bonus(self, player: str, chips: int) -> None:
        self.bonuses[player] = self.bonuses.get(player, 0) + chips

    def show(self, player: str, held: str) -> None:
        if len(held) > 2:  # One card shown alone is not a known hand.
            self.cards[player] = held
