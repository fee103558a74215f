"""Whether everyone who is left in a tournament can be at one hand's table.

No site says so. But chips are neither made nor lost, so the last table has them all, and has the same total to the end.
"""

import math
from collections.abc import Sequence

from overfold.histories.hand import UNIT, Hand
from overfold.histories.replay import Replay
from overfold.text.display import chips, counted
from overfold.theory.icm import MOST_SEATS

_ROUND = 50 * UNIT  # Starting stacks, rebuys and add-ons are multiples of it.
_TOO_FEW_TO_STAY = 3  # A table of so few is filled or broken up if there is another.
_LEVELS_TO_HALVE = 2  # No field halves faster.


def chips_at(hand: Hand) -> int:
    return sum(stack or 0 for stack in hand.stacks.values())


def are_same(total: int, other: int) -> bool:
    """A site may print very large stacks to seven digits."""
    return math.isclose(total, other, rel_tol=1e-6)


def why_not_priced(replay: Replay) -> str | None:
    """Why this hand, by itself, cannot be graded for prizes."""
    hand, total = replay.hand, chips_at(replay.hand)
    table, level = hand.event.table or 1, hand.event.level
    if not hand.tournament:
        return "this is not a tournament hand"
    if None in hand.stacks.values():
        return "the hand does not show every stack"
    if len(replay.paid) > MOST_SEATS:
        return f"prize money is worked out for at most {MOST_SEATS} players"
    if table > 1 and level is not None and level <= 1 + _LEVELS_TO_HALVE * math.log2(table):
        return f"level {level} is too early for a tournament of {table} tables or more to be down to one"
    if table > 1 and len(set(hand.stacks.values())) == 1 and len(hand.stacks) > 2:
        return f"this is the first hand at table {table}, so there are other tables"
    if len(hand.stacks) > _TOO_FEW_TO_STAY and not are_same(total, round(total / _ROUND) * _ROUND):
        return f"the {_written(total)} at this table are no whole number of starting stacks, so others have the rest"
    if any(stack and name not in replay.paid for name, stack in hand.stacks.items()):
        return "a player with chips is not dealt in"
    return None


def why_larger(hand: Hand, others: Sequence[Hand]) -> str | None:
    """What ``others``, of the same tournament, show against its table being the last."""
    total = chips_at(hand)
    for other in sorted(others, key=chips_at, reverse=True):
        theirs = chips_at(other)
        later = bool(hand.played_at and other.played_at and other.played_at >= hand.played_at)
        if not are_same(total, theirs) and (theirs > total or later):
            where = f"hand {other.id} of this tournament has {_written(theirs)} at its table"
            return f"{where}, and this one {_written(total)}: players or chips still come and go"
        if later and other.event.table != hand.event.table:
            return f"hand {other.id} of this tournament is played no earlier, at another table"
    return None


def is_surely_whole(hand: Hand, others: Sequence[Hand]) -> bool:
    """In a format with one table, or where these very chips were played down to two players."""
    seated = {len(each.stacks) for each in (hand, *others) if are_same(chips_at(each), chips_at(hand))}
    return hand.event.one_table or (2 in seated and max(seated) > _TOO_FEW_TO_STAY)


def table_in_words(hand: Hand) -> str:
    return f"{counted(len(hand.stacks), 'player')} with {_written(chips_at(hand))}"


def _written(total: int) -> str:
    return f"{chips(total / UNIT)} chips"
