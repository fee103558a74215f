"""A spot as the flat, typed fields of the Solver page and of the command's flags."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.terms import POSTFLOP, THREE_WAY
from overfold.text.typed import read_count
from overfold.theory.typed_rake import RakeFields, rake_fields

SIZE_FIELDS = {f"sizes.{street}.{key}": f"{street}_{key}" for street in POSTFLOP for key in ("bet", "raise")}
SIZE_FIELDS |= {
    f"sizes.{street}.oop.{key}": f"oop_{street}_{key}" for street in POSTFLOP for key in ("bet", "raise")
}
SIZE_FIELDS |= {f"sizes.river.middle.{key}": f"middle_river_{key}" for key in ("bet", "raise")}
"""The fields' names, by the key that an error in a spot names."""


@dataclass(frozen=True, kw_only=True)
class SpotQuestion(RakeFields):
    """Empty means the default. The sizes are all players', unless one's own is given."""

    board: str = ""
    oop_range: str = ""
    ip_range: str = ""
    pot: str = ""
    stack: str = ""
    flop_bet: str = ""
    flop_raise: str = ""
    turn_bet: str = ""
    turn_raise: str = ""
    river_bet: str = ""
    river_raise: str = ""
    oop_flop_bet: str = ""
    oop_flop_raise: str = ""
    oop_turn_bet: str = ""
    oop_turn_raise: str = ""
    oop_river_bet: str = ""
    oop_river_raise: str = ""
    max_raises: str = ""
    chip: str = ""
    middle_range: str = ""
    middle_river_bet: str = ""
    middle_river_raise: str = ""
    stacks: str = ""
    prizes: str = ""

    def document(self, base: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The keys of a spot file: those of ``base``, changed by the fields that are filled in."""
        document = dict(base or {})
        for key in ("board", "oop_range", "middle_range", "ip_range", "pot", "stack", "chip"):
            if text := getattr(self, key):
                document[key] = text
        if self.max_raises:
            document["max_raises"] = read_count("max_raises", self.max_raises)
        if rake := self.rake_table():
            document["rake"] = rake
        if self.stacks or self.prizes:
            table = dict(stored) if isinstance(stored := document.get("icm"), Mapping) else {}
            for field in ("stacks", "prizes"):
                if not (given := getattr(self, field) or table.get(field)):
                    raise InputError(field, "are needed too: prize money takes the stacks and the prizes")
                table[field] = "/".join(map(str, given)) if isinstance(given, list) else given
            document["icm"] = table
        for place, field in SIZE_FIELDS.items():
            if text := getattr(self, field):
                document = _with(document, place.split("."), text)
        return document


def fields_of(spot: Spot) -> dict[str, str]:
    """The fields that describe a spot."""
    document = spot.as_dict()
    fields: dict[str, str] = {
        key: document[key] for key in ("board", "oop_range", "middle_range", "ip_range") if key in document
    }
    numbers = {
        "pot": spot.pot,
        "stack": spot.stack,
        "chip": spot.chip,
        "max_raises": spot.max_raises,
    }
    fields |= {key: f"{value:.12g}" for key, value in numbers.items() if value is not None}
    if icm := document.get("icm"):
        fields |= {key: "/".join(f"{amount:.12g}" for amount in amounts) for key, amounts in icm.items()}
        if spot.stack == min(icm["stacks"][:2]):  # So that it follows the stacks.
            del fields["stack"]
    fields |= rake_fields(spot.rake)
    for street, both in document["sizes"].items():
        for key, sizes in both["ip"].items():
            fields[f"{street}_{key}"] = ", ".join(sizes) or "none"
            for position, own in both.items():
                if own[key] != sizes:
                    fields[f"{position}_{street}_{key}"] = ", ".join(own[key]) or "none"
    return fields


def _with(table: Any, keys: list[str], text: str) -> Any:
    """A copy with one size set. A size for all players replaces each one's own."""
    if not isinstance(table, Mapping):
        return table  # The spot's own checks report it.
    first, *rest = keys
    if rest:
        return {**table, first: _with(table.get(first, {}), rest, text)}
    own = {
        position: {**table[position], first: text}
        for position in THREE_WAY
        if isinstance(table.get(position), Mapping)
    }
    return {**table, **own, first: text}
