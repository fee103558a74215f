"""The kernels of counterfactual regret minimisation over classes of hands, for any number of players.

Zinkevich et al., "Regret minimization in games with incomplete information", 2007, with the discounts of Brown and
Sandholm, "Solving imperfect-information games via discounted regret minimization", 2019.

Unless said otherwise, an array is float32, by row of the tree (see ``TreeLinks``) and by class. The *hero* is the
player whose values a pass works out. They are EVs, given the hero's class and the line.

Cards are removed between every pair of players: an opponent's range is weighed by how well each class goes with the
hero's hand, and with what each of the others has shown, those who folded among them.
"""

from typing import NamedTuple

import numpy as np

from overfold.kernels.arrays import Flags, Floats, Integers
from overfold.kernels.jit import kernel, summing
from overfold.preflop.classes import CLASSES
from overfold.preflop.tree import TreeLinks

RANKS = 13
RIVALS = 2
"""In a pot with more opponents, no equity is followed."""
_ZERO, _ONE, _TINY = np.float32(0), np.float32(1), np.float32(1e-30)
_PER_CARD = np.array(
    [1.5 if row == column else 1 if row < column else 3 for row in range(RANKS) for column in range(RANKS)],
    np.float32,
)
"""By class: its combos that hold one card of its row's rank, and as many of its column's. A pair has both halves."""


class Holdings(NamedTuple):
    """What a strategy leaves each player with."""

    strategy: Floats
    """How often each class makes the row's move."""
    ranges: Floats
    """The share of each class that the mover holds after it."""
    room: Floats
    """How much of that range a hand of each class leaves, against the mean. Others hold it so much more often."""


class EndValues(NamedTuple):
    """Where a pass stops, the hero's value is ``fixed + offset``, plus ``slope * equity`` for each rival."""

    stops: Flags
    """By row and player: whether nothing that follows matters to them."""
    fixed: Floats
    """By row and player."""
    slots: Integers
    """By row and player, or -1 where their cards do not matter."""
    offsets: Floats
    """By slot and class."""
    rivals: Integers
    """By slot, and for up to ``RIVALS`` opponents: the player, or -1."""
    slopes: Floats
    """In the same shape."""
    won: Floats
    """169 by 169: the combos of the row's class that one hand of the column's meets, times its equity against them."""


class PassMemory(NamedTuple):
    chances: Floats
    """That an opponent makes the row's move, given the hero's class."""
    met: Floats
    """That the opponents make all their moves up to the row's."""
    values: Floats
    live: Flags
    """By row: whether the pass goes there."""
    scratch: Floats
    """3 by 169."""


@kernel
def spread(tree: TreeLinks, player: int, holdings: Holdings, trembles: Floats) -> None:
    """Work out a player's ranges from their strategy. No class makes a move less often than it ``trembles``."""
    _spread(tree, player, holdings, trembles)


@kernel
def descend(
    tree: TreeLinks, hero: int, holdings: Holdings, ends: EndValues, memory: PassMemory, least: float
) -> None:
    """Find the opponents' chances and the values of the endings, but for lines that come less often than ``least``."""
    _descend(tree, hero, holdings, ends, memory, np.float32(least))


@kernel
def ascend(tree: TreeLinks, hero: int, strategy: Floats, memory: PassMemory, best: Flags) -> None:
    """After ``descend``, find each row's value and the root's. The hero takes the ``best`` move at those decisions."""
    _ascend(tree, hero, strategy, memory, best)


@kernel
def learn(
    tree: TreeLinks,
    hero: int,
    strategy: Floats,
    memory: PassMemory,
    regrets: Floats,
    free: Flags,
    kept: Floats,
) -> None:
    """After ``ascend``, add to the regrets of the hero's ``free`` decisions, and match the strategy to them.

    ``kept`` is the share of a positive regret that is carried over, and of a negative one. A regret counts by the root
    of how often the opponents come to its decision. Counted in full, as is usual, a line that they have given up
    would stay as it was in the first iterations.
    """
    _learn(tree, hero, strategy, memory, regrets, free, kept)


@kernel
def blend(sums: Floats, ranges: Floats, kept: float, added: float) -> None:
    """Set ``sums`` to ``kept * sums + added * ranges``, without the temporary arrays that numpy would make."""
    flat_sums, flat_ranges, old, new = sums.ravel(), ranges.ravel(), np.float32(kept), np.float32(added)
    for place in range(len(flat_sums)):
        flat_sums[place] = old * flat_sums[place] + new * flat_ranges[place]


