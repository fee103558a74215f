"""Solving the next street afresh, from the ranges that a line leaves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from overfold.cards.deck import unblocked, write_cards
from overfold.cards.ranges import range_of
from overfold.game.spot import Spot
from overfold.strategy.cursor import Cursor

TRACE = 0.002  # Of the likeliest hand's weight: less is the solver's noise, and only slows the solve.


def next_spot(
    cursor: Cursor,
    card: int,
    sizes: Mapping[str, Any],
    holding: Sequence[int | None] = (None, None),
    max_raises: int = 1,
) -> Spot:
    """The spot after ``card``, where ``cursor`` is the end of a street's betting.

    A combo in ``holding`` stays in its player's range, with a trace of weight, even if it should not be there.
    """
    board, ranges = (*cursor.board, card), []
    for reach, combo in zip(cursor.reach * unblocked(board), holding, strict=True):
        weights = (reach / reach.max()).round(4) if reach.any() else reach
        weights = np.where(weights >= TRACE, weights, 0.0)
        if combo is not None:
            weights[combo] = max(weights[combo], TRACE)
        ranges.append(range_of(weights))
    before = cursor.spot
    pot = round(cursor.pot, 9)

    def left_of(stack: float) -> float:
        return max(round(stack - cursor.node.matched, 9), pot / 1000)

    icm = None
    if tournament := before.setup.tournament:
        stacks = [*map(left_of, tournament.stacks[:2]), *tournament.stacks[2:]]
        icm = {"stacks": stacks, "prizes": list(tournament.prizes)}
    return Spot(
        write_cards(board),
        ranges[0],
        ranges[1],
        pot=pot,
        stack=left_of(before.stack),
        sizes=sizes,
        max_raises=max_raises,
        rake=before.rake,
        chip=before.chip,
        icm=icm,
    )
