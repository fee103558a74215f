"""What a heads-up flop is worth."""

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.classes import equity


def shares(ranges: Floats, spr: Floats, aggressor: Integers) -> Floats:
    """Each class's share of the pot, by plain equity."""
    return equity(ranges[:, ::-1])