@summing
def _opposing(held: Floats, left: Floats) -> np.float32:
    """Set ``left`` to the combos of the range ``held`` that a hand of each class leaves. Returns all its combos.

    A hand takes away the combos with either of its cards, and so itself twice.
    """
    for rank in range(RANKS):
        with_card = _ZERO
        for other in range(RANKS):
            across, down = RANKS * rank + other, RANKS * other + rank
            with_card += held[across] * _PER_CARD[across] + held[down] * _PER_CARD[down]
        left[rank] = with_card
    total = _ZERO
    for rank in range(RANKS):
        total += left[rank] + left[rank]
    for row in range(RANKS - 1, -1, -1):  # The first row holds the sums by rank, so it is written last.
        rest = total - left[row]
        for column in range(RANKS):
            left[RANKS * row + column] = rest - left[column] + held[RANKS * row + column]
    return total


@summing
def _spread(tree: TreeLinks, player: int, holdings: Holdings, trembles: Floats) -> None:
    for decision in range(len(tree.player)):
        if tree.player[decision] != player:
            continue
        before = holdings.ranges[tree.latest[tree.entry[decision], player]]
        for row in range(tree.first_row[decision], tree.first_row[decision + 1]):
            after, room, share, least = (
                holdings.ranges[row],
                holdings.room[row],
                holdings.strategy[row],
                trembles[row],
            )
            for hand in range(CLASSES):
                after[hand] = max(before[hand] * max(share[hand], least[hand]), _TINY)
            scale = np.float32(1326 / 1225) / _opposing(after, room)
            for hand in range(CLASSES):
                room[hand] *= scale


@summing
def _room_beside(latest: Integers, hero: int, opponent: int, room: Floats, tilt: Floats) -> None:
    """Set ``tilt`` to what the moves of all but these two players do to the chance of each class."""
    for hand in range(CLASSES):
        tilt[hand] = _ONE
    for player in range(len(latest)):
        if player != hero and player != opponent:
            theirs = room[latest[player]]
            for hand in range(CLASSES):
                tilt[hand] *= theirs[hand]


@summing
def _descend(
    tree: TreeLinks, hero: int, holdings: Holdings, ends: EndValues, memory: PassMemory, least: np.float32
) -> None:
    memory.live[:] = False
    memory.live[tree.entry[0]] = True
    memory.met[tree.entry[0]] = _ONE
    decision = 0
    while decision < len(tree.player):
        entry, first, beyond = tree.entry[decision], tree.first_row[decision], tree.first_row[decision + 1]
        if not memory.live[entry] or ends.stops[entry, hero]:
            decision = tree.beyond[decision]
            continue
        acts, before = tree.player[decision] == hero, memory.met[entry]
        if not acts:
            _chances(tree, decision, hero, holdings, memory)
        for row in range(first, beyond):
            met, chance, total = memory.met[row], memory.chances[row], _ZERO
            for hand in range(CLASSES):
                met[hand] = before[hand] if acts else before[hand] * chance[hand]
                total += met[hand]
            memory.live[row] = total >= least * CLASSES
            if memory.live[row] and ends.stops[row, hero]:
                _end_value(tree, row, hero, holdings, ends, memory)
        decision += 1


@summing
def _chances(tree: TreeLinks, decision: int, hero: int, holdings: Holdings, memory: PassMemory) -> None:
    """Of each move at an opponent's decision."""
    tilt, held, total = memory.scratch[0], memory.scratch[1], memory.scratch[2]
    first, beyond = tree.first_row[decision], tree.first_row[decision + 1]
    _room_beside(tree.latest[first], hero, tree.player[decision], holdings.room, tilt)
    for hand in range(CLASSES):
        total[hand] = _ZERO
    for row in range(first, beyond):
        after, chance = holdings.ranges[row], memory.chances[row]
        for hand in range(CLASSES):
            held[hand] = after[hand] * tilt[hand]
        _opposing(held, chance)
        for hand in range(CLASSES):
            total[hand] += chance[hand]
    for hand in range(CLASSES):
        total[hand] = _ONE / total[hand]
    for row in range(first, beyond):
        chance = memory.chances[row]
        for hand in range(CLASSES):
            chance[hand] *= total[hand]


