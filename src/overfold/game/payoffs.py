"""What a hand pays at its end. Engines take these figures and know nothing of pots, rake or prizes."""

from typing import NamedTuple

from overfold.game.spot import Spot
from overfold.game.tree import TreeNode


class Payoff(NamedTuple):
    """What one of two players ends with, beyond giving up the starting pot, over what that pot is worth to them.

    In prize money the two players' figures differ, and a tie is not midway. After a fold, all three are the same.
    """

    losing: float
    tying: float
    winning: float


def payoff_at(node: TreeNode, player: int, spot: Spot) -> Payoff:
    """At a fold or a showdown."""
    if node.kind == "fold":
        return Payoff(*[_taking(spot, player, node.matched, float(node.player != player))] * 3)
    return Payoff(*(_taking(spot, player, node.matched, share) for share in (0.0, 0.5, 1.0)))


def pot_worth(spot: Spot, player: int) -> float:
    """The starting pot in the unit of EVs: chips, or prize money."""
    tournament = spot.setup.tournament
    return tournament.pot_worth(player) if tournament else spot.pot


def sunk(node: TreeNode, player: int, spot: Spot) -> float:
    """What the player has put in since the spot began, in that unit."""
    put_in, tournament = node.before + node.wagers[player], spot.setup.tournament
    return tournament.money(player, 0, 0) - tournament.money(player, put_in, 0) if tournament else put_in


def pot_after_rake(node: TreeNode, spot: Spot) -> float:
    """The chips that the winners of a river among three share. A bet that nobody called is in it, and is not raked."""
    table = node.table
    return table.pot - spot.rake.taken(table.pot - table.uncalled)


def _taking(spot: Spot, player: int, matched: float, share: float) -> float:
    if tournament := spot.setup.tournament:
        gained = tournament.money(player, matched, share) - tournament.money(player, 0, 0)
        return gained / tournament.pot_worth(player)
    pot = spot.pot + 2 * matched
    return (share * (pot - spot.rake.taken(pot)) - matched) / spot.pot
