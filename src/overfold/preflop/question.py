"""A table as the flat, typed fields of the Solver page and of the command's flags."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from overfold.errors import InputError, check_count, quoted, renaming
from overfold.preflop.table import MOST_SEATS, SWITCHES, PreflopTable
from overfold.text.lists import split_list
from overfold.text.typed import read_count
from overfold.theory.typed_rake import RakeFields, rake_fields

_USUAL_SEATS, _USUAL_STACK = 6, 100
_AS_TYPED = ("blinds", "ante", "big_blind_ante", "straddle", "prizes", "bounties", "bounty_paid")
_SIZES = {"open": "opens", "3bet": "three_bets", "4bet": "four_bets"}


@dataclass(frozen=True, kw_only=True)
class TableQuestion(RakeFields):
    """Empty means the default. A switch is ``yes`` or ``no``."""

    players: str = ""
    stacks: str = ""
    """One for each seat, or one for all."""
    blinds: str = ""
    ante: str = ""
    big_blind_ante: str = ""
    straddle: str = ""
    rake_without_flop: str = ""
    prizes: str = ""
    bounties: str = ""
    bounty_paid: str = ""
    opens: str = ""
    three_bets: str = ""
    four_bets: str = ""
    limps: str = ""
    cold_calls: str = ""
    all_in_or_fold: str = ""

    def table(self, base: Mapping[str, Any] | None = None) -> PreflopTable:
        """The one that ``base`` describes with a table file's keys, changed by the fields that are filled in.

        >>> TableQuestion(players="3", stacks="20", limps="no").table().as_dict()
        {'version': 1, 'stacks': [20.0, 20.0, 20.0], 'limps': False}
        """
        document = dict(base or {})
        document["stacks"] = self._stacks(document.get("stacks", [_USUAL_STACK] * _USUAL_SEATS))
        document |= {key: text for key in _AS_TYPED if (text := getattr(self, key))}
        document |= {key: _read_switch(key, text) for key in SWITCHES if (text := getattr(self, key))}
        if rake := self.rake_table():
            document["rake"] = rake
        if sizes := {level: text for level, field in _SIZES.items() if (text := getattr(self, field))}:
            document["sizes"] = document.get("sizes", {}) | sizes
        if self.bounties and len(bounties := split_list("bounties", self.bounties)) == 1:
            document["bounties"] = bounties * len(document["stacks"])
        with renaming(**{f"sizes.{level}": field for level, field in _SIZES.items()}):
            return PreflopTable.read(document)

    def _stacks(self, before: list[Any]) -> list[Any]:
        stacks = split_list("stacks", self.stacks) if self.stacks else before
        if not self.players:
            return stacks * len(before) if len(stacks) == 1 else stacks
        players = read_count("players", self.players)
        check_count("players", players, 2, MOST_SEATS)
        if len(stacks if self.stacks else set(stacks)) == 1:
            return stacks[:1] * players
        if len(stacks) != players:
            raise InputError("stacks", f"needs one for each of the {players} seats, or one for all")
        return stacks


def table_fields(table: PreflopTable) -> dict[str, str]:
    """The fields that describe a table, but for its ``choices``.

    >>> table_fields(PreflopTable([20, 20, 20], ante=0.125, limps=False))
    {'players': '3', 'stacks': '20', 'ante': '0.125', 'limps': 'no'}
    """
    document = table.as_dict()
    stacks = table.stacks[:1] if len(set(table.stacks)) == 1 else table.stacks
    fields = {"players": str(len(table.stacks)), "stacks": _typed(list(stacks))}
    fields |= {key: _typed(document[key]) for key in (*_AS_TYPED, *SWITCHES) if key in document}
    if "bounty_paid" in document:
        fields["bounty_paid"] = f"{100 * table.bounty_paid:.12g}%"
    fields |= {_SIZES[level]: ", ".join(sizes) for level, sizes in document.get("sizes", {}).items()}
    return fields | rake_fields(table.rake)


def _typed(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "/".join(map(_typed, value)) if isinstance(value, list) else f"{value:.12g}"


def _read_switch(field: str, text: str) -> bool:
    if text not in ("yes", "no"):
        raise InputError(field, f"must be yes or no, not {quoted(text)}")
    return text == "yes"
