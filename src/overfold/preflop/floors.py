"""Each decision's noise floor."""

import numpy as np

from overfold.kernels.arrays import Floats
from overfold.preflop.engine import Evaluation, PreflopEngine
from overfold.preflop.tree import PreflopTree


def noise_floors(tree: PreflopTree, engine: PreflopEngine, unit: float, found: Evaluation) -> Floats:
    return np.array([0.02 * unit * moment.state.pot_after_calling for moment in tree.decisions])
