"""A weighted range of two-card combos."""

from collections.abc import Iterator

import numpy as np

from overfold.cards.deck import COMBO_NAMES, Board, held, read_cards, read_combo, unblocked
from overfold.cards.range_reader import read_range
from overfold.cards.range_writer import write_range
from overfold.errors import InputError, renaming
from overfold.kernels.arrays import Floats


class Range:
    """Combos with weights from 0 to 1, read from text or from a preset's name. A range never changes.

    >>> hands = Range("QQ+, [50]AKs[/50]")
    >>> hands.combos, hands["AhKh"], hands.text
    (20.0, 0.5, 'QQ+,AKs:0.5')
    >>> hands.without("Ah").combos
    16.5
    """

    notes: tuple[str, ...] = ()
    """Whatever in the text could have been read another way."""

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError("range", f"must be text such as 'QQ+,AK', not a {type(text).__name__}")
        self.array, notes = read_range(text)
        self.notes = tuple(notes)
        if not self.array.any():
            raise InputError("range", "is empty; name some hands, such as QQ+,AK")

    @property
    def combos(self) -> float:
        """The sum of the weights."""
        return float(self.array.sum())

    @property
    def text(self) -> str:
        """Compact text that reads back the same, here and in other tools."""
        return write_range(self.array)

    @property
    def weights(self) -> dict[str, float]:
        """Each combo that the range holds, with its weight."""
        return {COMBO_NAMES[combo]: float(self.array[combo]) for combo in held(self.array)}

    def without(self, cards: str) -> "Range":
        """The range less the combos that hold any of these cards."""
        return range_of(weights_on("range", self, read_cards("cards", cards)))

    def __getitem__(self, combo: str) -> float:
        return float(self.array[read_combo("combo", combo)])

    def __contains__(self, combo: str) -> bool:
        return self[combo] > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.weights)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.array, other.array)

    def __hash__(self) -> int:
        return hash(self.array.tobytes())

    def __repr__(self) -> str:
        return f"Range({self.text!r})"


def range_of(weights: Floats) -> Range:
    """A range from an array over all combos."""
    hands = object.__new__(Range)
    hands.array = weights
    return hands


def as_range(field: str, hands: Range | str) -> Range:
    """A range from a caller, who may give text. Errors name ``field``."""
    with renaming(range=field):
        return hands if isinstance(hands, Range) else Range(hands)


def weights_on(field: str, hands: Range, board: Board = ()) -> Floats:
    """A range as an array over all combos, without those that the board blocks."""
    weights = hands.array * unblocked(board)
    if not weights.any():
        raise InputError(field, "has no hand left: every one holds a card that is on the board")
    return weights


def result_text(weights: Floats, board: Board) -> str:
    """Worked-out weights as range text for this board, to four decimals. A trace of weight is kept."""
    return write_range(np.where(weights > 1e-9, np.clip(weights.round(4), 1e-4, 1), 0.0), board)
