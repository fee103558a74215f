"""PokerNow's CSV log as rows in the order played, also after a spreadsheet has saved it again."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

HEADER = re.compile(r'^[ \t\ufeff]*"?entry"?([,;\t])"?at\b.*$', re.MULTILINE)
STARTING, STACKS, ENDING = "-- starting hand #", "Player stacks:", "-- ending hand #"


class Row(NamedTuple):
    entry: str
    at: str = ""
    order: str = ""


def logs(text: str) -> Iterator[list[Row]]:
    """The rows under each header, as they stand: files that were joined have several."""
    _, *parts = HEADER.split(text)
    for delimiter, body in zip(parts[::2], parts[1::2], strict=True):
        yield [row for line in body.split("\n") if (row := _row(line, delimiter)).entry]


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


def _row(line: str, delimiter: str) -> Row:
    """Lines are read one by one, so that a quote left open spoils only its own."""
    try:
        cells = next(csv.reader([line.strip()], delimiter=delimiter))
    except csv.Error:
        cells = []
    return Row(*(cell.strip() for cell in cells[:3] or [""]))