@summing
def _end_value(
    tree: TreeLinks, row: int, hero: int, holdings: Holdings, ends: EndValues, memory: PassMemory
) -> None:
    value, slot, fixed = memory.values[row], ends.slots[row, hero], ends.fixed[row, hero]
    if slot < 0:
        for hand in range(CLASSES):
            value[hand] = fixed
        return
    offset = ends.offsets[slot]
    for hand in range(CLASSES):
        value[hand] = fixed + offset[hand]
    for place in range(RIVALS):
        if ends.rivals[slot, place] >= 0:
            _add_equity(
                tree, row, hero, ends.rivals[slot, place], ends.slopes[slot, place], holdings, ends, memory
            )


@summing
def _add_equity(
    tree: TreeLinks,
    row: int,
    hero: int,
    rival: int,
    slope: np.float32,
    holdings: Holdings,
    ends: EndValues,
    memory: PassMemory,
) -> None:
    """To the row's value, ``slope`` times the hero's equity against one rival."""
    value = memory.values[row]
    held, wins, met = memory.scratch[0], memory.scratch[1], memory.scratch[2]
    _room_beside(tree.latest[row], hero, rival, holdings.room, held)
    theirs, total = holdings.ranges[tree.latest[row, rival]], _ZERO
    for hand in range(CLASSES):
        held[hand] *= theirs[hand]
        total += held[hand]
        wins[hand] = _ZERO
    for other in range(CLASSES):
        weight, against = held[other], ends.won[other]
        if weight < np.float32(1e-6) * total:  # Most of a range, most of the time.
            held[other] = _ZERO
            continue
        for hand in range(CLASSES):
            wins[hand] += weight * against[hand]
    _opposing(held, met)
    for hand in range(CLASSES):
        value[hand] += slope * wins[hand] / met[hand]


@summing
def _ascend(tree: TreeLinks, hero: int, strategy: Floats, memory: PassMemory, best: Flags) -> None:
    for decision in range(len(tree.player) - 1, -1, -1):
        entry, first, beyond = tree.entry[decision], tree.first_row[decision], tree.first_row[decision + 1]
        acts, value, weights, is_first = (
            tree.player[decision] == hero,
            memory.values[entry],
            memory.scratch[0],
            True,
        )
        for row in range(first, beyond):
            if not memory.live[row]:
                continue
            after, share = memory.values[row], strategy[row] if acts else memory.chances[row]
            if is_first:
                for hand in range(CLASSES):
                    value[hand], weights[hand] = after[hand], share[hand] + _TINY
            elif acts and best[decision]:
                for hand in range(CLASSES):
                    value[hand] = max(value[hand], after[hand])
            else:  # A running mean, so that the moves which are left out count for nothing.
                for hand in range(CLASSES):
                    weights[hand] += share[hand]
                    value[hand] += (after[hand] - value[hand]) * share[hand] / weights[hand]
            is_first = False


@summing
def _learn(
    tree: TreeLinks,
    hero: int,
    strategy: Floats,
    memory: PassMemory,
    regrets: Floats,
    free: Flags,
    kept: Floats,
) -> None:
    total, if_positive, if_negative = memory.scratch[0], kept[0], kept[1]
    for decision in range(len(tree.player)):
        entry, first, beyond = tree.entry[decision], tree.first_row[decision], tree.first_row[decision + 1]
        if tree.player[decision] != hero or not memory.live[first] or not free[decision]:
            continue
        met, value, mass = memory.met[entry], memory.values[entry], _TINY
        for hand in range(CLASSES):
            total[hand] = _ZERO
            mass += met[hand]
        pace = _ONE / np.sqrt(mass)
        for row in range(first, beyond):
            regret, after = regrets[row], memory.values[row]
            for hand in range(CLASSES):
                old, new = regret[hand], pace * met[hand] * (after[hand] - value[hand])
                regret[hand] = old * (if_positive if old > 0 else if_negative) + new
                total[hand] += max(regret[hand], _ZERO)
        for row in range(first, beyond):
            regret, share = regrets[row], strategy[row]
            for hand in range(CLASSES):
                if total[hand] > _TINY:
                    share[hand] = max(regret[hand], _ZERO) / total[hand]
