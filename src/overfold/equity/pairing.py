"""Two ranges on a board, checked, and their equity against each other."""

import dataclasses
from dataclasses import dataclass

from overfold.cards.classes import classify
from overfold.cards.deck import COMBO_NAMES, Board, held, opposing, read_board, write_cards
from overfold.cards.ranges import Range, as_range, weights_on
from overfold.equity.showdown import equities_of_each, range_mean
from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.text.display import combos


@dataclass(frozen=True)
class Pairing:
    """Both ranges as weights over all combos, less those that cannot be dealt."""

    board: Board
    mine: Floats
    theirs: Floats
    notes: list[str]

    def hand(self, combo: int) -> str:
        """A combo's class in words."""
        if not self.board:
            high, low = COMBO_NAMES[combo][:2], COMBO_NAMES[combo][2:]
            return "pocket pair" if high[0] == low[0] else "suited" if high[1] == low[1] else "offsuit"
        return str(classify(self.board)[combo])


def pair_up(
    mine: Range | str,
    theirs: Range | str,
    board: str,
    *,
    fields: tuple[str, str] = ("hands", "vs"),
    preflop: bool = False,
) -> Pairing:
    cards = read_board(board, preflop=preflop)
    ranges = as_range(fields[0], mine), as_range(fields[1], theirs)
    first, second = (weights_on(field, hands, cards) for field, hands in zip(fields, ranges, strict=True))
    possible = first * (opposing(second) > 0), second * (opposing(first) > 0)
    if not possible[0].any():
        raise InputError(
            fields[1], "and the other range block each other entirely: no two hands can be dealt"
        )
    notes = list(dict.fromkeys(ranges[0].notes + ranges[1].notes))
    if dropped := (first - possible[0]).sum() + (second - possible[1]).sum():
        notes.append(f"Left out {combos(dropped)} that every hand of the other range blocks.")
    return Pairing(cards, *possible, notes)


@dataclass(frozen=True)
class ComboEquity:
    cards: str
    weight: float
    equity: float
    hand_class: str


@dataclass(frozen=True)
class RangeEquity:
    """Each pair holds the first range's figure, then the second's. Combos run from the strongest down."""

    board: str
    equity: tuple[float, float]
    ranges: tuple[list[ComboEquity], list[ComboEquity]] = dataclasses.field(repr=False)
    notes: list[str]


def range_equity(hands: Range | str, vs: Range | str, board: str = "") -> RangeEquity:
    """Exact all-in equity of two ranges, preflop or on a board. A tie counts half.

    >>> round(range_equity("AA", "KK").equity[0], 4)
    0.8195
    """
    spot = pair_up(hands, vs, board, preflop=True)

    mine, theirs = equities_of_each(spot.board, [(spot.mine > 0, spot.theirs), (spot.theirs > 0, spot.mine)])

    def side(equity: Floats, weights: Floats, against: Floats) -> tuple[float, list[ComboEquity]]:
        rows = [
            ComboEquity(COMBO_NAMES[combo], float(weights[combo]), float(equity[combo]), spot.hand(combo))
            for combo in held(weights).tolist()
        ]
        return range_mean(equity, weights, against), sorted(rows, key=lambda row: -round(row.equity, 9))

    first, first_rows = side(mine, spot.mine, spot.theirs)
    second, second_rows = side(theirs, spot.theirs, spot.mine)
    return RangeEquity(write_cards(spot.board), (first, second), (first_rows, second_rows), spot.notes)
