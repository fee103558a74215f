"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.strategy``."""

from overfold.strategy.node import Node
from overfold.strategy.reports import SolvedCombo

__all__ = ["Node", "SolvedCombo"]
