"""What hands are like on each flop: tables that describe any two ranges there in under a millisecond.

Combos of one class whose suits matter alike on a flop are one *group*. A flop has about 400.
"""

import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from overfold.cards.deck import COMBOS, RELABELLED_CARDS, RELABELLED_COMBOS, Board, held, unblocked
from overfold.cards.grid import CELL_OF
from overfold.cards.strength import CARD_BITS, mask_of, rank_hands
from overfold.game.textures import straights
from overfold.kernels.arrays import Floats, Integers
from overfold.kernels.jit import kernel
from overfold.survey.flops import canonical

_RUN_OUTS = np.array(list(itertools.combinations(range(49), 2)))
_RIVERS = 990  # The run-outs that two hands leave.
_STRONG = 50  # What the nuts count for in a cooler. Sums over all run-outs then fit in 16 bits.
_PERCENTILES = (0.995, 0.985, 0.97, 0.94, 0.9, 0.83, 0.72, 0.55, 0.3)
_TINY = np.float32(1e-9)


class FlopTable(NamedTuple):
    group_of: Integers
    """By combo; -1 where the flop blocks it."""
    classes: Integers
    sizes: Floats
    traits: Floats
    """By group, what does not depend on the ranges: ranks, draws, and how strong it gets on the turn and river."""
    board: Floats
    meetings: Floats
    """How many combos of the column's group can be dealt beside one hand of the row's."""
    wins: Floats
    """Those, times the row's equity against them."""
    coolers: Floats
    """How often the row's hand beats one of the column's that is itself strong on the river."""
    levels: Integers
    """Of strength on the flop."""


def table_of(flop: Board, folder: Path) -> FlopTable:
    """Worked out once for all flops that differ only by their suits' names, and kept in the folder."""
    known = canonical(flop)
    path = folder / f"{'-'.join(map(str, known))}.npz"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, **_work_out(known)._asdict())
    with np.load(path) as file:
        table = FlopTable(**file)
    relabelling = next(at for at, cards in enumerate(RELABELLED_CARDS) if {*cards[list(flop)]} == {*known})
    return table._replace(group_of=table.group_of[RELABELLED_COMBOS[relabelling]])


def describe(table: FlopTable, weights: Floats) -> tuple[Floats, Floats, Floats]:
    """Describe pairs of ranges, given as the share of each group that is held, by player, pair and group.

    The results are each hand's figures against the other range, its equity first; each range's own figures; and
    the combos that each hand meets.
    """
    theirs = weights[::-1]
    met = _times(theirs, table.meetings) + _TINY
    equity = _times(theirs, table.wins) / met
    figures = [equity]
    strong = equity[::-1] ** 2
    for part in (strong, strong**3, strong**8, (1 - equity[::-1]) ** 3):
        tier = theirs * part
        figures.append(_times(tier, table.wins) / (_times(tier, table.meetings) + _TINY * met))
    ahead = table.meetings * (1 + np.sign(table.levels[:, None] - table.levels, dtype=np.float32)) / 2
    figures.append(_times(theirs, ahead) / met)
    figures.append(np.sqrt(_times(theirs, table.meetings * table.coolers) / met))
    figures.append(np.sqrt(_times(theirs, table.meetings * table.coolers.T) / met))
    dealt = weights * table.sizes * met
    dealt /= dealt.sum(axis=-1, keepdims=True)
    square, low = equity * equity, (1 - equity) ** 2
    fourth = square * square
    moments = [equity, square, fourth, fourth * fourth, fourth**4, low * low, *figures[-2:]]
    of_range = np.stack([(moment * dealt).sum(axis=-1) for moment in moments], axis=-1)
    nuts = np.sqrt(dealt @ table.traits[:, :8:2] ** 2)
    return np.stack(figures, axis=-1), np.concatenate([of_range, nuts], axis=-1), met


def _times(weights: Floats, matrix: Floats) -> Floats:
    return (weights.reshape(-1, len(matrix)) @ matrix.T).reshape(weights.shape)


