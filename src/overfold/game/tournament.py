"""The table and the prizes of a spot that is played for prize money."""

import functools
from typing import Any, NamedTuple, Self

from overfold.errors import InputError
from overfold.system.documents import check_keys
from overfold.text.typed import Amounts
from overfold.theory.icm import NOTHING_AT_STAKE, IcmStakes, check_table, icm_stakes, money_after, read_table

_LEAST_AT_STAKE = 1e-9  # Of the first prize.


class Tournament(NamedTuple):
    stacks: tuple[float, ...]
    """Behind, with the two players in the hand first."""
    prizes: tuple[float, ...]
    pot: float

    @classmethod
    def read(cls, table: Any, pot: float) -> Self:
        """From the ``icm`` of a spot file."""
        given = check_keys("icm", table, ("stacks", "prizes"), required=("stacks", "prizes"))
        stacks, prizes = given["stacks"], given["prizes"]
        if isinstance(stacks, str) and isinstance(prizes, str):
            stacks, prizes = read_table(stacks, prizes, Amounts())
        check_table(stacks, prizes)
        if not all(stacks[:2]):
            raise InputError("stacks", "must begin with the two players in the hand, each with chips behind")
        found = cls(tuple(map(float, stacks)), tuple(map(float, prizes)), pot)
        if min(map(found.pot_worth, range(2))) <= _LEAST_AT_STAKE * prizes[0]:
            raise InputError("prizes", NOTHING_AT_STAKE)
        return found

    def money(self, player: int, matched: float, share: float) -> float:
        """Once both have put in ``matched``, and this player has taken ``share`` of the pot."""
        return _money(self, matched, 1 - share if player else share)[player]

    def pot_worth(self, player: int) -> float:
        """What winning the starting pot, and not losing it, adds to their prize money."""
        return self.money(player, 0, 1) - self.money(player, 0, 0)

    def stakes(self, bettor: int, total: float, bettor_in: float, caller_in: float) -> IcmStakes:
        return icm_stakes(self.stacks, self.prizes, bettor, 1 - bettor, self.pot, total, bettor_in, caller_in)


@functools.lru_cache(maxsize=1 << 14)
def _money(table: Tournament, matched: float, share: float) -> tuple[float, float]:
    return money_after(table.stacks, table.prizes, (0, 1), table.pot, matched, share)
