"""Ranges in the terminal: the 13 by 13 grid, and the table by hand class."""

from collections.abc import Mapping, Sequence

import numpy as np
from rich.text import Text

from overfold.cards.deck import Board
from overfold.cards.grid import Cell, cells
from overfold.cli.output import console, table
from overfold.equity.lineup import ClassRow
from overfold.kernels.arrays import Floats
from overfold.text.display import COLOURS, chips, percent

_WIDTH = 5


def show_grid(parts: Mapping[str, Floats], board: Board, colours: Mapping[str, str] = COLOURS) -> None:
    """Each cell is a small bar: its characters are coloured by action, as far as the range fills it."""
    grid = cells(np.array(list(parts.values())), board)
    console.print()
    for row in range(13):
        drawn = [_draw(cell, list(parts), colours) for cell in grid[13 * row : 13 * row + 13]]
        console.print(Text(" ").join(drawn), no_wrap=True, crop=False)
    key = [
        (f" {name} ", f"black on {colours[name]}") if console.color_system else f"{_mark(name)} {name}"
        for name in parts
    ]
    if len(parts) > 1:
        console.print(Text("  ").join(Text.assemble(item) for item in key))
    console.print()


def show_classes(rows: Sequence[ClassRow]) -> None:
    actions = list(rows[0].shares)
    lines = []
    for row in rows:
        name = f"+ {row.name}" if row.draw else row.name
        shares = (percent(row.shares[action], 0) if row.shares[action] else "" for action in actions)
        lines.append((name, chips(round(row.combos, 2)), percent(row.equity, 0), *shares))
    table(["Hand class", "Combos", "Equity", *(action.capitalize() for action in actions)], lines)


def _draw(cell: Cell, actions: list[str], colours: Mapping[str, str]) -> Text:
    # In a pipe or a file, a letter stands for the commonest action, small if it mixes.
    if not console.color_system:
        mark = _mark(actions[int(np.argmax(cell.shares))]) if len(actions) > 1 else ""
        mark = mark if max(cell.shares) > 0.999 else mark.lower()
        return Text(f"{cell.name + ' ' + mark if cell.fill else ' .':{_WIDTH}}")
    text = Text(f" {cell.name:{_WIDTH - 1}}", style="dim" if not cell.fill else "")
    filled = max(1, round(_WIDTH * cell.fill)) if cell.fill else 0
    for place in range(filled):
        action = actions[int(np.searchsorted(np.cumsum(cell.shares), (place + 0.5) / filled))]
        text.stylize(f"black on {colours[action]}", place, place + 1)
    return text


def _mark(action: str) -> str:
    return "X" if action == "check" else action[0].upper()
