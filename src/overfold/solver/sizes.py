"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.game.sizes``."""

from overfold.game.sizes import BetSize, Choices

__all__ = ["BetSize", "Choices"]
