"""The table as it is drawn, and the strip of seats that shows a line."""

from dataclasses import dataclass, replace

from overfold.game.table import TableState
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.node import PreflopNode
from overfold.preflop.rare_lines import UnsolvedLineError
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import verb_for
from overfold.text.display import action_colours, chips
from overfold.web.seating import Seating, seating_of


@dataclass(frozen=True)
class OfferedMove:
    action: str
    label: str
    verb: str
    line: str
    colour: str
    share: float
    taken: bool


@dataclass(frozen=True)
class StripSeat:
    name: str
    behind: float
    line: str
    when: str
    """``before``, ``now``, or ``later`` if all between fold."""
    moves: list[OfferedMove]


def drawn_table(table: PreflopTable, state: TableState, pot: float | None = None) -> Seating:
    """With the button at the bottom. No seat is the player's own."""
    players = range(len(table.stacks))
    bounties = [table.bounties[table.seat(each)] if table.bounties else 0.0 for each in players]
    notes = [f"◎ {chips(bounty)}" if bounty else "" for bounty in bounties]
    seats = seating_of(state, table.names, players[-1], {}, notes=notes)
    nobody = [replace(each, is_hero=False) for each in seats.players]
    return replace(seats, players=nobody, pot=state.pot if pot is None else pot)


def strip_at(node: PreflopNode) -> list[StripSeat]:
    strip = [_strip_seat(step.parent, "before", step.chosen) for step in node.path if step.parent]
    when = "now"
    while node.play:
        strip.append(_strip_seat(node, when))
        if "fold" not in node.actions:
            break
        try:
            node, when = node.child(node.actions.index("fold")), "later"
        except UnsolvedLineError:  # A look ahead is not worth a solve.
            break
    return strip


def offered_moves(node: PreflopNode, taken: int | None = None) -> list[OfferedMove]:
    # An all-in that only calls has the colour of a call.
    kinds = [move.label if move.word == "raise" else move.word for move in node.moves]
    colours, moment = action_colours(kinds), node.moment
    return [
        OfferedMove(
            action=move.label,
            label=_label(moment, move),
            verb=verb_for(moment, move),
            line=moment.after(move).line,
            colour=colours[kind],
            share=share,
            taken=number == taken,
        )
        for number, (move, kind, share) in enumerate(
            zip(node.moves, kinds, node.frequencies.values(), strict=True)
        )
    ]


def _strip_seat(node: PreflopNode, when: str, taken: int | None = None) -> StripSeat:
    player = node.moment.player
    name, behind = str(node.table.names[player]), node.moment.state.stacks[player]
    return StripSeat(name, behind, node.line, when, offered_moves(node, taken))


def _label(moment: Moment, move: PreflopMove) -> str:
    verb = verb_for(moment, move)
    if verb == "shoves":
        return "All-in"
    return f"Raise {chips(move.total)}" if move.word == "raise" else verb.removesuffix("s").capitalize()
