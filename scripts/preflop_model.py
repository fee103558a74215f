"""Make the shipped model of play before the flop: ``python -m scripts.preflop_model pluribus.zip``.

The hands are the 10,000 that Pluribus played against professionals (Brown and Sandholm, 2019), as pokerkit
distributes them in PHH. Everyone's cards are known in them. The shipped file is fitted to all of them.
``--to FILE --without NUMBERS`` makes another, to judge hands that it has not seen.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import optimize, special

from overfold.cards.deck import COMBOS, opposing
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES
from overfold.cards.preflop import matchups
from overfold.cards.ranges import Range
from overfold.histories.description import describe
from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN, outcomes
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import Seen, cell_named, observations_of, outline
from overfold.players.measured.designs import SMOOTH_TRAITS
from overfold.players.measured.fitting import adjust_sizes, unadjusted
from overfold.players.measured.network import FILE, Network, inputs_of

_HIDDEN, _DECAY, _STEPS = 24, 25.0, 300


def traits() -> Floats:
    combos = [each[0] for each in CELL_COMBOS.values()]
    high, low = (COMBOS[combos] // 4).T
    pair, suited = high == low, COMBOS[combos, 0] % 4 == COMBOS[combos, 1] % 4
    ranges = (Range(name).array for name in ("random", "written_utg_open"))
    equities = [(matchups() @ weights / opposing(weights))[combos] for weights in ranges]
    connected = ~pair * np.maximum(4 - (high - low), 0)
    smooth = [*equities, high, low, pair, suited, high == 12, low >= 8, connected, suited * connected]
    assert len(smooth) == SMOOTH_TRAITS
    table = np.column_stack(
        [*smooth, pair * high, suited * (high == 12), np.eye(13)[high][:, 3:], np.eye(13)[low][:, :12]]
    )
    return np.asarray((table - table.mean(axis=0)) / table.std(axis=0))


def fit_network(hands: Sequence[Replay]) -> Network:
    observations = [observation for hand in hands for observation in observations_of(hand).values()]
    taken = Counter(
        (each, CELL_NAMES.index(observation.cell), action)
        for observation in observations
        for each, action, _ in observation.line
    )
    cases = {case: number for number, case in enumerate(sorted({key[:2] for key in taken}))}
    counts = np.zeros((len(cases), 3))
    for (*case, action), count in taken.items():
        counts[cases[case[0], case[1]], action] = count  # type: ignore[index]
    inputs, cells = inputs_of([each for each, _ in cases]), np.array([cell for _, cell in cases])
    known, nothing = traits(), np.zeros(0)
    empty = Network(
        known,
        nothing,
        nothing,
        nothing,
        _shown(hands, known),
        nothing,
        dict(Counter(outline(each.line) for each in observations)),
    )

    def network_of(weights: Floats) -> Network:
        parts = np.split(weights.reshape(-1, _HIDDEN), np.cumsum([inputs.shape[1], known.shape[1]]))
        return replace(empty, from_situation=parts[0], from_traits=parts[1], to_actions=parts[2].T)

    def cost(weights: Floats) -> tuple[float, Floats]:
        network = network_of(weights)
        hidden = network.hidden(inputs, cells)
        logs = special.log_softmax(hidden @ network.to_actions, axis=1)
        by_logit = np.exp(logs) * counts.sum(axis=1, keepdims=True) - counts
        by_sum = by_logit @ network.to_actions.T * (1 - hidden**2)
        gradient = np.vstack([inputs.T @ by_sum, known[cells].T @ by_sum, by_logit.T @ hidden]).ravel()
        return _DECAY * weights @ weights / 2 - (counts * logs).sum(), gradient + _DECAY * weights

    start = np.random.default_rng(1).normal(0, 0.15, (inputs.shape[1] + known.shape[1] + 3) * _HIDDEN)
    found = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    network = network_of(found.x)
    return replace(network, sizing=adjust_sizes(network, Seen(observations), unadjusted(network)))


def _shown(hands: Sequence[Replay], known: Floats) -> Floats:
    """A logistic regression of reaching a showdown, among those who saw a flop."""
    flops, showdowns = np.zeros((2, len(CELL_NAMES)))
    for hand in hands:
        for each in outcomes(hand, describe(hand)):
            cell = CELL_NAMES.index(cell_named(hand.hand.cards[each.player]))
            flops[cell] += bool(each.marks & SAW_FLOP)
            showdowns[cell] += bool(each.marks & SHOWED_DOWN)
    features = np.column_stack([np.ones(len(known)), known[:, :SMOOTH_TRAITS]])

    def cost(weights: Floats) -> float:
        logits = features @ weights
        return float(flops @ np.logaddexp(0, logits) - showdowns @ logits + 20 * weights[1:] @ weights[1:])

    return np.asarray(special.expit(features @ optimize.minimize(cost, np.zeros(features.shape[1])).x))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the model of play before the flop.")
    parser.add_argument("hands", type=Path)
    parser.add_argument(
        "--to", type=Path, default=FILE, help="an .npz file to write, in place of the shipped one"
    )
    parser.add_argument("--without", type=Path, help="a file of hand numbers to leave out, one a line")
    options = parser.parse_args()
    left_out = set(options.without.read_text(encoding="utf-8").splitlines()) if options.without else set()
    hands = [hand for hand in hands_in(Sources([options.hands])) if isinstance(hand, Replay)]
    if unknown := left_out - {each.hand.id for each in hands}:
        parser.error(f"{options.hands} has no hand numbered {min(unknown)!r}")
    fit_network([each for each in hands if each.hand.id not in left_out]).save(options.to)


if __name__ == "__main__":
    main()
