"""Tournament chips as prize money, by the Malmuth-Harville model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from overfold.errors import InputError, check_amount, check_count, check_list, renaming
from overfold.text.display import chips
from overfold.text.lists import split_list
from overfold.text.typed import Amounts
from overfold.theory.bet import Bet

MOST_SEATS = 10
NOTHING_AT_STAKE = "leave nothing at stake: this pot does not change what anyone is paid"


@dataclass(frozen=True)
class IcmBet:
    """A river bet in prize money, beside the same bet in chips."""

    price: float
    """The equity that a call needs, in the caller's prize money."""
    mdf: float
    """The defence that makes a bluff worth nothing, in the bettor's prize money."""
    chip_price: float
    chip_mdf: float
    bet: float
    """The bet, capped at the caller's stack."""


class IcmStakes(NamedTuple):
    """Prize money after each way that a bet can end: the bettor's in the first four, and then the caller's."""

    bluff_works: float
    give_up: float
    bluff_caught: float
    value_paid: float
    fold: float
    call_and_win: float
    call_and_lose: float

    @property
    def price(self) -> float:
        return (self.fold - self.call_and_lose) / (self.call_and_win - self.call_and_lose)

    @property
    def mdf(self) -> float:
        return (self.bluff_works - self.give_up) / (self.bluff_works - self.bluff_caught)

    def corrected_mdf(self, equity: float, check_value: float) -> float | None:
        """As for a ``Bet``."""
        called = equity * self.value_paid + (1 - equity) * self.bluff_caught
        at_stake, room = (1 - check_value) * (self.bluff_works - self.give_up), self.bluff_works - called
        return at_stake / room if room > 0 and at_stake <= room else None


def icm_equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each stack's expected prize. Players with no chips share the last places.

    ``stacks``: each player's chips. ``prizes``: what each place pays, from first down.

    >>> [round(equity, 2) for equity in icm_equities([5000, 3000, 2000], [50, 30, 20])]
    [38.39, 32.75, 28.86]
    """
    check_table(stacks, prizes)
    return _equities(stacks, prizes)


def icm_bet(
    stacks: Sequence[float], prizes: Sequence[float], *, bettor: int, caller: int, pot: float, bet: float
) -> IcmBet:
    """Price and MDF of a river bet.

    ``stacks``: the chips behind before the bet, by seat. ``prizes``: what each place pays, from first down.
    ``bettor``, ``caller``: their seats, counted from 1. ``pot``: the chips in the middle before the ``bet``.

    >>> spot = icm_bet([3000, 2000, 2000, 1000], [50, 30, 20], bettor=1, caller=2, pot=2000, bet=2000)
    >>> round(spot.price, 3), round(spot.mdf, 3)
    (0.601, 0.375)
    """
    check_table(stacks, prizes)
    for field, seat in (("bettor", bettor), ("caller", caller)):
        check_count(field, seat, 1, len(stacks))
        if not stacks[seat - 1]:
            raise InputError(field, f"seat {seat} has no chips behind")
    if bettor == caller:
        raise InputError("caller", "must be another seat than the bettor's")
    with renaming(size="bet"):
        in_chips = Bet(pot, bet, stack=stacks[caller - 1])
    if bet > stacks[bettor - 1]:
        raise InputError("bet", f"is more than the {chips(stacks[bettor - 1])} that seat {bettor} has")

    stakes = icm_stakes(stacks, prizes, bettor - 1, caller - 1, pot, in_chips.call)
    at_stake = min(stakes.bluff_works - stakes.bluff_caught, stakes.call_and_win - stakes.call_and_lose)
    if at_stake <= 1e-12 * prizes[0]:
        raise InputError("prizes", NOTHING_AT_STAKE)
    return IcmBet(stakes.price, stakes.mdf, in_chips.price, in_chips.mdf, in_chips.call)


def money_after(
    stacks: Sequence[float],
    prizes: Sequence[float],
    seats: tuple[int, int],
    pot: float,
    matched: float,
    share: float,
) -> tuple[float, float]:
    """The prize money of two seats, counted from 0, once both have put in ``matched`` and the first takes ``share``."""
    after = {seat: stack for seat, stack in enumerate(stacks) if stack}
    for seat, part in zip(seats, (share, 1 - share), strict=True):
        after[seat] += part * (pot + 2 * matched) - matched
    money = dict(zip(after, _equities(list(after.values()), prizes), strict=True))
    return money[seats[0]], money[seats[1]]


def icm_stakes(
    stacks: Sequence[float],
    prizes: Sequence[float],
    bettor: int,
    caller: int,
    pot: float,
    total: float,
    bettor_in: float = 0.0,
    caller_in: float = 0.0,
) -> IcmStakes:
    """Of a bet or raise to ``total``. The stacks and the pot are from before any of these amounts went in."""
    after = partial(money_after, stacks, prizes, (bettor, caller), pot)
    (works, fold), (paid, lose), (caught, win) = after(caller_in, 1), after(total, 1), after(total, 0)
    return IcmStakes(works, after(bettor_in, 0)[0], caught, paid, fold, win, lose)


def read_table(stacks: str, prizes: str, amounts: Amounts) -> tuple[list[float], list[float]]:
    """As typed. The stacks are in the unit of the other ``amounts``, and the prizes in one of their own."""
    money = Amounts()
    return (
        [amounts.chips("stacks", item) for item in split_list("stacks", stacks)],
        [money.chips("prizes", item.removesuffix("%")) for item in split_list("prizes", prizes)],
    )


def check_table(stacks: Sequence[float], prizes: Sequence[float]) -> None:
    check_list("stacks", stacks, 2, MOST_SEATS, "players")
    check_list("prizes", prizes, 1, len(stacks), "prizes")
    for field, amounts in (("stacks", stacks), ("prizes", prizes)):
        for amount in amounts:
            check_amount(field, amount, zero=True)
        if not any(amounts):
            raise InputError(field, "cannot all be zero")
    for higher, lower in pairwise(prizes):
        if lower > higher:
            raise InputError(
                "prizes", f"go from first place down, but {chips(lower)} follows {chips(higher)}"
            )


def harville(stacks: Sequence[Any], prizes: Sequence[float]) -> list[Any]:
    """The expected prize of each stack, none of them empty. A stack is a number, or an array of them, one a table.

    The places are handed out from first down. Only who is left matters, not the order of those placed.
    """
    equities = [0.0 * stack for stack in stacks]
    chances: dict[frozenset[int], Any] = {frozenset(range(len(stacks))): 1.0}
    for prize in prizes[: len(stacks)]:
        following: dict[frozenset[int], Any] = defaultdict(float)
        for left, chance in chances.items():
            per_chip = chance / sum(stacks[seat] for seat in left)
            for seat in left:
                takes_place = per_chip * stacks[seat]
                equities[seat] += takes_place * prize
                following[left - {seat}] += takes_place
        chances = following
    return equities


def _equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    alive = [seat for seat, stack in enumerate(stacks) if stack > 0]
    equities = dict(zip(alive, harville([stacks[seat] for seat in alive], prizes), strict=True))
    out, last_places = len(stacks) - len(alive), sum(prizes[len(alive) : len(stacks)])
    return [equities[seat] if seat in equities else last_places / out for seat in range(len(stacks))]
