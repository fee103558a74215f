"""Lines after the flop in words. A line has a letter for each earlier street: ``b``, ``c`` or ``x``."""

import fnmatch
import math
from collections.abc import Collection
from itertools import product

from overfold.errors import InputError, quoted
from overfold.game.terms import POSTFLOP

LETTERS = "bcx"
LINES = ["".join(letters) for length in (1, 2) for letters in product(LETTERS, repeat=length)]
_DOING = {"b": "betting", "c": "calling", "x": "checking"}
_VERBS = {"b": "bet", "c": "call", "x": "check"}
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


def after_line(lines: Collection[str], bettor: str) -> str:
    """The same as a coach says it, where the ``bettor`` is you, they or the bettor.

    >>> after_line(["bx"], "you"), after_line(["bb"], "the bettor")
    ('after you bet the flop and the turn checks through', 'after the bettor bets the flop and the turn')
    """
    told = {
        street: "".join(sorted(set(letters)))
        for street, letters in zip(POSTFLOP, zip(*lines, strict=True), strict=False)
        if len(set(letters)) < len(LETTERS)
    }
    if list(told.values()) == ["bc"]:
        return f"after a {next(iter(told))} bet"
    streets = {letters: [street for street in told if told[street] == letters] for letters in told.values()}
    parts = [_clause(letters, own, bettor) for letters, own in streets.items()]
    return f"after {' and '.join(parts)}" if parts else ""


def _clause(letters: str, streets: list[str], bettor: str) -> str:
    names = " and ".join(f"the {street}" for street in streets)
    if letters == "x":
        return f"{names} {'check' if streets[1:] else 'checks'} through"
    if letters == "bc":
        return f"{names} {'are' if streets[1:] else 'is'} bet"
    ending = "" if bettor in ("you", "they") else "s"
    return f"{bettor} {' or '.join(_VERBS[letter] + ending for letter in letters)} {names}"


def has_every_mix(lines: Collection[str]) -> bool:
    """Of their letters, so that they can be told street by street."""
    return len(lines) == math.prod(len(set(letters)) for letters in zip(*lines, strict=True))


def any_lines_in_words(lines: Collection[str]) -> str:
    """Those of a filter, which may be of both streets and lack some mixes of their letters.

    >>> any_lines_in_words(["b", "bx", "cx", "xx"])
    'turns after the bettor bets the flop, or rivers after the turn checks through'
    """
    parts = []
    for length, street in enumerate(POSTFLOP[1:], 1):
        own = [line for line in lines if len(line) == length]
        for each in [own] if has_every_mix(own) else [[line] for line in own]:
            parts.append(f"{street}s {after_line(each, 'the bettor')}".strip())
    return ", or ".join(parts)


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
