"""The order in which hands are graded, so that the first so many are a sample whose bias is known.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand has a weight, which grows with its pot, and a
uniform draw; its *rank* is the draw over the weight, and the lowest ranks are graded first.
"""

import hashlib

from overfold.store.reviews import Flop

_POWER = 0.75  # Large pots lose more, but not in proportion, and small ones have errors of their own.


def weight_of(flop: Flop) -> float:
    return float(max(flop.pot_bb, 1) ** _POWER)


def rank_of(flop: Flop) -> float:
    """It is the same in every run, under every filter and in every data folder."""
    digest = hashlib.sha256(f"{flop.site}\n{flop.number}\n{flop.key.player}".encode()).digest()
    return (int.from_bytes(digest[:6]) + 1) / 2**48 / weight_of(flop)
