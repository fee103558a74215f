"""Choose and weight sets of flops on which each starting hand has the equity that it has over all 1,755.

``python -m scripts.choose_flops 49 25 25`` prints a ``flops`` table for each count, with no flop in two of them.
The fit is to equities against any two cards and against an early open. The error against a late open, which is not
fitted, shows how well a set carries over.
"""

import sys
from collections.abc import Sequence

import numpy as np
from scipy.optimize import lsq_linear

from overfold.cards.deck import Board, opposing, unblocked, write_cards
from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import as_range
from overfold.equity.showdown import equities_of_each
from overfold.game.textures import TEXTURES, texture
from overfold.kernels.arrays import Floats
from overfold.survey.flops import ALL_FLOPS, distinct_flops

OPPONENTS = ("random", "written_utg_open", "written_btn_open")
_FITTED = 2
_SHARES, _EVENNESS = (
    0.05,
    0.0006,
)  # How much the shares of kinds of flop, and even weights, count beside the equities.
_KING, _FIVE = 11, 3


def pots_and_deals(flops: Sequence[Board], opponents: Sequence[str] = OPPONENTS) -> tuple[Floats, Floats]:
    """By opponent, starting hand and flop: the pots that the hand wins, and the ways in which it is dealt."""
    ranges = [as_range("range", name).array for name in opponents]
    pots, deals = np.zeros((2, len(ranges), CELL_OF.max() + 1, len(flops)))
    for place, flop in enumerate(flops):
        live = unblocked(flop)
        for side, equity in enumerate(equities_of_each(flop, [(live, weights) for weights in ranges])):
            dealt = live * opposing(ranges[side] * live)
            pots[side, :, place], deals[side, :, place] = (
                np.bincount(CELL_OF, dealt * equity),
                np.bincount(CELL_OF, dealt),
            )
    return pots, deals


def _misses(flops: list[Board], pots: Floats, deals: Floats, shares: Floats) -> Floats:
    """A column for each flop. A set is the better, the nearer to zero the weighted sum of its columns is."""
    dealt = (deals @ shares)[..., None]
    equities = ((pots - deals * (pots @ shares)[..., None] / dealt) / dealt)[:_FITTED].reshape(-1, len(flops))
    kinds = np.array(
        [[texture(flop) == name for flop in flops] for name in TEXTURES]
        + [[flop[0] // 4 == rank for flop in flops] for rank in range(13)]
        + [[len({card % 4 for card in flop}) == 3 for flop in flops]]
        + [[len({card // 4 for card in flop}) == 1 for flop in flops]]
    )
    share = (kinds @ shares)[:, None]
    return np.vstack([equities / len(equities) ** 0.5, _SHARES * (kinds - share) / (share + 0.02) ** 0.5])


def _choose(flops: list[Board], misses: Floats, count: int, taken: set[int]) -> list[int]:
    """Swap each flop for the best other in turn. The first places are kept for one of every kind."""
    high, textures = np.array([flop[0] // 4 for flop in flops]), np.array(list(map(texture, flops)))
    free = ~np.isin(np.arange(len(flops)), list(taken))
    lowest = 0 if count >= 40 else _FIVE  # In a small set, one flop stands for all of five-high and lower.
    needs = [np.maximum(high, lowest) == rank for rank in range(lowest, 13)] + [
        textures == name for name in TEXTURES
    ]
    needs += [(high == _KING) & (textures == "rainbow")] + [free] * count
    gram = misses.T @ misses + _EVENNESS * np.eye(len(flops))
    dealer, chosen = np.random.default_rng(len(taken)), list[int]()
    for need in needs[:count]:
        chosen.append(int(dealer.choice(np.setdiff1d(np.flatnonzero(need & free), chosen))))
    for place in list(range(count)) * 12:
        rest = chosen[:place] + chosen[place + 1 :]
        # The least squared miss of weights that sum to 1 is 1 / (ones' gram^-1 ones); this is each flop's part of it.
        solved = np.linalg.solve(gram[np.ix_(rest, rest)], gram[rest])
        gain = (1 - solved.sum(axis=0)) / np.sqrt(
            np.maximum(gram.diagonal() - (solved * gram[rest]).sum(axis=0), 1e-12)
        )
        allowed = np.setdiff1d(np.flatnonzero(needs[place] & free), rest)
        chosen[place] = int(allowed[gain[allowed].argmax()])
    return sorted(chosen)


def main() -> None:
    flops, shares = list(distinct_flops()), np.array(list(distinct_flops().values())) / ALL_FLOPS
    pots, deals = pots_and_deals(flops)
    misses, taken = _misses(flops, pots, deals, shares), set[int]()
    for count in map(int, sys.argv[1:]):
        chosen = _choose(flops, misses, count, taken)
        taken |= set(chosen)
        rows = np.vstack([misses[:, chosen], _EVENNESS**0.5 * np.eye(count), np.full(count, 10.0)])
        fit = lsq_linear(rows, np.eye(len(rows))[-1] * 10, bounds=(shares[chosen], 1)).x
        weights = np.rint(ALL_FLOPS * fit / fit.sum())
        errors = 100 * (
            pots[..., chosen] @ weights / (deals[..., chosen] @ weights) - pots @ shares / (deals @ shares)
        )
        told = (
            f"{np.abs(each).mean():.2f} ({np.abs(each).max():.2f}) against {name}"
            for name, each in zip(OPPONENTS, errors, strict=True)
        )
        print(f"# Mean (largest) error in points: {', '.join(told)}.")
        print(
            "flops = {",
            ", ".join(
                f"{write_cards(flops[at])} = {weight:.0f}" for at, weight in zip(chosen, weights, strict=True)
            ),
            "}",
        )


if __name__ == "__main__":
    main()
