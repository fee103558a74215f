"""Where hands and documents begin. Files get cut off and joined, so any may follow any other, even within a line."""

import functools
import re
from itertools import pairwise
from typing import NamedTuple

from overfold.histories.readers import DOCUMENTS, SEQUENCES, reader


class Start(NamedTuple):
    at: int
    reader: str


def find_starts(text: str) -> list[Start]:
    """In order. A document runs up to the next start; documents of one format in a row count as one."""
    found = {at: name for name in DOCUMENTS for at in reader(name).openings(text)}
    for name in SEQUENCES:
        found |= {start.start(): name for pattern in _anywhere(name) for start in pattern.finditer(text)}
    found |= dict.fromkeys(reader("pokerstars").openings(text), "pokerstars")
    for start in _at_line_starts().finditer(text):
        found[start.end(1)] = start.lastgroup or ""
    starts = [Start(0, ""), *(Start(*each) for each in sorted(found.items()))]
    return [
        start
        for before, start in pairwise(starts)
        if start.reader in SEQUENCES or start.reader != before.reader
    ]


@functools.cache
def _anywhere(name: str) -> list[re.Pattern[str]]:
    """Kept apart, since one pattern of them all is several times slower to search for."""
    return [re.compile(each) for each in getattr(reader(name), "WHOLE_STARTS", [reader(name).START])]


@functools.cache
def _at_line_starts() -> re.Pattern[str]:
    """Each name comes last, since a choice that opens with a plain letter is passed over at a glance."""
    starts = "|".join(f"(?:{reader(name).START})(?P<{name}>)" for name in SEQUENCES)
    return re.compile(rf"\n([ \t]*+)(?:{starts})")
