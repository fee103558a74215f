"""Betting several streets with the nuts or nothing, against a bluff-catcher."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from overfold.errors import InputError, check_amount, check_count, check_list, renaming
from overfold.game.terms import POSTFLOP
from overfold.theory.bet import Bet


@dataclass(frozen=True)
class StreetBet:
    """One street of a plan. ``size`` is a share of ``pot``, and ``bet`` is the same in chips."""

    street: str
    pot: float
    bet: float
    size: float
    value_share: float
    bluff_share: float
    mdf: float
    stack_left: float


def plan_streets(
    pot: float, stack: float, *, streets: int | None = None, sizes: Sequence[float] | None = None
) -> list[StreetBet]:
    """The bet, its share of value and the defence on each street up to the river.

    ``pot`` is counted before the first bet, and ``stack`` is the most that either player can put in.
    Give ``streets`` (three by default) for the even size that is all-in by the river, or ``sizes`` as shares
    of the pot. A size that the stack cannot cover becomes all-in and ends the plan.

    >>> [round(bet.value_share, 3) for bet in plan_streets(100, 1300)]
    [0.296, 0.444, 0.667]
    """
    check_amount("pot", pot)
    check_amount("stack", stack)
    if sizes is None:
        streets = len(POSTFLOP) if streets is None else streets
        check_count("streets", streets, 1, len(POSTFLOP))
        sizes = [math.expm1(math.log1p(2 * stack / pot) / streets) / 2] * streets
    elif streets is not None:
        raise InputError("sizes", "already say how many streets there are; give sizes or streets, not both")
    check_list("sizes", sizes, 1, len(POSTFLOP), "sizes, one a street")
    for size in sizes:
        check_amount("sizes", size)

    bets: list[Bet] = []
    left = [stack]
    for size in sizes:
        with renaming(size="sizes", pot="stack"):
            bets.append(Bet(pot, min(size * pot, left[-1])))
        pot += 2 * bets[-1].size
        left.append(0.0 if math.isclose(left[-1], bets[-1].size) else left[-1] - bets[-1].size)
        if not left[-1]:
            break
    names = POSTFLOP[-len(sizes) :]
    shares = [value_share(bets[index:]) for index in range(len(bets))]
    return [
        StreetBet(name, bet.pot, bet.size, bet.pot_share, share, 1 - share, bet.mdf, behind)
        for name, bet, share, behind in zip(names, bets, shares, left[1:], strict=False)
    ]


def value_share(bets: Sequence[Bet]) -> float:
    """The share of value in the first of these bets. The later bets' bluffs count as value until then."""
    return math.prod(1 - bet.bluff_share for bet in bets)
