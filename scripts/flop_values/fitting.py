"""From solves to the shipped file."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.flop_model import DEPTHS, FlopFit, levels_at
from overfold.preflop.flop_network import swing
from scripts.flop_values.averaging import DECKS, average
from scripts.flop_values.checking import HeldOut, misses_of
from scripts.flop_values.classes import ClassValues, fit_classes, fit_reaching
from scripts.flop_values.hands import fit_hands, hands_of
from scripts.flop_values.matchups import MatchupPool, as_duels
from scripts.flop_values.solves import SolvedFlop

_ONE_IN, _PAIRS, _CHECK_DECKS, _ODD_WEIGHT = 4, 4800, 3, 0.2
_BANDS = (0, 2.5, 8, np.inf)


def fit(solves: Sequence[SolvedFlop], pool: MatchupPool, tables: Path) -> tuple[FlopFit, HeldOut]:
    rng = np.random.default_rng(0)
    left_out = np.array([is_left_out(solved) for solved in solves])
    kept, unseen = ([solves[at] for at in np.flatnonzero(flags)] for flags in (~left_out, left_out))
    reaching = fit_reaching(kept)
    model = fit_hands(hands_of(kept, tables), kept, _rakes(kept, reaching), rng)

    drawn, checked = [pool.draw(rng) for _ in range(_PAIRS)], [solved.matchup for solved in unseen]
    checks = [rng.permutation(DECKS)[: 2 * _CHECK_DECKS] for _ in checked]
    decks = np.append(np.arange(_PAIRS) % DECKS, np.transpose(checks))
    values = average(model, as_duels(drawn + 2 * _CHECK_DECKS * checked), decks, tables)
    first, second = values.shares[_PAIRS:].reshape(2, _CHECK_DECKS, len(checked), 2, -1).mean(axis=1)
    wanted = ClassValues(*(each[:_PAIRS] for each in values))
    weights = np.array([_ODD_WEIGHT if each.kind == "odd" else 1 for each in drawn])
    network = fit_classes(as_duels(drawn), wanted, weights, rng)

    held_out = HeldOut(unseen, as_duels(checked), (first, second), misses_of(model, hands_of(unseen, tables)))
    fitted = FlopFit(*network, reaching, np.zeros(len(DEPTHS)))
    return fitted._replace(errors=errors_of(fitted, held_out)), held_out


def is_left_out(solved: SolvedFlop) -> bool:
    """It stays so as solves are added. Second solves are too dear to leave out."""
    return not solved.second and zlib.crc32(solved.weights.tobytes()) % _ONE_IN == 0


def errors_of(fitted: FlopFit, held_out: HeldOut) -> Floats:
    """By depth: measured in a few bands, and carried between and beyond them in proportion to the swing."""
    spr, shares = held_out.duels.spr, fitted.shares(held_out.duels)
    usual = np.array([solved.matchup.kind != "odd" for solved in held_out.solves])
    bands = [usual & (np.digitize(spr, _BANDS) == band) for band in range(1, len(_BANDS))]
    middles = [np.log1p(spr[band]).mean() for band in bands]
    ratios = [held_out.error(shares, band) / swing(spr[band]).mean() for band in bands]
    return np.asarray(np.interp(np.log1p(DEPTHS), middles, ratios) * swing(DEPTHS))


def _rakes(solves: Sequence[SolvedFlop], reaching: Floats) -> Floats:
    """By solve, in pots: the rake on the pot as it is, and the mean rake on later bets."""
    found = []
    for solved in solves:
        pot, taken = solved.matchup.pot, solved.rake.taken
        (amounts,), (chances,) = levels_at(np.array([solved.matchup.spr]), reaching)
        found.append([taken(pot), chances @ [taken(pot * (1 + 2 * each)) - taken(pot) for each in amounts]])
    return np.array(found) / [[solved.matchup.pot] for solved in solves]
