"""Named preflop ranges, kept as text so that they load at once.

A preset is solved, unless equilibrium hardly plays its line. Each also has a model-written range, which never changes.
"""

import difflib
import re
import tomllib
from pathlib import Path

CAVEAT = (
    "Presets are solved for six seats at 100 bb with low rake, on a model of what flops are worth. "
    "Where equilibrium hardly plays the line, they are model-written."
)
SOLVED_FILE = Path(__file__).with_name("presets.toml")

_SOLVED = tomllib.loads(SOLVED_FILE.read_text("utf-8"))
_WRITTEN: dict[str, str] = tomllib.loads(Path(__file__).with_name("written.toml").read_text("utf-8"))

PRESETS: dict[str, str] = _WRITTEN | {name: entry["hands"] for name, entry in _SOLVED.items()}
PRESET_LINES: dict[str, str] = {name: entry["line"] for name, entry in _SOLVED.items()}
"""For each solved preset, the name of the same range in its table."""
WRITTEN = {f"written_{name}": hands for name, hands in _WRITTEN.items()}


def plain_name(name: str) -> str:
    """
    >>> plain_name("SB 3-bet vs BTN")
    'sb_3bet_vs_btn'
    """
    return re.sub(r"[\s-]+", "_", name.strip().lower()).replace("_bet", "bet")


def find_preset(name: str) -> str | None:
    """The hands of a preset, or of a model-written range such as ``written_btn_open``."""
    name = plain_name(name)
    return PRESETS.get(name) or WRITTEN.get(name)


def is_unsolved(name: str) -> bool:
    """Whether this is a preset for which the model-written range stands in."""
    name = plain_name(name)
    return name in PRESETS and name not in PRESET_LINES


def similar_preset(name: str) -> str | None:
    return next(iter(difflib.get_close_matches(name, [*PRESETS, *WRITTEN], n=1)), None)


def preset_title(name: str) -> str:
    """
    >>> preset_title("bb_call_vs_btn")
    'BB call vs BTN'
    """
    words = name.replace("bet", "-bet").split("_")
    in_capitals = ("utg", "hj", "co", "btn", "sb", "bb", "ip", "oop")
    return " ".join(word.upper() if word in in_capitals else word for word in words)
