"""Tournament chips as prize money, by the Malmuth-Harville model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from overfold.errors import InputError, check_amount, check_count, check_list, renaming
from overfold.text.display import chips
from overfold.theory.bet import Bet

MOST_SEATS = 10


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


def icm_equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each stack's expected prize. Players with no chips share the last places.

    ``stacks``: each player's chips. ``prizes``: what each place pays, from first down.

    >>> [round(equity, 2) for equity in icm_equities([5000, 3000, 2000], [50, 30, 20])]
    [38.39, 32.75, 28.86]
    """
    _check_table(stacks, prizes)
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
    _check_table(stacks, prizes)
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

    def outcome(winner: int, loser: int, matched: float) -> tuple[float, float]:
        """The bettor's and the caller's prize money afterwards."""
        after = {seat: stack for seat, stack in enumerate(stacks, 1) if stack}
        after[winner] += pot + matched
        after[loser] -= matched
        money = dict(zip(after, _equities(list(after.values()), prizes), strict=True))
        return money[bettor], money[caller]

    bluff_works, fold = outcome(bettor, caller, 0)
    give_up, _ = outcome(caller, bettor, 0)
    bluff_caught, call_and_win = outcome(caller, bettor, in_chips.call)
    _, call_and_lose = outcome(bettor, caller, in_chips.call)
    if min(bluff_works - bluff_caught, call_and_win - call_and_lose) <= 1e-12 * prizes[0]:
        raise InputError("prizes", "leave nothing at stake: this pot does not change what anyone is paid")
    return IcmBet(
        price=(fold - call_and_lose) / (call_and_win - call_and_lose),
        mdf=(bluff_works - give_up) / (bluff_works - bluff_caught),
        chip_price=in_chips.price,
        chip_mdf=in_chips.mdf,
        bet=in_chips.call,
    )


def _check_table(stacks: Sequence[float], prizes: Sequence[float]) -> None:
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


def _equities(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Hand out the places from first down. Only who is left matters, not the order of those placed."""
    alive = frozenset(seat for seat, stack in enumerate(stacks) if stack > 0)
    out = len(stacks) - len(alive)
    last_places = sum(prizes[len(alive) : len(stacks)])
    equities = [0.0 if seat in alive else last_places / out for seat in range(len(stacks))]
    chances = {alive: 1.0}
    for prize in prizes[: len(alive)]:
        following: dict[frozenset[int], float] = defaultdict(float)
        for left, chance in chances.items():
            total = sum(stacks[seat] for seat in left)
            for seat in left:
                takes_place = chance * stacks[seat] / total
                equities[seat] += takes_place * prize
                following[left - {seat}] += takes_place
        chances = following
    return equities
