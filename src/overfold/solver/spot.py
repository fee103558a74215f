"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.game.spot``."""

from overfold.game.spot import Spot

__all__ = ["Spot"]
