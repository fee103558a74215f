"""The tree files of PioSOLVER and TexasSolver, as the keys of a spot file."""

import re
from typing import Any, NamedTuple

from overfold.errors import InputError
from overfold.game.terms import POSITIONS, POSTFLOP

_PIO = re.compile(r"^\s*#(?:TreeBuilding#|Type#|Range0#)", re.MULTILINE)
_TEXAS = re.compile(r"^\s*set_range_oop\s", re.MULTILINE)
_PIO_SIZE = re.compile(r"(\d+(?:\.\d+)?)([%xc]?)|a(?:llin)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<=\b\d)(?<!\.\d),(?=\d+x)")  # As in 2,5x; any other comma separates.
_KEYS = ("board", "oop_range", "ip_range", "pot", "stack")
_PIO_KEYS = ("Board", "Range0", "Range1", "Pot", "EffectiveStacks")
_TEXAS_KEYS = ("set_board", "set_range_oop", "set_range_ip", "set_pot", "set_effective_stack")
_DONKS = "the rule for donk bets (here the first player may always lead, with their usual sizes)"


class Converted(NamedTuple):
    document: dict[str, Any]
    left_out: list[str]
    """The settings that are not carried over."""


def converted(text: str) -> Converted | None:
    """None for a file of neither solver."""
    if _PIO.search(text):
        return _pio(text)
    return _texas(text) if _TEXAS.search(text) else None


def _pio(text: str) -> Converted:
    lines = (line.strip()[1:].partition("#") for line in text.splitlines() if line.lstrip().startswith("#"))
    settings = {key: value.strip() for key, _, value in lines if value.strip() not in ("", "False")}
    left_out = []
    document, sizes = _spot(settings, _PIO_KEYS)
    for street in POSTFLOP:
        for position, ending in zip(POSITIONS, ("", "IP"), strict=True):
            prefix, own = f"{street.capitalize()}Config{ending}.", sizes[street][position]
            for kind, key in (("bet", "BetSize"), ("raise", "RaiseSize")):
                for size in re.findall(r"[^\s,]+", _DECIMAL_COMMA.sub(".", settings.pop(prefix + key, ""))):
                    if found := _PIO_SIZE.fullmatch(size):
                        unit = {"x": "x", "c": " chips"}.get((found[2] or "").lower(), "%")
                        own[kind].append(found[1] + unit if found[1] else "allin")
                    else:
                        left_out.append(f"{size} in {prefix}{key}")
            if settings.pop(prefix + "AddAllin", ""):
                for listed in filter(None, own.values()):
                    listed.append("allin")
    if settings.pop("Rake.Enabled", ""):
        document["rake"] = {"rate": settings.pop("Rake.Fraction", "0"), "cap": settings.pop("Rake.Cap", None)}
    if settings.get("Type") == "NoLimit":
        del settings["Type"]
    ignored = ("TreeBuilding", "Rake.")
    return _finished(document, left_out + [key for key in settings if not key.startswith(ignored)])


def _texas(text: str) -> Converted:
    commands = [(line.split(None, 1) + [""])[:2] for line in text.splitlines() if line.strip()]  # noqa: RUF005
    settings, left_out = {key: value.strip() for key, value in commands if key != "set_bet_sizes"}, []
    document, sizes = _spot(settings, _TEXAS_KEYS)
    for value in (value.strip() for key, value in commands if key == "set_bet_sizes"):
        match [each.strip() for each in value.split(",")]:
            case ["oop" | "ip", "flop" | "turn" | "river", "allin"]:
                pass
            case [position, street, "bet" | "raise" as kind, *given] if position in sizes.get(street, ()):
                sizes[street][position][kind] = [size if size.endswith("x") else f"{size}%" for size in given]
            case _:
                left_out.append(f"set_bet_sizes {value}")
    for listed in (each for both in sizes.values() for own in both.values() for each in own.values()):
        listed.append("allin")  # TexasSolver offers it, asked for or not.
    left_out += [key for key in settings if key not in ("build_tree", "start_solve")]
    return _finished(document, left_out)


def _spot(settings: dict[str, str], keys: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The spot's document, for which ``keys`` are taken out of the settings, and its empty sizes to fill in."""
    if missing := [key for key in keys if key not in settings]:
        raise InputError("spot", f"is another solver's tree, but lacks {', '.join(missing)}")
    sizes: dict[str, Any] = {
        street: {each: {"bet": [], "raise": []} for each in POSITIONS} for street in POSTFLOP
    }
    return dict(zip(_KEYS, map(settings.pop, keys), strict=True)) | {"sizes": sizes}, sizes


def _finished(document: dict[str, Any], left_out: list[str]) -> Converted:
    has_later_streets = len(re.findall(r"[cdhs]", document["board"].lower())) < 5
    return Converted(document, [*left_out, _DONKS] if has_later_streets else left_out)
