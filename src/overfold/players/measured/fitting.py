"""Adjusting the shipped model to other players, by the likelihood of what was seen of them.

An *adjustment* is the weights of both designs, the actions' and then the sizes'. A normal prior draws it toward the
adjustment of the level above. The actions are fitted first, and the sizes given them.

A line whose cards were not seen still says how often it is played. Cards that were seen only at a showdown are a sample
of their line's range, tilted by how readily each cell gets to one; the likelihood allows for that tilt.
"""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import numpy as np

from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import Choices, Seen, Situation, any_size
from overfold.players.measured.designs import Actions, Sizes
from overfold.players.measured.network import Network

DEALT = np.bincount(CELL_OF) / len(CELL_OF)
"""By cell."""
_MOST_STEPS = 120
_CELL_NUMBERS = {name: number for number, name in enumerate(CELL_NAMES)}

Design = TypeVar("Design", Actions, Sizes)


class _Steps(Generic[Design]):
    """Lines as one design sees them: each a list of situations, with the option that was taken there."""

    def __init__(
        self, design: type[Design], network: Network, lines: Sequence[Sequence[tuple[Any, int]]]
    ) -> None:
        situations = sorted({situation for line in lines for situation, _ in line})
        numbers = {situation: number for number, situation in enumerate(situations)}
        self.design: Design = design(network, situations)
        options = self.design.base.shape[1]
        self.places: list[list[int]] = [
            [options * numbers[each] + taken for each, taken in line] for line in lines
        ]

    def log_chances(self, weights: Floats) -> Floats:
        """By line and cell."""
        logs = self.design.log_chances(weights).reshape(-1, len(DEALT))
        return np.array([logs[places].sum(axis=0) for places in self.places])


def _actions(network: Network, lines: Sequence[Choices]) -> _Steps[Actions]:
    return _Steps(Actions, network, [[(each, action) for each, action, _ in line] for line in lines])


def _sizes(network: Network, lines: Sequence[Choices]) -> _Steps[Sizes]:
    raises = [
        [((each.kind, each.seat, size.room), size.band) for each, _, size in line if size] for line in lines
    ]
    return _Steps(Sizes, network, raises)


def unadjusted(network: Network) -> Floats:
    anywhere = Situation._make([0] * len(Situation._fields))
    return np.zeros(Actions(network, [anywhere]).spreads.size + Sizes(network, [(0, 0, 0)]).spreads.size)


def chances(network: Network, adjustment: Floats, line: Choices) -> Floats:
    """By cell, of playing this line."""
    if not line:
        return np.ones(len(DEALT))
    actions = _actions(network, [line])
    for_actions, for_sizes = np.split(adjustment, [actions.design.spreads.size])
    logs = actions.log_chances(for_actions)
    if line != any_size(line):
        logs += _sizes(network, [line]).log_chances(for_sizes)
    return np.asarray(np.exp(logs[0]))


def adjust(network: Network, seen: Seen, above: Floats) -> Floats:
    """The likeliest adjustment. With nothing seen, it is the one ``above``."""
    if not seen:
        return above
    unsized = Seen()
    for observation, count in seen.items():
        unsized[observation._replace(line=any_size(observation.line))] += count
    lines = sorted({observation.line for observation in unsized})
    actions = _actions(network, lines)
    for_actions, for_sizes = np.split(above, [actions.design.spreads.size])
    for_actions = _likeliest(actions, _tally(unsized, lines), network.shown, DEALT, for_actions)
    return np.concatenate(
        [for_actions, adjust_sizes(network, seen, np.concatenate([for_actions, for_sizes]))]
    )


def adjust_sizes(network: Network, seen: Seen, above: Floats) -> Floats:
    """The likeliest weights for sizes, where the actions are as ``above`` has them."""
    lines = sorted({each.line for each in seen if each.line != any_size(each.line)}, key=repr)
    for_actions, for_sizes = np.split(above, [-Sizes(network, [(0, 0, 0)]).spreads.size])
    if not lines:
        return for_sizes
    ranges = DEALT * np.exp(_actions(network, lines).log_chances(for_actions))
    sizes, (cards, unseen, shown) = _sizes(network, lines), _tally(seen, lines)
    known = cards.sum() - shown.sum()
    sizes.design.narrow(known / (known + unseen.sum()))  # Showdowns alone find tells that are not there.
    return _likeliest(sizes, (cards, unseen, shown), network.shown, ranges, for_sizes)


def _tally(seen: Seen, lines: Sequence[Choices]) -> tuple[Floats, Floats, Floats]:
    """By line: the cells that were seen, the hands that tell only how often it is played, and the showdowns."""
    numbers = {line: number for number, line in enumerate(lines)}
    cards, unseen, shown = np.zeros((len(lines), len(DEALT))), np.zeros(len(lines)), np.zeros(len(lines))
    for (line, cell, biased, _), count in seen.items():
        if (number := numbers.get(line)) is not None:
            unseen[number] += count * (biased or not cell)
            shown[number] += count * biased
            if cell:
                cards[number, _CELL_NUMBERS[cell]] += count
    return cards, unseen, shown


def _likeliest(
    steps: _Steps[Design],
    tally: tuple[Floats, Floats, Floats],
    showing: Floats,
    before: Floats,
    start: Floats,
) -> Floats:
    """One design's weights. ``before`` is each cell's weight in each line before that design's chances."""
    from scipy import optimize, sparse  # They take a while to load, and a fit that is kept needs neither.

    design, (cards, unseen, shown) = steps.design, tally
    taking = [(number, place) for number, places in enumerate(steps.places) for place in places]
    takes = sparse.csr_array(
        (np.ones(len(taking)), np.array(taking).T), shape=(len(cards), design.base.size // len(DEALT))
    )

    def cost(moved: Floats) -> tuple[float, Floats]:
        logs = design.log_chances(start + moved * design.spreads)
        by_line = takes @ logs.reshape(-1, len(DEALT))
        played = np.exp(by_line) * before
        often, often_shown = played.sum(axis=1), played @ showing
        likelihood = (cards * by_line).sum() + unseen @ np.log(often) - shown @ np.log(often_shown)
        # What each cell is taken to have done, given all that, less what the model expects it to do.
        counts = cards + played * ((unseen / often)[:, None] - (shown / often_shown)[:, None] * showing)
        taken = (takes.T @ counts).reshape(logs.shape)
        by_logit = taken - np.exp(logs) * taken.sum(axis=1, keepdims=True)
        return moved @ moved / 2 - likelihood, moved - design.gradient(by_logit) * design.spreads

    options = {"maxiter": _MOST_STEPS, "maxcor": 30, "ftol": 1e-6}
    found = optimize.minimize(cost, 0 * start, jac=True, method="L-BFGS-B", options=options)
    return np.asarray(start + found.x * design.spreads)
