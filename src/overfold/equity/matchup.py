"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.equity.pairing``."""

from overfold.equity.pairing import ComboEquity, Pairing, RangeEquity, range_equity

__all__ = ["ComboEquity", "Matchup", "RangeEquity", "range_equity"]

Matchup = Pairing
