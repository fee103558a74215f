"""Addresses that carry a spot from one page to another."""

from collections.abc import Sequence

from overfold.cards.deck import write_cards
from overfold.cards.ranges import result_text
from overfold.display import pot_share
from overfold.solver.gap import bet_faced
from overfold.solver.position import Position
from overfold.solver.question import fields_of
from overfold.solver.spot import Spot
from overfold.web.pages import amount, link


def to_solver(spot: Spot, locks: Sequence[object] = (), line: str = "") -> str:
    return link("/solver", **fields_of(spot), locks="\n".join(map(str, locks)), line=line)


def from_position(position: Position) -> dict[str, str]:
    """The calculator and the Ranges page at a node: the bet that is faced, or else the first on offer."""
    if position.node.kind != "decision":
        return {}
    player, bet = position.node.player, bet_faced(position)
    mine, theirs = (
        result_text(position.weights(seat) / position.reach[seat].max(), position.board)
        for seat in (player, 1 - player)
    )
    hands = {"board": write_cards(position.board), "range": mine, "vs": theirs}
    rake = position.spot.rake
    raked = {
        "rake": f"{100 * rake.rate:.10g}%" if rake.rate else "",
        "rake_cap": amount(rake.cap) if rake.rate and rake.cap is not None else "",
    }
    if bet is None:
        if not position.sizes:
            return {}
        sizes = {"pot": amount(position.pot), "bet": pot_share(next(iter(position.sizes.values())))}
        return {
            "Calculator": link("/", **raked, **sizes),
            "Ranges": link("/ranges", **hands, **sizes, view="bluff"),
        }
    sizes = {"pot": amount(bet.pot), "bet": amount(bet.size)}
    if bet.raise_to is None:
        return {"Calculator": link("/", **raked, **sizes), "Ranges": link("/ranges", **hands, **sizes)}
    raised = link(
        "/",
        **raked,
        **sizes,
        raise_to=amount(bet.raise_to),
        raiser_in=amount(bet.raiser_in) if bet.raiser_in else "",
    )
    return {"Calculator": raised, "Ranges": link("/ranges", **hands, view="equity")}
