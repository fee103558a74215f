"""The tables that come solved."""

import functools
import tomllib
from pathlib import Path
from typing import NamedTuple

from overfold.preflop.archive import SUFFIX
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable

FOLDER = Path(__file__).with_name("tables")


class ShippedTable(NamedTuple):
    key: str
    title: str
    table: PreflopTable

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.key}{SUFFIX}"

    @property
    def solution(self) -> PreflopSolution:
        return _load(self.path)


@functools.cache
def shipped_tables() -> dict[str, ShippedTable]:
    """By key."""
    listed = tomllib.loads((FOLDER / "tables.toml").read_text("utf-8"))
    return {
        key: ShippedTable(key, keys.pop("title"), PreflopTable.read(keys)) for key, keys in listed.items()
    }


def shipped_as(table: PreflopTable) -> ShippedTable | None:
    """The one that is this table, however it was typed."""
    return next((each for each in shipped_tables().values() if each.table.as_dict() == table.as_dict()), None)


@functools.cache  # A few megabytes each.
def _load(path: Path) -> PreflopSolution:
    return PreflopSolution.load(path)
