"""The game's words, each defined once and on the standard library alone.

*Street*: a round of betting. *Seat*: a place at the table, such as the button. *Position*: whether a player acts first
after the flop (``oop``) or last (``ip``). Where two players are numbered, *player* 0 is the one out of position.
*Size*: a bet as a share of the pot. *Matchup*: who raised before the flop, and who called.
"""

import bisect
import functools
import math
from collections.abc import Iterable, Sized
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from itertools import product, starmap
from typing import Literal, NamedTuple, Self

Habit = Literal["folds", "bluffs", "weak", "unpaired"]
"""Of the bets faced, the folds. Of the river bets made: the bluffs, those below top pair, or those with no pair."""


class Street(IntEnum):
    """In order. As text, which is how files, reports and the library hold one, it is its name in lower case."""

    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    def __str__(self) -> str:
        return _STREET_NAMES[self]

    @classmethod
    def named(cls, name: str) -> Self:
        return cls[name.upper()]

    @property
    def cards(self) -> int:
        """On the board."""
        return _BOARD_CARDS[self]


PREFLOP, FLOP, TURN, RIVER = Street
_STREET_NAMES = tuple(street.name.lower() for street in Street)
_BOARD_CARDS = (0, 3, 4, 5)
POSTFLOP = _STREET_NAMES[FLOP:]
"""The names of the streets that have a board."""


def street_of(board: Sized) -> str:
    """The name of the street with this many cards.

    >>> street_of(["Ks", "9h", "5d", "2c"])
    'turn'
    """
    return _STREET_NAMES[_BOARD_CARDS.index(len(board))]


POSITION_NAMES = {"oop": "Out of position", "ip": "In position"}
POSITIONS = tuple(POSITION_NAMES)
"""By player."""
THREE_WAY_NAMES = {"oop": POSITION_NAMES["oop"], "middle": "In the middle", "ip": POSITION_NAMES["ip"]}
THREE_WAY = tuple(THREE_WAY_NAMES)
"""By player, where the solver has three."""


def by_position(figures: Iterable[str]) -> str:
    """A figure for each of two or three players.

    >>> by_position(["3", "2.5"])
    '3 out of position, 2.5 in position'
    """
    given = list(figures)
    names = POSITION_NAMES if len(given) == 2 else THREE_WAY_NAMES
    return ", ".join(f"{figure} {name.lower()}" for figure, name in zip(given, names.values(), strict=True))


Word = Literal["fold", "check", "call", "bet", "raise"]
"""What a player can do."""


class Seat(StrEnum):
    """In the order of action before the flop. ``seats_for`` says which of them a table has."""

    UTG = "UTG"
    UTG1 = "UTG+1"
    UTG2 = "UTG+2"
    UTG3 = "UTG+3"
    LJ = "LJ"
    HJ = "HJ"
    CO = "CO"
    BTN = "BTN"
    SB = "SB"
    BB = "BB"

    @property
    def six_max(self) -> "Seat":
        """Presets, surveys and measured ranges know six seats, so all before the hijack count as under the gun."""
        return self if self in SIX_MAX else Seat.UTG


SIX_MAX = (Seat.UTG, Seat.HJ, Seat.CO, Seat.BTN, Seat.SB, Seat.BB)


@functools.cache
def seats_for(players: int, *, small_blind: bool = True) -> tuple[Seat, ...]:
    """Clockwise from the button's left. At a table of more than ten, several share the name UTG+3.

    >>> " ".join(seats_for(5)), " ".join(seats_for(2, small_blind=False))
    ('SB BB HJ CO BTN', 'BB BTN')
    >>> " ".join(seats_for(9))
    'SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN'
    """
    blinds = (Seat.SB, Seat.BB) if small_blind else (Seat.BB,)
    others = players - len(blinds)
    if others <= 4:
        return blinds + SIX_MAX[4 - others : 4]
    early = (Seat.UTG, Seat.UTG1, Seat.UTG2, *[Seat.UTG3] * others)[: others - 4]
    return (*blinds, *early, Seat.LJ, Seat.HJ, Seat.CO, Seat.BTN)


class SizeBand(NamedTuple):
    """Sizes that players treat alike."""

    name: str
    usual: float
    """The size that stands for them."""
    top: float
    """Just above a round size, because sites round bets to the cent."""


BANDS = (
    SizeBand("third-pot", 0.33, 0.41),
    SizeBand("half-pot", 0.5, 0.61),
    SizeBand("three-quarter-pot", 0.75, 0.86),
    SizeBand("pot-sized", 1.0, 1.11),
    SizeBand("overbet", 1.25, math.inf),
)
"""The database holds a band by its place here."""
BANDS_BY_NAME = {band.name: band for band in BANDS}
_TOPS = [band.top for band in BANDS]


STUDIED_SIZES = 0.1, 5.0
"""The least and the most that a drill or an exploit takes."""
DEPTHS = 1e-3, 1e4
"""The same for a spot's stack, in pots."""


def band_of(size: float) -> int:
    """The place in ``BANDS``."""
    return bisect.bisect(_TOPS, size)


def is_small(size: float) -> bool:
    """Whether a size is under 60% of the pot, which is about where the half-pot band ends."""
    return size < 0.6


def times_apart(first: float, second: float) -> float:
    """How many times the smaller of two sizes the larger is."""
    return max(first / second, second / first)


def same_size(first: float, second: float) -> bool:
    """Whether two sizes differ by no more than rounding and habit do, as 66% and 75%."""
    return times_apart(first, second) < math.exp(0.14)


class PotType(StrEnum):
    """The last raise before the flop."""

    OPEN = "open"
    THREE_BET = "3-bet"


@dataclass(frozen=True)
class Matchup:
    """A pot in which one player called the last raise before the flop.

    >>> str(Matchup(caller=Seat.BB, raiser=Seat.BTN, pot_type=PotType.OPEN))
    'BB vs BTN open'
    """

    caller: Seat
    raiser: Seat
    pot_type: PotType

    def __str__(self) -> str:
        """How it is shown, and how databases and surveys store it."""
        return f"{self.caller} vs {self.raiser} {self.pot_type}"

    @staticmethod
    def named(name: str) -> "Matchup | None":
        """The matchup that is stored under a name. A user's survey may have names that mean none."""
        return _MATCHUPS.get(name)

    @property
    def actions(self) -> tuple[str, str]:
        """The raise and the call, in words."""
        return f"{self.raiser} {self.pot_type}s", f"{self.caller} calls"


_MATCHUPS = {str(matchup): matchup for matchup in starmap(Matchup, product(Seat, Seat, PotType))}
