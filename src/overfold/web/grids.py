"""What the templates in cards.html need: result grids, range editors and the card picker."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from overfold.cards.deck import CARD_NAMES, COMBO_NUMBERS, Board, read_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF, Cell, cells
from overfold.cards.presets import CAVEAT, PRESETS, preset_title
from overfold.cards.ranges import Range
from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.store.ranges import look_up, saved_ranges
from overfold.text.display import COLOURS


@dataclass(frozen=True)
class Grid:
    cells: list[Cell]
    colours: dict[str, str]
    details: dict[str, Any]
    """The table that the page shows for the cell under the pointer: ``columns``, and ``rows`` by cell."""


def make_grid(
    parts: Mapping[str, Floats],
    board: Board,
    columns: Sequence[str],
    rows: Iterable[Sequence[str]],
    colours: Mapping[str, str] = COLOURS,
    opening: str | None = None,
) -> Grid:
    """Each row is a combo, its class in words, and then one text for each column.

    The page opens on the cell of the ``opening`` combo, or of the first row.
    """
    by_cell: dict[str, list[Sequence[str]]] = {}
    for row in rows:
        by_cell.setdefault(_cell_of(row[0]), []).append(row)
    return Grid(
        cells(np.array(list(parts.values())), board),
        {name: colours[name] for name in parts},
        {
            "columns": list(columns),
            "rows": by_cell,
            "opening": _cell_of(opening) if opening else next(iter(by_cell), "AA"),
        },
    )


@dataclass(frozen=True)
class Editors:
    """For the range editors and the card picker."""

    picked: list[str]
    painted: dict[str, dict[str, float] | None]
    """By field: each combo's weight, or None where the text cannot be read."""
    presets: dict[str, str]
    caveat: str
    saved: list[str]


def editors(board: str = "", **ranges: str) -> Editors:
    """The editors and the picker show whatever can be read, even while another field is wrong."""
    try:
        picked = [CARD_NAMES[card] for card in read_cards("board", board)]
    except InputError:
        picked = []
    try:
        saved = saved_ranges()
    except InputError:  # Typed ranges and presets work without the database.
        saved = {}
    painted = {field: _weights(field, text) for field, text in ranges.items()}
    return Editors(picked, painted, {name: preset_title(name) for name in PRESETS}, CAVEAT, list(saved))


def _cell_of(combo: str) -> str:
    return str(CELL_NAMES[CELL_OF[COMBO_NUMBERS[combo]]])


def _weights(field: str, text: str) -> dict[str, float] | None:
    try:
        return Range(look_up(field, text)).weights
    except InputError:
        return None if text else {}
