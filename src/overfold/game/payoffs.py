"""What a hand pays at its end. Engines take these figures and know nothing of pots or rake."""

from typing import NamedTuple

from overfold.game.spot import Spot
from overfold.game.tree import TreeNode


class Payoff(NamedTuple):
    """In starting pots: what a player takes out, less what they put in since the spot began."""

    losing: tuple[float, float]
    """By player, with the worse hand. After a fold, with any hand."""
    swing: float
    """What the better hand gets beyond that; a tie gets half. It is 0 after a fold."""


def payoff_at(node: TreeNode, spot: Spot) -> Payoff:
    """At a fold or a showdown."""
    pot = spot.pot + 2 * node.matched
    lost, prize = -node.matched / spot.pot, (pot - spot.rake.taken(pot)) / spot.pot
    if node.kind == "fold":
        return Payoff((lost, lost + prize) if node.player == 0 else (lost + prize, lost), 0.0)
    return Payoff((lost, lost), prize)
