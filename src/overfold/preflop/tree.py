"""Every decision and ending from some moment on, and the same as flat arrays for the kernels."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.offers import Offer

_FOLLOWED = 150  # Decisions at each depth, when a tree's size is estimated.


class TreeLinks(NamedTuple):
    """Decisions are numbered depth first. Each of their moves has a *row*, and one decision's rows are adjacent.

    Arrays of ranges have a further row for each player after those, with what they hold at the root.
    """

    player: Integers
    """By decision: who acts."""
    first_row: Integers
    """By decision, and one beyond the last."""
    entry: Integers
    """By decision: the row that leads to it. For the root it is the first row beyond the moves."""
    beyond: Integers
    """By decision: the first that does not follow from it."""
    latest: Integers
    """By row and player: the row of their last move, that one included."""

    def decisions_by_row(self) -> Integers:
        return np.repeat(np.arange(len(self.player)), np.diff(self.first_row))

    def by_decision(self, combine: np.ufunc, by_row: Floats) -> Floats:
        """Combine each decision's rows. It is ``combine.reduceat``, which is several times slower on wide rows."""
        counts, combined = np.diff(self.first_row), by_row[self.first_row[:-1]]
        for move in range(1, counts.max()):
            having = np.flatnonzero(counts > move)
            combined[having] = combine(combined[having], by_row[self.first_row[having] + move])
        return combined


class PreflopTree(NamedTuple):
    decisions: list[Moment]
    offered: list[list[PreflopMove]]
    """By decision."""
    reached: list[Moment]
    """By row: the next decision or the ending, once those who have no choice have folded."""
    links: TreeLinks


def build_tree(root: Moment, offer: Offer) -> PreflopTree:
    players = len(root.state.paid)
    decisions, reached, offered = list[Moment](), list[Moment](), list[list[PreflopMove]]()
    entries, beyond = list[int](), list[int]()
    latest: list[list[int]] = []

    def add(moment: Moment, moves: list[PreflopMove], entry: int, before: list[int]) -> None:
        decision, first = len(decisions), len(reached)
        decisions.append(moment)
        offered.append(moves)
        entries.append(entry)
        beyond.append(0)
        following = [next_decision(moment.after(move), offer) for move in moves]
        for row, (after, _) in enumerate(following, first):
            reached.append(after)
            latest.append([*before[: moment.player], row, *before[moment.player + 1 :]])
        for row, (after, its_moves) in enumerate(following, first):
            if its_moves:
                add(after, its_moves, row, latest[row])
        beyond[decision] = len(decisions)

    at_root = list(range(-players, 0))  # Counted from the end, which is not known yet.
    add(*next_decision(root, offer), -players, at_root)
    rows = len(reached) + players
    links = TreeLinks(
        player=np.array([moment.player for moment in decisions]),
        first_row=np.cumsum([0, *map(len, offered)]),
        entry=np.array(entries) % rows,
        beyond=np.array(beyond),
        latest=np.array([*latest, at_root]) % rows,
    )
    return PreflopTree(decisions, offered, reached, links)


def next_decision(moment: Moment, offer: Offer) -> tuple[Moment, list[PreflopMove]]:
    """With its moves. At an ending there are none."""
    while not moment.is_ending:
        if moves := offer(moment):
            return moment, moves
        moment = moment.after(moment.giving_up)
    return moment, []


def count_decisions(root: Moment, offer: Offer) -> int:
    """Exact for a small tree. A large one is estimated in a moment, from a sample at each depth."""

    def following(moment: Moment, moves: list[PreflopMove]) -> Iterator[tuple[Moment, list[PreflopMove]]]:
        return filter(lambda each: each[1], (next_decision(moment.after(move), offer) for move in moves))

    level, total, stands_for, sampler = [next_decision(root, offer)], 0.0, 1.0, random.Random(0)
    while level:
        total += stands_for * len(level)
        if len(level) > _FOLLOWED:
            stands_for *= len(level) / _FOLLOWED
            level = sampler.sample(level, _FOLLOWED)
        level = [each for decision in level for each in following(*decision)]
    return round(total)
