"""The end of the betting: the ranges that are left, and the way on to the postflop solver."""

from overfold.preflop.moments import sees_flop
from overfold.preflop.node import PreflopNode
from overfold.preflop.wording import final_pot
from overfold.theory.typed_rake import rake_fields
from overfold.web.addresses import amount, link

FIRST_FLOP = "Ks9h5d"


def why_no_flop(node: PreflopNode) -> str:
    """Empty if the postflop solver can go on from here."""
    state = node.moment.state
    if state.is_uncontested:
        return "Everyone else has folded, so there is no flop."
    if not sees_flop(node.moment.state):
        return "No betting is left after an all-in, so there is no flop to solve."
    if len(state.left) > 2:
        return f"The postflop solver takes two players on a flop, and {len(state.left)} are in."
    return ""


def to_flop(node: PreflopNode, oop_range: str, ip_range: str) -> str:
    table, state = node.table, node.moment.state
    stacks = [state.stacks[player] for player in (*state.left, *state.folded)]
    if table.prizes:
        money = {"stacks": "/".join(map(amount, stacks)), "prizes": "/".join(map(amount, table.prizes))}
    else:
        money = {"stack": amount(min(stacks[:2])), **rake_fields(table.rake)}
    pot = amount(final_pot(node))
    return link("/solver", board=FIRST_FLOP, oop_range=oop_range, ip_range=ip_range, pot=pot, **money)
