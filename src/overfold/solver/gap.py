"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.strategy.gap``."""

from overfold.strategy.gap import Causes, Gap

__all__ = ["Causes", "Gap"]
