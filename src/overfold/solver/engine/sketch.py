"""A rough solve that gives the true one its start, at a quarter of the cost an iteration.

Rivers that are alike make a *family*, which has one table of regrets. Places are in order of strength, so a place
means much the same on each of them. In a *round*, one river of each family is dealt and stands for all, and they take
turns. That is chance sampling (Zinkevich, Johanson, Bowling and Piccione, 2007), in a game whose rivers are merged.
In the end each river takes its family's regrets. They are only a start, which the true solve corrects.
"""

from collections import defaultdict

import numpy as np

from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel
from overfold.kernels.vectors import LANES, aligned_zeros
from overfold.solver.engine.boards import Hands, place_tables
from overfold.solver.engine.layout import HeadsUpLayout
from overfold.solver.engine.traversal import Tables

FAMILY_SIZE = 4


class Sketch:
    def __init__(self, layout: HeadsUpLayout, true: Tables) -> None:
        self._true, self._rows = true, layout.rows
        families = families_of(layout)
        members, sizes = np.concatenate(families), np.array([len(family) for family in families])
        starts = sizes.cumsum() - sizes
        self._members, self._starts, self._sizes = members, starts, sizes
        self._chances = np.add.reduceat(true.deals["chance"][members], starts)

        shared = true.deals[members[starts]]
        shared["width"] = np.maximum.reduceat(true.deals["width"][members], starts)
        cells = place_tables(shared, layout.rows)
        deals = true.deals.copy()
        for field in ("width", "table"):
            deals[field][members] = shared[field].repeat(sizes, axis=0)
        # It is gone before the average is first written, so it adds nothing to the most memory in use.
        self.tables = true._replace(deals=deals, regrets=aligned_zeros(cells, true.regrets.dtype))

    def tables_for(self, rounds_done: int) -> Tables:
        """With the next round's chances. Families start at different members, so that a round has all suits."""
        turns = (np.arange(len(self._sizes)) + rounds_done) % self._sizes
        chances = self.tables.deals["chance"]
        chances[:] = 0
        chances[self._members[self._starts + turns]] = self._chances
        return self.tables

    def hand_over(self, first: int, last: int) -> None:
        """Give the true tables their regrets, for the deals from ``first`` up to ``last``."""
        rough, true = self.tables, self._true
        _copy(rough.deals, rough.regrets, true.deals, true.regrets, true.hands, self._rows, first, last)


def families_of(layout: HeadsUpLayout) -> list[list[int]]:
    """By number. A deal before the river is alone, and so is one with a lock."""
    locked = {layout.find(lock.board)[0] for lock in layout.held}
    families, rivers = [], defaultdict(list)
    for number, (board, parent, _, _) in enumerate(layout.dealt):
        if len(board) < 5 or number in locked:
            families.append([number])
            continue
        rank, suit = divmod(board[-1], 4)
        brings_flush = sum(card % 4 == suit for card in board) >= 3
        pairs = any(card // 4 == rank for card in board[:-1])
        rivers[parent, suit if brings_flush else None].append((pairs, rank, number))
    for alike in rivers.values():
        numbers, count = [number for _, _, number in sorted(alike)], max(round(len(alike) / FAMILY_SIZE), 1)
        families += [
            numbers[len(alike) * at // count : len(alike) * (at + 1) // count] for at in range(count)
        ]
    return sorted(families)


@kernel
def _copy(
    rough_deals: Integers,
    rough: Floats,
    deals: Integers,
    regrets: Floats,
    hands: Hands,
    rows: Integers,
    first: int,
    last: int,
) -> None:
    """Copy regrets place by place. Twins must play exactly alike, so each takes its twin's.

    ``rows`` (streets, 2 players) is the number of rows in a deal's table.
    """
    for number in range(first, last):
        deal, source = deals[number], rough_deals[number]
        for player in range(2):
            places, width = hands.places[number, player], deal.width[player]
            for row in range(rows[deal.street, player]):
                copy = regrets[deal.table[player] + row * width :][:width]
                original = rough[source.table[player] + row * source.width[player] :]
                if deal.symmetries == 1:
                    for place in range(width):
                        copy[place] = original[place]
                else:
                    for place in range(width):
                        copy[place] = original[places[place].twin // LANES]
