"""What the templates in cards.html need: result grids, range editors and the card picker."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from fastapi import Request

from overfold.cards.deck import CARD_NAMES, COMBO_NUMBERS, Board, read_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF, Cell, cells
from overfold.cards.presets import CAVEAT, PRESET_LINES, PRESETS, WRITTEN, is_unsolved, preset_title
from overfold.cards.ranges import Range
from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.players.measured.names import OWNERS, TITLES, owners
from overfold.range_names import UNSOLVED, RangeNames
from overfold.store.database import Database
from overfold.store.ranges import saved_ranges
from overfold.text.display import COLOURS
from overfold.web.answering import database_of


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
    opening = _cell_of(opening) if opening else next(iter(by_cell), "AA")
    details = {"columns": list(columns), "rows": by_cell, "opening": opening}
    return Grid(
        cells(np.array(list(parts.values())), board), {name: colours[name] for name in parts}, details
    )


@dataclass(frozen=True)
class Painted:
    """What an editor's text holds."""

    weights: dict[str, float] | None
    """By combo, or None where the text cannot be read."""
    saved_as: list[str] = dataclasses.field(default_factory=list)
    presets: list[str] = dataclasses.field(default_factory=list)
    """The titles of those with these very hands."""
    typed_name: str = ""
    """The one of these names or titles that the text is, if it is any."""
    spelt_out: str = ""
    """The hands, where the text is only the name of a saved range."""
    label: str = ""
    """Where the range comes from, and how far to trust it."""


@dataclass(frozen=True)
class Editors:
    """For the range editors and the card picker."""

    picked: list[str]
    painted: dict[str, Painted]
    """By field."""
    presets: dict[str, dict[str, str]]
    """By the title of its group and its own, each one's text."""
    caveat: str
    saved: dict[str, str]
    """Each one's text."""
    measured: dict[str, dict[str, str]]
    """By owner's title, each name's title."""


def editors(database: Database, board: str = "", **ranges: str) -> Editors:
    """The editors and the picker show whatever can be read, even while another field is wrong."""
    try:
        picked = [CARD_NAMES[card] for card in read_cards("board", board)]
    except InputError:
        picked = []
    try:
        saved, having = saved_ranges(database), owners(database)
    except InputError:  # Typed ranges and presets work without the database.
        saved, having = {}, ["pluribus"]
    painted = {field: _painted(database, field, text, saved) for field, text in ranges.items()}
    measured = {
        OWNERS[owner]: {f"{owner}_{spot}": title for spot, title in TITLES.items()} for owner in having
    }
    presets: dict[str, dict[str, str]] = {}
    for name, text in PRESETS.items():
        group = "Presets, solved" if name in PRESET_LINES else "Presets, model-written"
        presets.setdefault(group, {})[preset_title(name)] = text
    return Editors(picked, painted, presets, CAVEAT, saved, measured)


def look_up_for(request: Request) -> Callable[[str, str], str]:
    return RangeNames(database_of(request)).look_up


def _cell_of(combo: str) -> str:
    return str(CELL_NAMES[CELL_OF[COMBO_NUMBERS[combo]]])


def _painted(database: Database, field: str, typed: str, saved: dict[str, str]) -> Painted:
    try:
        found = RangeNames(database).find(field, typed)
        hands = Range(found.text if found else typed)
    except InputError:
        return Painted(None if typed else {})
    compact = hands.text
    names = [name for name, each in saved.items() if each == compact]
    if found and found.source in ("measured", "solved") and not names:
        return Painted(hands.weights, label=found.label)  # Its name stays, or its label would go with it.
    spelt_out = found.text if found and found.source != "preset" else ""
    presets = {name: preset_title(name) for name, each in _preset_ranges().items() if each == hands}
    by_name = {name.lower(): title for name, title in (presets | {name: name for name in names}).items()}
    label = UNSOLVED if any(map(is_unsolved, presets)) else ""
    typed_name = by_name.get(typed.lower(), "")
    return Painted(hands.weights, names, list(presets.values()), typed_name, spelt_out, label)


_read_once = functools.cache(Range)


def _preset_ranges() -> dict[str, Range]:
    """With the model-written ranges that are no preset's, which surveys bring to the editors."""
    others = {name: text for name, text in WRITTEN.items() if text not in PRESETS.values()}
    return {name: _read_once(text) for name, text in (PRESETS | others).items()}
