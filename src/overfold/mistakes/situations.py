"""The kinds of decision that a habit can be about, and the habits themselves."""

import functools
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from overfold.errors import InputError, quoted
from overfold.game.terms import POSITIONS, POSTFLOP, Seat
from overfold.store.tendencies import WORDS, Alike

PREFLOP = "preflop"
STREETS = (PREFLOP, *POSTFLOP)
FIRST_IN, LIMPERS, CALLERS = "first", "limpers", "callers"
COLD = "cold"
"""In place of a seat: any but the big blind."""
TIERS = ("strong", "pair", "unpaired")
"""Top pair or better, a weaker pair, and the rest."""

_RAISER = None  # Stands for the seat of whoever raised last.
_BEFORE = {
    "unopened": ("unraised", FIRST_IN),
    "limped": ("unraised", LIMPERS),
    "open": ("open", _RAISER),
    "open and call": ("open", CALLERS),
    "raise of own limp": ("isolated", _RAISER),
    "3-bet": ("3bet", _RAISER),
    "cold 3-bet": ("cold3bet", _RAISER),
    "4-bet": ("4bet", _RAISER),
}
_AFTER = {
    "free to bet, as the aggressor": ("free", "aggressor"),
    "free to bet, as the caller": ("free", "caller"),
    "free to bet, after no bet or raise": ("free", "checked"),
    "facing a continuation bet or barrel": ("bet", "barrel"),
    "facing a lead or stab": ("bet", "lead"),
    "facing a raise": ("raised", "raise"),
}
_OPTION = "option"  # The big blind's, after limps.
_STRONG = ("straight or better", "set or trips", "two pair", "overpair", "top pair")


class KindOfSpot(NamedTuple):
    """What is empty is no restriction."""

    street: str
    family: str
    """What the player met."""
    seat: str = ""
    """After the flop, the position."""
    against: str = ""
    """The raiser's seat, or the line."""
    tier: str = ""

    @property
    def facings(self) -> list[str]:
        """As they are stored."""
        family = "unraised" if self.family == _OPTION else self.family
        return [name for name, (own, _) in (_BEFORE | _AFTER).items() if own == family]

    @property
    def words(self) -> tuple[str, ...]:
        """The moves to count. Where there is nothing to call, a check is just the lack of a raise."""
        return ("raise",) if self.family in (_OPTION, "free") else WORDS

    def wider(self) -> Iterator["KindOfSpot"]:
        """This narrowest kind, and all that hold it."""
        seats = [self.seat, ""]
        if self.family == "open" and self.seat != Seat.BB:
            seats.append(COLD)
        for seat, against, tier in product(seats, (self.against, ""), dict.fromkeys((self.tier, ""))):
            yield self._replace(seat=seat, against=against, tier=tier)


class Habit(NamedTuple):
    """It is named for its cure."""

    spot: KindOfSpot
    word: str
    cure: str = ""
    """To make that move ``more``, ``less``, with ``other`` hands, ``bigger`` or ``smaller``. A row has none."""

    @property
    def key(self) -> str:
        """
        >>> Habit(KindOfSpot("preflop", "open", "BB", "UTG+1"), "fold", "less").key
        'preflop-open-bb-vsutg1-fold-less'
        """
        street, family, seat, against, tier = self.spot
        parts = street, family, seat, against and f"vs{against}", tier, self.word, self.cure
        return "-".join(_slug(part) for part in parts if part)

    def covers(self, word: str, better: str) -> bool:
        """Whether making one move, where another was better, is a case of it."""
        made, missed = word == self.word, better == self.word
        if self.cure in ("bigger", "smaller"):
            return made and better == self.cure
        if better not in WORDS or made == missed:
            return False
        return {"less": made, "more": missed}.get(self.cure, True)

    @property
    def opposite(self) -> "Habit":
        return self._replace(cure=_OPPOSITES[self.cure])


_OPPOSITES = {"more": "less", "less": "more", "bigger": "smaller", "smaller": "bigger", "other": "other"}


def spot_of(alike: Alike) -> KindOfSpot:
    """The narrowest."""
    tier = "" if alike.street == PREFLOP else _tier(alike.holding)
    return _narrowest(alike.street, alike.facing, alike.seat, alike.raiser, tier)


def habits_in(spot: KindOfSpot) -> Iterator[Habit]:
    """After the flop the same cards are strong on one board and weak on the next, so tiers stand for wrong hands."""
    for word in spot.words:
        yield Habit(spot, word, "less")
        yield Habit(spot, word, "more")
        if (
            spot.street == PREFLOP and word != "call"
        ):  # A call has a border on each side, which are two habits.
            yield Habit(spot, word, "other")
    yield Habit(spot, "raise", "bigger")
    yield Habit(spot, "raise", "smaller")


def read_key(key: str) -> Habit:
    with suppress(KeyError, ValueError):
        street, family, *parts = key.split("-")
        spots = {spot for spot in every_spot() if spot[:2] == (street, family)}
        habits = (
            Habit(spot, word, cure) for spot in spots for word in parts[-2:] for cure in ("", parts[-1])
        )
        habit = {each.key: each for each in habits if each.word in each.spot.words}[key]
        if not habit.cure or habit in habits_in(habit.spot):
            return habit
    raise InputError(
        "change", f"{quoted(key)} is not the key of a change or a row; overfold leaks gives them"
    )


def every_spot() -> Iterator[KindOfSpot]:
    for facing, seat, raiser in product(_BEFORE, Seat, Seat):
        yield from _narrowest(PREFLOP, facing, str(seat), str(raiser), "").wider()
    for street, line, position, tier in product(POSTFLOP, _AFTER, POSITIONS, TIERS):
        yield from _narrowest(street, line, position, "", tier).wider()


@functools.cache
def _narrowest(street: str, facing: str, seat: str, raiser: str, tier: str) -> KindOfSpot:
    family, against = _BEFORE[facing] if street == PREFLOP else _AFTER[facing]
    if family == "unraised" and seat == Seat.BB:
        family = _OPTION
    return KindOfSpot(street, family, seat, against or raiser, tier)


def _tier(holding: str) -> str:
    if holding in _STRONG:
        return "strong"
    return "pair" if holding.endswith("pair") else "unpaired"


def _slug(text: str) -> str:
    return text.lower().replace("+", "")
