"""Lines after the flop in words. A line has a letter for each earlier street: ``b``, ``c`` or ``x``."""

import fnmatch
from collections.abc import Collection
from itertools import product

from overfold.errors import InputError, quoted
from overfold.game.terms import POSTFLOP

LETTERS = "bcx"
LINES = ["".join(letters) for length in (1, 2) for letters in product(LETTERS, repeat=length)]
_DOING = {"b": "betting", "c": "calling", "x": "checking"}
_BARRELS = {"b": " (a second barrel)", "bb": " (a third barrel)"}


def line_in_words(lines: Collection[str]) -> str:
    """What the bettor did before. Several lines are of one street, and hold every mix of their letters.

    >>> line_in_words(["bb"]), line_in_words(["bx", "cx", "xx"])
    ('after betting the flop and the turn (a third barrel)', 'after a checked turn')
    """
    told = {}
    for street, letters in zip(POSTFLOP, zip(*lines, strict=True), strict=False):
        if len(set(letters)) < len(LETTERS):
            told[street] = " or ".join(_DOING[letter] for letter in sorted(set(letters)))
    parts = [
        f"a checked {street}" if doing == "checking" else f"{doing} the {street}"
        for street, doing in told.items()
    ]
    if len(parts) == 2 and told["flop"] == told["turn"] != "checking":
        parts[1] = "the turn"
    return f"after {' and '.join(parts)}{_BARRELS.get(','.join(lines), '')}" if parts else ""


def read_lines(text: str) -> list[str]:
    """
    >>> read_lines("BB, ?x")
    ['bb', 'bx', 'cx', 'xx']
    """
    found = []
    for pattern in text.lower().replace(",", " ").split():
        if len(pattern) > 2 or not (fitting := fnmatch.filter(LINES, pattern)):
            raise InputError(
                "line",
                f"{quoted(pattern)} is not a line. Write a letter for the flop, and for a river bet one for the turn: "
                "b if the bettor bet, c if they called, x if it was checked, or ? for any",
            )
        found += fitting
    return sorted(set(found))
