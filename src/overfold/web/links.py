"""Addresses that open a spot on another page."""

from collections.abc import Sequence

from overfold.cards.deck import write_cards
from overfold.cards.ranges import result_text
from overfold.game.question import fields_of
from overfold.game.spot import Spot
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.theory.typed_rake import rake_fields
from overfold.web.addresses import amount, link, share


def to_solver(spot: Spot, locks: Sequence[object] = (), line: str = "", left_out: str = "") -> str:
    return link("/solver", **fields_of(spot), locks="\n".join(map(str, locks)), line=line, left_out=left_out)


def from_cursor(cursor: Cursor) -> dict[str, str]:
    """The calculator and the Ranges page at a node: the bet that is faced, or else the first on offer."""
    if cursor.node.kind != "decision":
        return {}
    player, bet = cursor.node.player, bet_faced(cursor)
    mine, theirs = (
        result_text(cursor.weights(each) / cursor.reach[each].max(), cursor.board)
        for each in (player, 1 - player)
    )
    hands = {"board": write_cards(cursor.board), "range": mine, "vs": theirs}
    raked = rake_fields(cursor.spot.rake)
    if bet is None:
        if not cursor.sizes:
            return {}
        fields = raked | {"pot": amount(cursor.pot), "bet": share(next(iter(cursor.sizes.values())))}
        return {"Calculator": link("/", **fields), "Ranges": link("/ranges", **hands, **fields, view="bluff")}
    fields = raked | {"pot": amount(bet.pot), "bet": amount(bet.size)}
    if bet.raise_to is None:
        return {"Calculator": link("/", **fields), "Ranges": link("/ranges", **hands, **fields)}
    fields |= {"raise_to": amount(bet.raise_to), "raiser_in": amount(bet.raiser_in) if bet.raiser_in else ""}
    return {"Calculator": link("/", **fields), "Ranges": link("/ranges", **hands, view="equity")}
