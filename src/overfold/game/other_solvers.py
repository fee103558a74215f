"""The tree files of PioSOLVER and TexasSolver, as the keys of a spot file.

PioSOLVER's sizes follow "Postflop Tree Building" in its manual. TexasSolver's follow its source: ``sizes_convert`` in
mainwindow.cpp for its window, CommandLineTool.cpp for its console, and ``get_possible_bets`` in GameTree.cpp for both.
"""

import re
from typing import Any, NamedTuple

from overfold.errors import InputError, quoted
from overfold.game.terms import POSITIONS, POSTFLOP

_NUMBER = r"\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}"
_PIO = re.compile(r"^[ \t]*+#(?:TreeBuilding|Type|Range0)#", re.MULTILINE)
_PIO_SIZE = re.compile(rf"({_NUMBER})([%xc]?)")
_PIO_KEYS = ("Board", "Range0", "Range1", "Pot", "EffectiveStacks")
_PIO_ALL_IN_LIMIT = "AddAllinOnlyIfLessThanThisTimesThePot"  # In spite of its name, a percentage.
_PIO_NO_SETTINGS = {("Type", "NoLimit"), ("CapMode", "NoLimit"), ("Cap", "0"), ("MinimumBetsize", "0")}
_DECIMAL_COMMA = re.compile(r"(?<=\b\d)(?<!\.\d),(?=\d+x)")  # As in 2,5x; any other comma separates.

_TEXAS = re.compile(r"^[ \t]*+set_range_oop\s", re.MULTILINE)
_TEXAS_SIZE = re.compile(rf"({_NUMBER})([%x]?)")
_TEXAS_KEYS = ("set_board", "set_range_oop", "set_range_ip", "set_pot", "set_effective_stack")
_TEXAS_RAISE_LIMIT = "4"  # It counts the bet too.
_TEXAS_RUNNING = (
    "build_tree",
    "start_solve",
    "dump_result",
    "set_dump_rounds",
    "set_print_interval",
    "set_thread_num",
    "set_use_isomorphism",
)
"""These change neither the game nor how well it is solved."""
_AS_WINDOW = (
    "the all-in that TexasSolver's console adds everywhere (as in its window, it is only where a line asks)"
)
_AS_CONSOLE = "where all-in is asked for (as in TexasSolver's console, it is added everywhere)"

_KEYS = ("board", "oop_range", "ip_range", "pot", "stack")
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
    settings = {key: value.strip() for key, _, value in lines if value.strip().lower() not in ("", "false")}
    left_out = []
    document, sizes = _spot(settings, _PIO_KEYS)
    limit = settings.pop(_PIO_ALL_IN_LIMIT, "")
    for street in POSTFLOP:
        for position, ending in zip(POSITIONS, ("", "IP"), strict=True):
            prefix, own = f"{street.capitalize()}Config{ending}.", sizes[street][position]
            for kind, key in (("bet", "BetSize"), ("raise", "RaiseSize")):
                for given in re.findall(r"[^\s,;]+", _DECIMAL_COMMA.sub(".", settings.pop(prefix + key, ""))):
                    if size := _pio_size(given.lower(), raising=kind == "raise"):
                        own[kind].append(size)
                    else:
                        left_out.append(f"{given} in {prefix}{key}")
            if settings.pop(prefix + "AddAllin", "") and limit != "0":
                for listed in filter(None, own.values()):
                    listed.append(f"allin<{limit}%" if limit else "allin")
    if settings.pop("Rake.Enabled", ""):
        document["rake"] = {"rate": settings.pop("Rake.Fraction", "0"), "cap": settings.pop("Rake.Cap", None)}
    left_out += [
        key
        for key, value in settings.items()
        if not key.startswith(("TreeBuilding", "Rake.")) and (key, value) not in _PIO_NO_SETTINGS
    ]
    return _finished(document, left_out)


def _pio_size(text: str, *, raising: bool) -> str | None:
    """In a spot's words, if it has any for this size."""
    if text in ("a", "allin"):
        return "allin"
    if re.fullmatch("[1-9]?e", text):
        return text
    found = _PIO_SIZE.fullmatch(text)
    if not found or not float(found[1]) or (found[2] == "x" and not raising):
        return None
    return found[1] + {"x": "x call", "c": " chips"}.get(found[2], "%")


def _texas(text: str) -> Converted:
    commands = [" ".join(line.split()).partition(" ")[::2] for line in text.splitlines()]
    settings = {key: value for key, value in commands if key != "set_bet_sizes" and not key.startswith("#")}
    lines = [
        [each.strip() for each in value.lower().split(",")]
        for key, value in commands
        if key == "set_bet_sizes"
    ]
    document, sizes = _spot(settings, _TEXAS_KEYS)
    # The console knows no raise limit, stops at an empty size and takes 2.5x for 2.5%.
    is_from_window = "set_raise_limit" in settings or any(
        not size or size.endswith("x") for line in lines for size in line[3:]
    )
    left_out = []
    for line in lines:
        match line:
            case [position, street, "allin", *_] if position in sizes.get(street, ()):
                pass
            case [position, street, "bet" | "raise" as kind, *given] if position in sizes.get(street, ()):
                words = " ".join(given).split()
                sizes[street][position][kind] = list(filter(None, map(_texas_size, words)))
                place = f"{position},{street},{kind}"
                left_out += [f"{word} in set_bet_sizes {place}" for word in words if not _texas_size(word)]
            case _:
                left_out.append(f"set_bet_sizes {','.join(line)}")
    for street in POSTFLOP:
        for position in POSITIONS:
            if not is_from_window or [position, street, "allin"] in (line[:3] for line in lines):
                for listed in sizes[street][position].values():
                    listed.append("allin")
    limit = settings.pop("set_raise_limit", "") or _TEXAS_RAISE_LIMIT
    if not re.fullmatch(r"\d{1,9}", limit):
        raise InputError("spot", f"has {quoted(limit)} for set_raise_limit, which must be a whole number")
    document["max_raises"] = min(max(int(limit) - 1, 0), 20)
    settings.setdefault("set_allin_threshold", "")  # It has one by default.
    left_out += [key for key in settings if key and key not in _TEXAS_RUNNING]
    return _finished(document, [*left_out, _AS_WINDOW if is_from_window else _AS_CONSOLE])


def _texas_size(text: str) -> str | None:
    """Every size is a share of the pot, a raise's too: 2.5x is 250%."""
    found = _TEXAS_SIZE.fullmatch(text)
    if not found or not (value := float(found[1])):
        return None
    return f"{100 * value if found[2] == 'x' else value:.12g}%"


def _spot(settings: dict[str, str], keys: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The spot's document, for which ``keys`` are taken out of the settings, and its empty sizes to fill in."""
    if missing := [key for key in keys if not settings.get(key)]:
        raise InputError("spot", f"is another solver's tree, but lacks {', '.join(missing)}")
    sizes: dict[str, Any] = {
        street: {each: {"bet": [], "raise": []} for each in POSITIONS} for street in POSTFLOP
    }
    given = dict(zip(_KEYS, map(settings.pop, keys), strict=True))
    return given | {"sizes": sizes, "chip": 1}, sizes  # Both programs bet whole chips.


def _finished(document: dict[str, Any], left_out: list[str]) -> Converted:
    has_later_streets = len(re.findall(r"[cdhs]", document["board"].lower())) < 5
    return Converted(document, [*left_out, _DONKS] if has_later_streets else left_out)