def _work_out(flop: Board) -> FlopTable:
    live = held(unblocked(flop))
    ranks, suits = np.divmod(COMBOS[live], 4)
    on_board = np.bincount(np.array(flop) % 4, minlength=4)[suits]
    suited = suits[:, 0] == suits[:, 1]
    flush = np.where(on_board + suited[:, None] > 1, on_board, 0)  # Of each card, if it can make a flush.
    flush[ranks[:, 0] == ranks[:, 1]] = np.sort(flush[ranks[:, 0] == ranks[:, 1]])
    _, firsts, groups = np.unique(CELL_OF[live] * 16 + flush @ [4, 1], return_index=True, return_inverse=True)
    members = np.eye(len(firsts), dtype=np.float32)[groups]

    deck = np.array(CARD_BITS)[np.setdiff1d(range(52), flop)]
    boards = mask_of(flop) + np.append(deck[_RUN_OUTS].sum(axis=1), 0)
    levels, percentiles = _rank(boards, COMBOS[live].astype(np.uint8))
    strength = np.rint(_STRONG * np.square(np.square(np.square(percentiles[:-1])))).astype(np.int16)
    halves, coolers = _compare(levels[:-1], strength, firsts)
    possible = np.array([unblocked(hand)[live] for hand in COMBOS[live[firsts]]], np.float32)
    meetings = possible @ members

    group_of = np.full(len(COMBOS), -1, np.int16)
    group_of[live] = groups
    flush_cards = np.where(flush > 0, flush + 1 + suited[:, None], 0)[firsts]
    high, middle, low = (card // 4 for card in flop)
    suits_out = len({card % 4 for card in flop})
    traits = [
        *_prospects(percentiles[:, firsts], levels[:-1, firsts] >= 0),
        *(ranks[firsts].T / 12),
        ranks[firsts, 0] == ranks[firsts, 1],
        ranks[firsts, 0] == 12,
        suited[firsts],
        *(flush_cards.max(axis=1) == count for count in (3, 4)),
        (ranks[firsts] > high).sum(axis=1),
        np.isin(ranks[firsts], (high, middle, low)).sum(axis=1),
    ]
    paired = high == middle or middle == low
    board = [
        high / 12,
        middle / 12,
        low / 12,
        paired,
        suits_out == 2,
        suits_out == 1,
        min(straights(flop), 2),
    ]
    return FlopTable(
        group_of,
        CELL_OF[live[firsts]],
        members.sum(axis=0),
        np.array(traits, np.float32).T,
        np.array(board, np.float32),
        meetings.astype(np.uint8),
        (halves * possible) @ members / np.float32(2 * _RIVERS),
        (coolers * possible) @ members / (np.float32(_STRONG * _RIVERS) * meetings.clip(1)),
        levels[-1, firsts],
    )


def _prospects(percentiles: Floats, dealt: Floats) -> list[Floats]:
    """From each hand's percentile on every river, and last on the flop. Roots spread out the small chances."""
    rivers, now = percentiles[:-1], percentiles[-1]
    after_turn = (_RUN_OUTS[..., None] == np.arange(49)).any(axis=1).T.astype(np.float32)
    turns = after_turn @ np.square(np.square(rivers)) / 46
    return [
        *(np.sqrt((rivers > least).sum(axis=0) / dealt.sum(axis=0)) for least in _PERCENTILES),
        *(np.sqrt((turns > least).sum(axis=0) / 47) for least in (0.9, 0.75, 0.55, 0.3, 0.15)),
        now,
        now**16,
    ]


@kernel
def _rank(boards: Integers, hands: Integers) -> tuple[Integers, Floats]:
    """By board and hand: its level, and the share of all hands that it beats. A blocked hand has -1 and 0."""
    levels = np.empty((len(boards), len(hands)), np.int16)
    percentiles = np.zeros(levels.shape, np.float32)
    for at, board in enumerate(boards):
        counts = np.zeros(rank_hands(board, hands, levels[at]) + 1)
        for level in levels[at]:
            counts[level + 1] += level >= 0
        below = (np.cumsum(counts) - counts / 2) / counts.sum()
        for hand in range(len(hands)):
            percentiles[at, hand] = below[levels[at, hand] + 1]
    return levels, percentiles


@kernel
def _compare(levels: Integers, strength: Integers, firsts: Integers) -> tuple[Integers, Integers]:
    """For each of the ``firsts`` against every hand: the half-pots that it wins, and the strength that it beats."""
    halves = np.zeros((len(firsts), levels.shape[1]), np.uint16)
    coolers = np.zeros_like(halves)
    theirs = levels.view(np.uint16)  # A blocked hand is then above all others.
    for row, hand in enumerate(firsts):
        won, cooled = halves[row], coolers[row]
        for board in range(len(levels)):
            if levels[board, hand] >= 0:
                mine, others, strong = theirs[board, hand], theirs[board], strength[board]
                for other in range(len(others)):
                    won[other] += (mine > others[other]) + (mine >= others[other])
                    cooled[other] += strong[other] * (mine > others[other])
    return halves, coolers
