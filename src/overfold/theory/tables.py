"""One bet at every table size, and one pot at every usual bet size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from overfold.errors import LARGEST_AMOUNT, SMALLEST_AMOUNT, renaming
from overfold.text.display import points
from overfold.theory.bet import MOST_PLAYERS, Bet

USUAL_SIZES = (1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1.0, 1.5, 2.0)


@dataclass(frozen=True)
class SizeRow:
    size: float
    bet: float
    mdf: float
    defend_each: float
    alpha: float
    price: float
    bluff_share: float
    value_to_bluff: float


@dataclass(frozen=True)
class PlayersRow:
    players: int
    defend_each: float
    drop: float | None
    """How much less each defends than with one player fewer."""


@dataclass(frozen=True)
class Multiway:
    rows: list[PlayersRow]
    third_player: float
    """What the third player takes off each defender's share."""
    last_two_players: float
    """The same for the eighth and ninth together."""

    @property
    def summary(self) -> str:
        return (
            f"The third player takes {points(self.third_player)} points off each defender's share; "
            f"the eighth and ninth together take {points(self.last_two_players)}."
        )


def possible_sizes(pot: float, sizes: Sequence[float] = USUAL_SIZES) -> list[float]:
    """Those sizes whose bets stay within the limits on amounts."""
    return [size for size in sizes if SMALLEST_AMOUNT <= size * pot <= LARGEST_AMOUNT]


def by_size(bet: Bet, sizes: Sequence[float]) -> list[SizeRow]:
    """First bets of these shares of the pot, with the players and rake of ``bet``."""
    with renaming(size="sizes"):
        bets = [Bet(bet.pot, size * bet.pot, players=bet.players, rake=bet.rake) for size in sizes]
    return [
        SizeRow(size, at.size, at.mdf, at.defend_each, at.alpha, at.price, at.bluff_share, at.value_to_bluff)
        for size, at in zip(sizes, bets, strict=True)
    ]


def by_players(bet: Bet) -> Multiway:
    share = {players: replace(bet, players=players).defend_each for players in range(2, MOST_PLAYERS + 1)}
    rows = [
        PlayersRow(players, each, share[players - 1] - each if players > 2 else None)
        for players, each in share.items()
    ]
    return Multiway(rows, third_player=share[2] - share[3], last_two_players=share[7] - share[9])
