"""Which boards a solve deals, and the room that it needs."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from overfold.cards.deck import RELABELLED_CARDS, RELABELLED_COMBOS, Board
from overfold.cards.suits import symmetries
from overfold.game.payoffs import payoff_at
from overfold.game.spot import Spot
from overfold.game.tree import build_tree
from overfold.kernels.arrays import Integers
from overfold.kernels.vectors import LANES
from overfold.solver.engine import boards
from overfold.solver.engine.terminals import CARD_SUMS, TILE
from overfold.solver.engine.visits import StreetVisit, action_slots, plan_visit
from overfold.solver.protocol import HeldStrategy, Layout

_TURN_SHARES = 8
_NODE_BYTES = 2000  # As measured: a node of the tree, and its part in both players' visits.
_DEAL_BYTES = 700


class HeadsUpLayout(Layout):
    players = 2

    def __init__(
        self, spot: Spot, held: Sequence[HeldStrategy], *, relabellings: Sequence[int], few_rivers: bool
    ) -> None:
        """Suit isomorphism uses those ``relabellings`` that leave the board, ranges and locks as they are."""
        board, weights = spot.setup.board, spot.setup.weights
        self.spot, self.held, self.few_rivers, self.tree = spot, held, few_rivers, build_tree(spot)
        self.weights = weights / weights.max(axis=1, keepdims=True)
        kept = [board, *((card,) for lock in held for card in lock.board[len(board) :])]
        fitting = symmetries(kept, [weights, *(lock.strategy for lock in held)])
        self.relabellings = [index for index in fitting if index in relabellings]
        self.dealt = boards.list_deals(board, self.relabellings, few_rivers=few_rivers)
        self.slots = [action_slots(street) for street in self.tree]
        self.rows = np.array([used for _, used in self.slots])
        self.deals = boards.deal_table(self.dealt, weights)
        self.cells = boards.place_tables(self.deals, self.rows)
        self.row_size = (int(self.deals["width"].max()) + LANES) | LANES
        """Room for the spare place too. An odd number of vectors keeps rows out of each other's way in the cache."""
        later = np.flatnonzero(self.deals["street"] == 1)
        stride = -(-len(later) // _TURN_SHARES) if len(board) == 4 else 1
        self.shares = np.append(later[::stride], len(self.dealt))

    @cached_property
    def visits(self) -> list[list[StreetVisit]]:
        """By visitor and street."""
        return [
            plan_visit(self.tree, player, partial(payoff_at, player=player, spot=self.spot))
            for player in range(2)
        ]

    @cached_property
    def scratch_sizes(self) -> list[tuple[int, int, int]]:
        """For each of three streets: floats of rows, floats of columns, and copies of the columns of values."""
        sizes = [(0, 0, 1)] * 3
        for index, street in enumerate(self.tree):
            lanes = boards.padded(np.array(sum(node.kind == "deal" for node in street)))
            copies = max(len(self.shares) - 1, 1) if index == 0 else 1
            rows = max(own[index].rows for own in self.visits)
            sizes[index] = rows * self.row_size, int(lanes) * self.row_size, copies
        return sizes

    def memory(self, *, compact: bool, threads: int) -> int:
        top, *later = (rows + columns * (1 + copies) for rows, columns, copies in self.scratch_sizes)
        scratch = top + self.useful(threads) * (sum(later) + 2 * self.row_size * LANES + CARD_SUMS + 2 * TILE)
        hands = 2 * len(self.dealt) * self.row_size * boards.BYTES_PER_HAND
        return 2 * self.cells * (2 if compact else 4) + 4 * scratch + hands

    def values_memory(self) -> int:
        return sum(map(len, self.tree)) * (4 * self.row_size + 8)

    def object_memory(self) -> int:
        return _NODE_BYTES * sum(map(len, self.tree)) + _DEAL_BYTES * len(self.dealt)

    def useful(self, threads: int) -> int:
        return max(1, min(threads, len(self.shares) - 1))

    def find(self, board: Board) -> tuple[int, Integers]:
        deal, cards, combos = 0, RELABELLED_CARDS[0], RELABELLED_COMBOS[0]
        for card in board[len(self.dealt[0].board) :]:
            known = self.dealt[deal]
            index = min(known.symmetries, key=lambda index: RELABELLED_CARDS[index, cards[card]])
            cards, combos = RELABELLED_CARDS[index, cards], RELABELLED_COMBOS[index, combos]
            deal = self._numbers[*known.board, cards[card]]
        return deal, combos

    @cached_property
    def _numbers(self) -> dict[Board, int]:
        return {deal.board: number for number, deal in enumerate(self.dealt)}
