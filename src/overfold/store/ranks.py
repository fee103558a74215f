"""Each hand's place in the order of grading. ``mistakes.sampling`` says what it is for."""

import hashlib

_POWER = 0.75  # Large pots lose more, but not in proportion, and small ones have errors of their own.


def weight_of_pot(pot_bb: float) -> float:
    return float(max(pot_bb, 1) ** _POWER)


def rank_of_hand(site: str, number: str, player: str, pot_bb: float) -> float:
    """It is the same in every run, under every filter and in every data folder."""
    digest = hashlib.sha256(f"{site}\n{number}\n{player}".encode()).digest()
    return (int.from_bytes(digest[:6]) + 1) / 2**48 / weight_of_pot(pot_bb)
