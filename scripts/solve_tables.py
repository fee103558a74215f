"""Remake the shipped tables, or those named: ``.venv/bin/python -m scripts.solve_tables [KEY...]``.

To keep the files small, rare lines are left out, to be solved when they are asked for, and figures are rounded.
"""

import sys
from dataclasses import replace

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.plays import PreflopPlay
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.solving import solve_table

_RAREST = 3e-6  # Of deals.
_STEP = 1 / 256  # Of a frequency, and of an EV in big blinds.


def trimmed(solution: PreflopSolution) -> PreflopSolution:
    plays, left_out, waiting = {}, set(), [solution.root]
    while waiting:
        node = waiting.pop()
        if not node.play:
            continue
        if node.play.chance < _RAREST:
            left_out.add(node.line)
            continue
        plays[node.line] = _rounded(node.play)
        waiting += map(node.child, range(len(node.actions)))
    return replace(solution, plays=plays, left_out=frozenset(left_out))


def _rounded(play: PreflopPlay) -> PreflopPlay:
    """A trace of a frequency keeps its order of size, since the range in a rare line is made of such."""
    frequencies = np.where(
        play.frequencies < _STEP, _to_bits(play.frequencies, 2), _to_step(play.frequencies)
    )
    return play._replace(frequencies=frequencies, evs=_to_bits(_to_step(play.evs), 10))


def _to_step(numbers: Floats) -> Floats:
    return np.asarray((numbers / _STEP).round() * _STEP + 0.0)


def _to_bits(numbers: Floats, bits: int) -> Floats:
    fraction, exponent = np.frexp(numbers)
    return np.asarray(np.ldexp((fraction * 2**bits).round(), exponent - bits))


if __name__ == "__main__":
    for key in sys.argv[1:] or shipped_tables():
        shipped = shipped_tables()[key]
        whole = solve_table(shipped.table)
        (kept := trimmed(whole)).save(shipped.path)
        size = shipped.path.stat().st_size
        print(
            f"{key}: {len(kept.plays):,} of {len(whole.plays):,} decisions, {size:,} bytes, {whole.outcome}",
            flush=True,
        )
