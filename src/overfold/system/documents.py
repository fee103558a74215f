"""TOML and JSON files of settings."""

import difflib
import json
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from overfold.errors import InputError, quoted
from overfold.system.files import read_text


def read_document(field: str, path: Path) -> dict[str, Any]:
    """Read either format; the content says which."""
    return parse_document(field, path, read_text(field, path))


def parse_document(field: str, path: Path, text: str) -> dict[str, Any]:
    text = text.strip()
    # A code fence or comment lines, as copied from a post. Their line ends stay, so errors name the right line.
    text = re.sub(r"(?m)^[ \t]*(```|//|#).*", "", text)
    is_json = text.lstrip().startswith("{")
    if not text.strip():
        raise InputError(field, f"{path} is empty")
    import tomllib  # The calculator, which reads no file, need not load it.

    try:
        return dict(json.loads(text, object_pairs_hook=_no_repeats)) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(field, f"{path} is not valid {'JSON' if is_json else 'TOML'}: {error}") from None


def check_keys(
    place: str, table: object, known: Collection[str], required: Collection[str] = ()
) -> Mapping[str, Any]:
    """Require a table with no unknown key. ``place`` is its dotted path, or empty at the top."""
    if not isinstance(table, Mapping):
        raise InputError(place, f"must be a table with keys from {', '.join(known)}, not {quoted(table)}")
    prefix = f"{place}." if place else ""
    for key in table:
        if key not in known:
            similar = difflib.get_close_matches(str(key).lower(), known, n=1, cutoff=0.5)
            advice = f"did you mean {similar[0]}?" if similar else f"the keys are {', '.join(known)}"
            raise InputError(prefix + quoted(key), f"is not a known key; {advice}")
    for key in required:
        if key not in table:
            raise InputError(prefix + key, "is missing")
    return table


def whole(value: object) -> object:
    """A whole number that was saved as ``"2"`` or ``2.0``; anything else comes back as it is."""
    found = re.fullmatch(r"\s*(\d{1,9})(\.0*)?\s*", str(value))
    return int(found[1]) if found else value


def check_version(table: Mapping[str, Any], newest: int) -> None:
    """A file without a version is of version 1."""
    if whole(table.get("version", 1)) not in range(1, newest + 1):
        version = quoted(table["version"])
        raise InputError("version", f"{version} needs a newer Overfold; this one reads up to {newest}")


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quoted(key)} is given twice")
        table[key] = value
    return table
