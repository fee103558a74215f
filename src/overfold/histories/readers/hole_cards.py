"""The lines in which Winamax and WPN both give a player's cards."""

import re

from overfold.histories.hand import Hand
from overfold.histories.text import cards

_DEALT = re.compile(r"Dealt to (.+) \[(.+)\]")
_SHOWS = re.compile(r"(.+) shows \[([^\]]+)\].*")


def note_cards(hand: Hand, line: str) -> bool:
    """Take in a seated player's dealt or shown cards, and say whether the line was such a one."""
    held = _DEALT.fullmatch(line) or _SHOWS.fullmatch(line)
    if not held or held[1] not in hand.stacks:
        return False
    if held.re is _DEALT:
        hand.hero = held[1]
    hand.show(held[1], cards(held[2]))
    return True
