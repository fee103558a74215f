"""From solves to the shipped file."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.classes import CLASSES
from overfold.preflop.flop_model import DEPTHS, FlopFit, levels_at
from overfold.preflop.flop_network import swing
from scripts.flop_values.averaging import DECKS, average
from scripts.flop_values.checking import BANDS, HeldOut, misses_of
from scripts.flop_values.classes import ClassValues, fit_classes, fit_reaching
from scripts.flop_values.hands import fit_hands, hands_of
from scripts.flop_values.matchups import MatchupPool, as_duels
from scripts.flop_values.solves import SolvedFlop

_FOLDS, _PAIRS, _ODD_WEIGHT = 4, 4800, 0.2


def fit(solves: Sequence[SolvedFlop], pool: MatchupPool, tables: Path) -> tuple[FlopFit, HeldOut]:
    rng, reaching, hands = np.random.default_rng(0), fit_reaching(solves), hands_of(solves, tables)
    rakes, misses = _rakes(solves, reaching), np.empty((len(solves), 2, CLASSES))
    for fold in range(_FOLDS):
        left_out = hands.solve % _FOLDS == fold
        without = fit_hands(hands.where(~left_out), solves, rakes, rng)
        misses[fold::_FOLDS] = misses_of(without, hands.where(left_out))
    model = fit_hands(hands, solves, rakes, rng)

    drawn, checked = [pool.draw(rng) for _ in range(_PAIRS)], [solved.matchup for solved in solves]
    checks = [rng.choice(DECKS, 2, replace=False) for _ in checked]
    decks = np.append(np.arange(_PAIRS) % DECKS, np.transpose(checks))
    values = average(model, as_duels(drawn + 2 * checked), decks, tables)
    first, second = np.split(values.shares[_PAIRS:], 2)
    held_out = HeldOut(solves, as_duels(checked), (first, second), misses)

    wanted = ClassValues(*(each[:_PAIRS] for each in values))
    weights = np.array([_ODD_WEIGHT if each.kind == "odd" else 1 for each in drawn])
    fitted = FlopFit._make(
        [*fit_classes(as_duels(drawn), wanted, weights, rng), reaching, np.zeros(len(DEPTHS))]
    )
    return fitted._replace(errors=errors_of(fitted, held_out)), held_out


def errors_of(fitted: FlopFit, held_out: HeldOut) -> Floats:
    """By depth: measured in a few bands, and carried between and beyond them in proportion to the swing."""
    spr, shares = held_out.duels.spr, fitted.shares(held_out.duels)
    usual = np.array([solved.matchup.kind != "odd" for solved in held_out.solves])
    bands = [usual & (np.digitize(spr, BANDS) == band) for band in range(len(BANDS) + 1)]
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
    return np.asarray(np.divide(found, [[solved.matchup.pot] for solved in solves]))
