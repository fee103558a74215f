"""A spot as it is shown above a solution."""

from dataclasses import dataclass

from overfold.game.spot import Spot


@dataclass(frozen=True)
class SizesOffered:
    position: str | None
    """None where all players have these."""
    bets: list[str]
    raises: list[str]


@dataclass(frozen=True)
class SpotSummary:
    board: str
    street: str
    pot: float
    stack: float
    sizes: dict[str, list[SizesOffered]]
    """By street."""
    rake: str
    """In words."""


def summarise_spot(spot: Spot) -> SpotSummary:
    sizes = {}
    for street, offered in spot.setup.choices.items():
        alike = len(set(offered)) == 1
        by_position = [(None, offered[0])] if alike else zip(spot.setup.positions, offered, strict=True)
        sizes[street] = [
            SizesOffered(position, list(map(str, choices.bets)), list(map(str, choices.raises)))
            for position, choices in by_position
        ]
    return SpotSummary(spot.board, spot.street, spot.pot, spot.stack, sizes, spot.rake.in_words())
