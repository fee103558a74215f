"""The rows of a ``SheetLayout`` as arrays, to be chosen, grouped and summed. A column is read when it is needed."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Any, NamedTuple, Self

import numpy as np

from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.store import packing
from overfold.store.layouts import SheetLayout
from overfold.store.packing import Columns, PackedColumn
from overfold.store.played import Played
from overfold.store.scope import Conditions, joined

_MOST_KEYS = 1 << 24  # Up to so many, they are numbered by a table, and beyond by sorting.


class Labelled(NamedTuple):
    """A column with few values."""

    labels: list[Any]
    """In order."""
    codes: Integers
    """By row, a place among them."""

    def having(self, test: Callable[[Any], object]) -> Flags:
        """By row, whether its label passes."""
        return np.array([bool(test(label)) for label in self.labels], bool)[self.codes]

    def mapped(self, change: Callable[[Any], Any]) -> "Labelled":
        changed = list(map(change, self.labels))
        labels = _in_order(changed)
        return Labelled(labels, np.array(list(map(labels.index, changed)), np.int32)[self.codes])

    def at(self, rows: Integers) -> list[Any]:
        return [self.labels[code] for code in self.codes[rows].tolist()]

    def totals(self, amounts: Floats | Flags | None = None) -> Floats:
        """By label. Without amounts, it is how many rows there are."""
        return np.bincount(self.codes, amounts, len(self.labels)).astype(float)

    def sums(self, columns: Iterable[Floats | Flags | None]) -> list[tuple[Any, list[float]]]:
        """Each label, with its total of each column."""
        totals = np.array([self.totals(column) for column in columns]).T
        return list(zip(self.labels, totals.tolist(), strict=True))


def grouped(*columns: Labelled) -> Labelled:
    """Labelled with the tuples of these columns' labels that occur."""
    keys, count = np.zeros(len(columns[0].codes), np.int64), 1
    for labels, codes in columns:
        if len(labels) > 1:
            keys *= len(labels)
            keys += codes
            count *= len(labels)
    if count > _MOST_KEYS:
        used, codes = np.unique(keys, return_inverse=True)
    else:
        occurs, places = np.zeros(count, bool), np.empty(count, np.int64)
        occurs[keys] = True
        used = np.flatnonzero(occurs)
        places[used] = np.arange(len(used))
        codes = places[keys]
    parts = np.unravel_index(used, [len(column.labels) or 1 for column in columns])
    values = (
        map(column.labels.__getitem__, part.tolist()) for column, part in zip(columns, parts, strict=True)
    )
    return Labelled(list(zip(*values, strict=True)), codes)


class _Source:
    """Parts by their numbers where they are stored, and otherwise their columns."""

    def __init__(self, connection: Connection, layout: SheetLayout, parts: Sequence[int | Columns]) -> None:
        self.connection, self._layout, self._parts = connection, layout, parts
        self._numbers: dict[str, Floats] = {}
        self._labels: dict[str, Labelled] = {}

    def numbers(self, name: str) -> Floats:
        if name not in self._numbers:
            self._numbers[name] = np.frombuffer(b"".join([data for _, data in self._pieces(name)]))
        return self._numbers[name]

    def labelled(self, name: str) -> Labelled:
        if name not in self._labels:
            self._labels[name] = self._labelled(name)
        return self._labels[name]

    def _labelled(self, name: str) -> Labelled:
        pieces = [(json.loads(labels or ""), data) for labels, data in self._pieces(name)]
        labels = _in_order(label for own, _ in pieces for label in own)
        places, kind = {label: place for place, label in enumerate(labels)}, np.min_scalar_type(len(labels))
        codes = (
            np.array([places[label] for label in own], kind).take(np.frombuffer(data, np.ushort))
            for own, data in pieces
        )
        return Labelled(labels, np.concatenate([np.empty(0, kind), *codes]))

    def _pieces(self, name: str) -> list[PackedColumn]:
        return [
            packing.stored_column(self.connection, self._layout, part, name)
            if isinstance(part, int)
            else part[name]
            for part in self._parts
        ]


@dataclass(frozen=True)
class Sheet:
    """It reads through its connection, which must stay open."""

    _source: _Source
    _rows: Flags | None = None
    """Those of the source that it has. None stands for all."""

    @classmethod
    def of_everyone(cls, connection: Connection, layout: SheetLayout) -> Self:
        return cls(_Source(connection, layout, _parts(connection, layout)))

    @classmethod
    def of_player(cls, played: Played, layout: SheetLayout, kind: str) -> Self:
        """For the hands of ``played.table(kind)``."""
        connection, named = played.connection, played.as_named(kind)
        more = [packing.columns_of_table(connection, layout, *named)] if named else []
        whole = cls(
            _Source(connection, layout, [*more, *(_parts(connection, layout) if played.is_hero else [])])
        )
        fitting = whole._fitting(played.as_hero(kind))
        if more:
            fitting[: len(cls(_Source(connection, layout, more)).labelled("day").codes)] = True
        return whole.keeping(fitting)

    @classmethod
    def of_few(cls, played: Played, layout: SheetLayout, kind: str) -> Self:
        """The same, for a layout that is not packed."""
        columns = packing.columns_of_table(played.connection, layout, *played.table(kind))
        return cls(_Source(played.connection, layout, [columns]))

    def numbers(self, name: str) -> Floats:
        column = self._source.numbers(name)
        return column if self._rows is None else column[self._rows]

    def labelled(self, name: str) -> Labelled:
        """It may have labels that no row has."""
        labels, codes = self._source.labelled(name)
        return Labelled(labels, codes if self._rows is None else codes[self._rows])

    def by(self, *names: str) -> Labelled:
        return grouped(*map(self.labelled, names))

    def where(self, conditions: Conditions) -> Self:
        """Each must begin with the name of a column of labels, and name no other."""
        return self.keeping(self._fitting(conditions))

    def keeping(self, wanted: Flags) -> Self:
        if wanted.all():
            return self
        if self._rows is None:
            return replace(self, _rows=wanted)
        rows = self._rows.copy()
        rows[self._rows] = wanted
        return replace(self, _rows=rows)

    def _fitting(self, conditions: Conditions) -> Flags:
        """SQL tests each label, so that a filter means the same here as in a query."""
        fitting = np.ones(len(self.labelled("day").codes), bool)
        for text, value in conditions.items():
            name, (where, values) = text.split()[0], joined({text: value})
            labels, codes = self.labelled(name)
            query = f"SELECT 1 FROM (SELECT ? AS {name}) WHERE {where}"
            passes = [
                bool(self._source.connection.execute(query, [label, *values]).fetchall()) for label in labels
            ]
            if not all(passes):
                fitting &= np.array(passes).take(codes)
        return fitting


def _parts(connection: Connection, layout: SheetLayout) -> list[int | Columns]:
    return [
        part
        if packing.is_packed(connection, layout, part)
        else packing.columns_of_part(connection, layout, part)
        for part in packing.parts_in(connection)
    ]


def _in_order(labels: Iterable[Any]) -> list[Any]:
    """Each once, and NULL first, as in SQL."""
    return sorted(set(labels), key=lambda label: (label is not None, label))
