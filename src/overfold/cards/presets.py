"""Named preflop ranges."""

import difflib
import re
import tomllib
from pathlib import Path

CAVEAT = "Presets are model-written approximations of 6-max, 100 bb play, not solver output."

PRESETS: dict[str, str] = tomllib.loads(Path(__file__).with_name("presets.toml").read_text("utf-8"))


def plain_name(name: str) -> str:
    """
    >>> plain_name("SB 3-bet vs BTN")
    'sb_3bet_vs_btn'
    """
    return re.sub(r"[\s-]+", "_", name.strip().lower()).replace("_bet", "bet")


def find_preset(name: str) -> str | None:
    return PRESETS.get(plain_name(name))


def similar_preset(name: str) -> str | None:
    return next(iter(difflib.get_close_matches(name, PRESETS, n=1)), None)


def preset_title(name: str) -> str:
    """
    >>> preset_title("bb_call_vs_btn")
    'BB call vs BTN'
    """
    words = name.replace("bet", "-bet").split("_")
    in_capitals = ("utg", "hj", "co", "btn", "sb", "bb", "ip", "oop")
    return " ".join(word.upper() if word in in_capitals else word for word in words)
