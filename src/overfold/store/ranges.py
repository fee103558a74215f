"""Ranges that the user has saved by name."""

from dataclasses import dataclass

from overfold.cards.presets import PRESETS, find_preset
from overfold.cards.ranges import Range
from overfold.errors import InputError, quoted
from overfold.store.database import connect, database_path, transaction

LONGEST_NAME = 60


def saved_ranges() -> dict[str, str]:
    """Each saved range's text, by name."""
    if not database_path().exists():
        return {}
    with connect() as database:
        return dict(database.execute("SELECT name, text FROM ranges ORDER BY key"))


@dataclass(frozen=True)
class NamedRanges:
    """Range text by name."""

    presets: dict[str, str]
    saved: dict[str, str]


def named_ranges() -> NamedRanges:
    return NamedRanges(PRESETS, saved_ranges())


def look_up(field: str, text: str) -> str:
    """The text of the saved range with this name; anything else comes back as it is.

    A saved name goes first, so that no preset or range syntax added later can hide it.
    """
    if len(text) > LONGEST_NAME:
        return text
    try:
        saved = saved_ranges()
    except InputError:
        if _is_range(text):  # Plain range text works even where the database does not.
            return text
        raise
    return next((hands for name, hands in saved.items() if _key(name) == _key(text)), text)


def save_range(name: str, hands: Range, *, replace: bool = False) -> None:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise InputError("name", f"needs from 1 to {LONGEST_NAME} ordinary characters")
    if _is_range(name):
        kind = "is the name of a preset" if find_preset(name) else "looks like a range itself"
        raise InputError("name", f"{quoted(name)} {kind}; choose another")
    if name.startswith("@") or name.lower().endswith(".txt"):
        raise InputError("name", "cannot start with @ or end in .txt, because commands take that for a file")
    with connect() as database, transaction(database):
        taken = database.execute("SELECT text FROM ranges WHERE key = ?", [_key(name)]).fetchone()
        if taken and taken[0] != hands.text and not replace:
            raise InputError("replace", f"is needed: another range is saved as {quoted(name)}")
        database.execute("REPLACE INTO ranges VALUES (?, ?, ?)", [_key(name), name, hands.text])


def delete_range(name: str) -> None:
    with connect() as database:
        if not database.execute("DELETE FROM ranges WHERE key = ?", [_key(name)]).rowcount:
            raise InputError("name", f"no range is saved as {quoted(name)}")


def _key(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().casefold().split())


def _is_range(text: str) -> bool:
    try:
        Range(text)
    except InputError:
        return False
    return True
