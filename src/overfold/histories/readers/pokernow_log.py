"""PokerNow's CSV log as rows in the order played, also after a spreadsheet has saved it again."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

_COLUMN = r'"?(?:entry|at|order)\b *"?'
HEADER = re.compile(rf"({_COLUMN}([,;\t]) *{_COLUMN}(?:\2.{{0,200}})?) *$", re.MULTILINE | re.IGNORECASE)
STARTING, STACKS, ENDING = "-- starting hand #", "Player stacks:", "-- ending hand #"


class Row(NamedTuple):
    entry: str
    at: str = ""
    order: str = ""


def logs(text: str) -> Iterator[list[Row]]:
    """The rows under each header, as they stand: files that were joined have several."""
    _, *parts = HEADER.split(text)
    for header, delimiter, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        columns = [name.lower() for name in _cells(header, delimiter)]
        records = (dict(zip(columns, _cells(line, delimiter), strict=False)) for line in body.split("\n"))
        yield [Row(*(each.get(name, "") for name in Row._fields)) for each in records if each.get("entry")]


def oldest_first(rows: list[Row]) -> list[Row]:
    """By the order column. Where a spreadsheet has rounded that, by which side of its start a hand's stacks are."""
    orders = {row.order for row in rows}
    if len(orders) == len(rows) and len(set(map(len, orders))) == 1 and all(map(str.isdigit, orders)):
        return sorted(rows, key=lambda row: row.order)
    marks = [row.entry for row in rows if row.entry.startswith((STARTING, STACKS, ENDING))]
    forward = any(first.startswith(STARTING) and then.startswith(STACKS) for first, then in pairwise(marks))
    return rows if forward else rows[::-1]


def written(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([Row._fields, *rows])
    return text.getvalue()


def _cells(line: str, delimiter: str) -> list[str]:
    """Lines are read one by one, so that a quote left open spoils only its own."""
    try:
        return [cell.strip() for cell in next(csv.reader([line.strip()], delimiter=delimiter))]
    except csv.Error:
        return []
