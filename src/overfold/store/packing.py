"""Sheets stored by column, a part of the hands at a time. SQL takes seconds to sum a million rows, and numpy does not.

What is packed only saves time. Triggers and ``figures.unpack`` delete a part when its hands change. Until it is packed
again, whoever reads it runs the layout's query for those hands.
"""

import json
from array import array
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from overfold.store.database import taking_turns, transaction
from overfold.store.layouts import PACKED, SheetLayout
from overfold.store.played import HEROES
from overfold.store.ranks import rank_of_hand
from overfold.store.schema import PART


class PackedColumn(NamedTuple):
    labels: str | None
    """Its distinct values, as JSON. None for a column of numbers."""
    data: bytes
    """For each row, a place among those as an unsigned short, or else a double."""


Columns = dict[str, PackedColumn]


def pack(connection: Connection, *, growing: bool = False) -> None:
    """Store the parts that are missing, but for the last if it is still ``growing``. It makes its own transactions."""
    parts = parts_in(connection)[:-1] if growing else parts_in(connection)
    due = [part for part in parts if not all(is_packed(connection, each, part) for each in PACKED)]
    for part in due:
        with transaction(connection) if part == due[-1] else taking_turns(connection):
            for layout in PACKED:
                if not is_packed(connection, layout, part):
                    columns = columns_of_part(connection, layout, part).items()
                    rows = [(part, layout.name, name, *column) for name, column in columns]
                    connection.executemany("INSERT INTO packed VALUES (?, ?, ?, ?, ?)", rows)


def parts_in(connection: Connection) -> range:
    (last,) = connection.execute("SELECT coalesce(max(id), -1) FROM hands").fetchone()
    return range(last // PART + 1)


def is_packed(connection: Connection, layout: SheetLayout, part: int) -> bool:
    query = "SELECT 1 FROM packed WHERE part = ? AND sheet = ?"
    return connection.execute(query, [part, layout.name]).fetchone() is not None


def stored_column(connection: Connection, layout: SheetLayout, part: int, name: str) -> PackedColumn:
    query = "SELECT labels, data FROM packed WHERE part = ? AND sheet = ? AND name = ?"
    return PackedColumn(*connection.execute(query, [part, layout.name, name]).fetchone())


def columns_of_part(connection: Connection, layout: SheetLayout, part: int) -> Columns:
    """Of all heroes."""
    first, last = part * PART, part * PART + PART - 1
    tables = f"own AS ({HEROES} AND hand BETWEEN ?1 AND ?2), within(first, last) AS (VALUES (?1, ?2))"
    return _columns(connection, layout, tables, [first, last])


def columns_of_table(connection: Connection, layout: SheetLayout, table: str, values: list[Any]) -> Columns:
    """Of a query with the columns of ``Played.table``."""
    return _columns(connection, layout, f"own AS (SELECT * FROM ({table}))", values)


def _columns(connection: Connection, layout: SheetLayout, tables: str, values: list[Any]) -> Columns:
    connection.create_function("rank_of", 4, rank_of_hand)
    chosen = ", ".join([*layout.labels, *(f"coalesce({name}, 0)" for name in layout.numbers)])
    rows = connection.execute(f"WITH {tables} SELECT {chosen} FROM ({layout.query})", values).fetchall()
    names = (*layout.labels, *layout.numbers)
    columns = zip(*rows, strict=True) if rows else [()] * len(names)
    return {
        name: _coded(column) if name in layout.labels else PackedColumn(None, array("d", column).tobytes())
        for name, column in zip(names, columns, strict=True)
    }


def _coded(column: Sequence[Any]) -> PackedColumn:
    places = {label: place for place, label in enumerate(dict.fromkeys(column))}
    return PackedColumn(json.dumps(list(places)), array("H", map(places.__getitem__, column)).tobytes())
