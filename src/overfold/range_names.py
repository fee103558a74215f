"""The one place where a range's name is resolved: among the saved, measured and solved ranges, and the presets.

A saved name goes first, so that no name or range syntax that is added later can hide it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from overfold.cards.presets import PRESET_LINES, PRESETS, find_preset, is_unsolved
from overfold.cards.ranges import Range
from overfold.errors import InputError, quoted
from overfold.players.measured.names import is_measured, measured_named
from overfold.preflop.solved_names import read_solved_name, solved_range
from overfold.store import ranges as store
from overfold.store.database import Database
from overfold.store.opening import open_database

LONGEST_NAME = 60
UNSOLVED = "model-written, since equilibrium hardly plays its line"


class NamedRange(NamedTuple):
    source: Literal["saved", "measured", "solved", "preset"]
    text: str
    label: str = ""
    """Where it comes from, and how far to trust it, if its name does not say."""


@dataclass(frozen=True)
class NamedRanges:
    """Range text by name."""

    presets: dict[str, str]
    saved: dict[str, str]
    lines: dict[str, str]
    """Of the presets that are solved."""


@dataclass(frozen=True)
class RangeNames:
    database: Database
    files: bool = False
    """Whether a name may be that of a solution's file. A web request's may not."""

    def find(self, field: str, name: str) -> NamedRange | None:
        if saved := self._saved(name):
            return NamedRange("saved", saved)
        if solved := read_solved_name(name):
            return NamedRange("solved", *solved_range(field, solved, files=self.files))
        if measured := measured_named(self.database, field, name):
            return NamedRange("measured", measured.text, measured.label)
        if preset := find_preset(name):
            return NamedRange("preset", preset, UNSOLVED if is_unsolved(name) else "")
        return None

    def look_up(self, field: str, text: str) -> str:
        """The hands that a name stands for. Any other text comes back as it is."""
        return found.text if (found := self.find(field, text)) else text

    def listed(self) -> NamedRanges:
        return NamedRanges(PRESETS, store.saved_ranges(self.database), PRESET_LINES)

    def save(self, name: str, hands: Range, *, replace: bool = False) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise InputError("name", f"needs from 1 to {LONGEST_NAME} ordinary characters")
        if find_preset(name) or is_measured(name):
            kind = "preset" if find_preset(name) else "measured range"
            raise InputError("name", f"{quoted(name)} is the name of a {kind}; choose another")
        if _is_range(name):
            raise InputError("name", f"{quoted(name)} looks like a range itself; choose another")
        if name.startswith("@") or name.lower().endswith(".txt"):
            raise InputError(
                "name", "cannot start with @ or end in .txt, because commands take that for a file"
            )
        store.save_range(self.database, name, hands.text, replace=replace)

    def _saved(self, name: str) -> str | None:
        if len(name) > LONGEST_NAME:
            return None
        try:
            return store.saved_range(self.database, name)
        except InputError:
            if _is_range(name):  # It works even where the database does not.
                return None
            raise


def look_up_users() -> Callable[[str, str], str]:
    """For the library, whose callers have no database to pass."""
    return RangeNames(open_database(), files=True).look_up


def _is_range(text: str) -> bool:
    """Whether it stands for hands without the database."""
    if read_solved_name(text):
        return True
    try:
        Range(text)
    except InputError:
        return False
    return True
