"""Solved ranges by name: ``TABLE: LINE``, or ``TABLE SEAT: LINE``.

The table is a shipped one's key, a kept solution's id, or a file. Range text has only a weight after a colon, so no
name can be taken for it.
"""

import functools
from pathlib import Path
from typing import NamedTuple

from overfold.errors import InputError, quoted, renaming
from overfold.preflop.archive import SUFFIX
from overfold.preflop.classes import share_held
from overfold.preflop.moments import Moment, begins_with_action, split_line
from overfold.preflop.node import PreflopNode
from overfold.preflop.plays import Plays
from overfold.preflop.rare_lines import RareLine
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.solver.kept import is_key
from overfold.text.display import listed, percent


class SolvedName(NamedTuple):
    table: str
    seat: str
    """Empty for whoever makes the line's last move."""
    line: str


class SolvedRange(NamedTuple):
    text: str
    label: str
    """Whose it is, at which table, and any reason to doubt it."""


def solved_name(table: str, line: str, seat: str = "") -> str:
    """
    >>> solved_name("6max", "fold, raise 2.5, call", "HJ")
    '6max HJ: fold, raise 2.5, call'
    """
    return f"{table} {seat}: {line}" if seat else f"{table}: {line}"


def read_solved_name(text: str) -> SolvedName | None:
    """None unless the text begins with a table, or has an action where range text would have a weight.

    >>> read_solved_name("my final table.ofp sb: allin")
    SolvedName(table='my final table.ofp', seat='sb', line='allin')
    >>> read_solved_name("AA: 0.5")
    """
    whose, colon, line = map(str.strip, text.strip().rpartition(":"))
    if not colon or not whose or "\n" in whose or whose.startswith("#"):
        return None
    if _is_table(whose):
        return SolvedName(whose, "", line)
    table, _, seat = map(str.strip, whose.rpartition(" "))
    if _is_table(table) or begins_with_action(line):
        return SolvedName(table, seat, line) if table else SolvedName(whose, "", line)
    return None


def solved_range(field: str, name: SolvedName, *, files: bool) -> SolvedRange:
    """``files``: whether the name may be that of a file, which a web request's must not."""
    with renaming(solution=field):
        solution, title = _open(field, name.table, files=files)
    node = solution.with_rare_lines(_solved_once).root.after(name.line, field)
    table = solution.table
    player = _player_named(field, node, name.seat) if name.seat else _last_to_move(field, node, name.line)
    weights = node.ranges[player]
    if not weights.any():
        raise InputError(field, f"is empty: {table.names[player]} never plays {node.moment.place}")
    share = percent(float(share_held(weights)))
    verb = "folds" if player in node.moment.state.folded else "holds"
    label = f"solved: the {share} of hands that {table.names[player]} {verb} in this line, for {title}"
    if solution.locks:
        label += f", with the lock {listed(solution.locks)}"
    if not solution.outcome.converged:
        label += "; the solve is unfinished"
    if node.is_off_path:
        label += "; equilibrium hardly plays this line, so the range is a guess"
    return SolvedRange(node.range_text(seat=table.seat(player)), label)


def _solved_once(line: RareLine) -> Plays:
    from overfold.preflop.cache import solved_line  # Shipped lines open without numba.

    return solved_line(line, progress=lambda share, words: None, stop=lambda: False)


def _is_table(text: str) -> bool:
    text = text.lower()
    return text.endswith(SUFFIX) or is_key(text) or text in shipped_tables()


def _open(field: str, table: str, *, files: bool) -> tuple[PreflopSolution, str]:
    """The solution, and what to call it."""
    key = table.lower()
    if shipped := shipped_tables().get(key):
        return shipped.solution, shipped.title[0].lower() + shipped.title[1:]
    if is_key(key):
        from overfold.preflop.cache import fetch  # Shipped tables open without numba.

        return fetch(key), "your own table"
    if not key.endswith(SUFFIX):
        keys = ", ".join(shipped_tables())
        raise InputError(field, f"names {quoted(table)}, which is no solved table; those shipped are {keys}")
    if not files:
        raise InputError(field, "names a file, which only commands and the library may do")
    path = Path(table).expanduser()
    return PreflopSolution.load(path), f"the table in {path.name}"


def _player_named(field: str, node: PreflopNode, seat: str) -> int:
    names = list(map(str, node.table.names))
    if seat.upper() not in names:
        raise InputError(field, f"names {quoted(seat)}, but the seats here are {', '.join(node.table.seats)}")
    return names.index(seat.upper())


def _last_to_move(field: str, node: PreflopNode, line: str) -> int:
    """In the line as it was typed. The node's own goes on past those who have no choice."""
    if not (typed := len(split_line(line, field))):
        raise InputError(field, "needs a line after the colon, such as fold, raise 2.5")
    return functools.reduce(Moment.after, node.moment.moves[: typed - 1], Moment(node.table.start)).player
