"""Hands that nobody played, at the usual table of written lines, with a big blind of one chip."""

from collections.abc import Iterable

from overfold.game.line import STACK, USUAL_SEATS, USUAL_TABLE, Step
from overfold.game.table import TableState
from overfold.game.terms import PREFLOP
from overfold.histories.hand import UNIT, Hand
from overfold.histories.replay import Move, Replay


def play(steps: Iterable[Step]) -> tuple[list[Move], TableState]:
    """The moves that these steps make on any streets, and the table after them."""
    table, moves = USUAL_TABLE._replace(min_bet=0.01), []  # A studied size may be under a big blind.
    for step in steps:
        before = table if table.waiting else table.next_street()
        table = before.apply(step.action, step.size)
        moves.append(move_between(before, table, step))
    return moves, table


def move_between(before: TableState, after: TableState, step: Step) -> Move:
    """The one that leads from one state to the next, where a chip is a big blind."""
    player = before.waiting[0]
    amounts = before.gathered, before.wagers[player], before.stacks[player], before.faced
    pot, wager, behind, faced = map(_units, amounts)
    total, left, middle = _units(after.wagers[player]), len(before.left), _units(sum(before.wagers))
    return Move(before.street, step.player, step.action, pot, wager, behind, faced, total, left, middle)


def made_up(steps: Iterable[Step], board: str) -> Replay:
    """Its ``hand`` lists only the blinds, and nobody is paid."""
    moves, table = play(steps)
    hand = Hand("", "", None, "no-limit", False, "", UNIT, {}, board=board, button=len(USUAL_SEATS))
    for number, seat in enumerate(USUAL_SEATS, 1):
        hand.seat(number, seat, STACK * UNIT)
    for seat, blind in zip(USUAL_SEATS[:2], USUAL_TABLE.wagers, strict=False):
        hand.add(PREFLOP, seat, "blind", _units(blind))
    paid: dict[str, int] = dict(zip(USUAL_SEATS, map(_units, table.stakes), strict=True))
    return Replay(hand, moves, sum(paid.values()), {USUAL_SEATS[each] for each in table.left}, paid, {})


def _units(big_blinds: float) -> int:
    return round(big_blinds * UNIT)
