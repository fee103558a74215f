"""The trees on which a real hand is solved: its own sizes, and some others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from overfold.game.sizes import MOST_SIZES
from overfold.game.terms import FLOP, POSITIONS, RIVER, TURN, Street, times_apart
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move
from overfold.solver.sampling import Sample
from overfold.strategy.scale import REAL_HAND_ACCURACY

_TARGETS = {FLOP: (REAL_HAND_ACCURACY, 0.005), TURN: (0.003, 0.001, 0.0004), RIVER: (0.001, 0.0002, 0.00005)}
_ALIKE = 1.4  # A size within this factor of a real one would only split its hands with it.


@dataclass(frozen=True)
class StreetSizes:
    """For a tree that starts on one street."""

    bets: tuple[float, ...]
    most_bets: int
    """A player's real bet counts, and those least like it are kept."""
    raises: tuple[str, ...]
    """A player's real raises take the place of all but all-in."""
    later: Mapping[str, Mapping[str, str]]
    """The river always has a raise of all the chips. Without it nobody slow-plays, and later ranges go wrong."""


TreePlan = Mapping[Street, StreetSizes]

_ONE_SIZE = {"bet": "75%", "raise": "allin"}
_RIVER = {"bet": "33%, 75%, 150%", "raise": "60%, allin"}
USUAL: TreePlan = {
    FLOP: StreetSizes((0.5,), 1, ("60%",), {"turn": {"bet": "75%", "raise": "none"}, "river": _ONE_SIZE}),
    TURN: StreetSizes((0.33, 0.75), 3, ("60%",), {"river": {"bet": "40%, 100%", "raise": "allin"}}),
    RIVER: StreetSizes((0.33, 0.75, 1.5), 4, ("60%", "allin"), {}),
}
FULLER: TreePlan = {
    FLOP: StreetSizes(
        (0.33, 0.75), 2, ("60%",), {"turn": {"bet": "75%", "raise": "60%"}, "river": _ONE_SIZE}
    ),
    TURN: StreetSizes((0.33, 0.75, 1.5), 4, ("60%", "allin"), {"river": _RIVER}),
    RIVER: StreetSizes((0.2, 0.33, 0.5, 0.75, 1.0, 1.5, 2.5), 8, ("40%", "100%", "allin"), {}),
}
CHECKING: TreePlan = {**FULLER, TURN: replace(USUAL[TURN], bets=FULLER[TURN].bets)}


class Pass(NamedTuple):
    """One way to solve a hand's streets."""

    plan: TreePlan
    samples: Mapping[Street, Sample]
    tightness: float = 1.0
    accuracies: Mapping[Street, Sequence[float]] = _TARGETS

    def targets(self, street: Street) -> list[float]:
        """A solve goes on to the next while one of the player's decisions is unsettled."""
        return [target * self.tightness for target in self.accuracies[street]]

    def sample(self, street: Street) -> Sample:
        return self.samples.get(street, Sample())


QUICK = Pass(USUAL, {FLOP: Sample(90, few_rivers=True), TURN: Sample(120)})
"""Smaller samples are faster, but miss more mistakes: what it finds right gets no second pass."""
CHECK = Pass(
    CHECKING,
    {FLOP: Sample(110, few_rivers=True, seed=3), TURN: Sample(160, seed=1)},
    accuracies={**_TARGETS, TURN: (0.005, *_TARGETS[TURN])},
)
LEAN_CHECK = Pass(USUAL, {FLOP: Sample(90, few_rivers=True, seed=1), TURN: Sample(200, seed=1)})
"""In its place after many raises, where the tree is large without more sizes. On a flop it also comes before it."""
PASSES = (
    (QUICK, CHECK),
    (Pass(FULLER, {FLOP: Sample(400, few_rivers=True)}, 0.5),),
    (Pass(FULLER, {}, 0.25),),
)
"""By effort. A second pass is made only where the first does not find every decision right."""


MOST_USUAL_RAISES = {FLOP: 2, TURN: 2, RIVER: 4}
"""Each real raise is offered at every point, so a tree about doubles with each. Past this many, it is kept lean."""
MOST_LINES = {FLOP: 70, TURN: 120, RIVER: 400}
"""The ways in which a lean tree's first street may end without a fold. Each has all the later streets behind it."""


def sizes_for(plan: TreePlan, moves: Sequence[Move], pair: Sequence[str]) -> dict[str, Any]:
    """A spot's ``sizes``, for the street on which ``pair`` really made these moves."""
    street = moves[0].street
    offered, own = plan[street], {}
    for player, position in zip(pair, POSITIONS, strict=True):
        bets, raises = (
            [move for move in moves if (move.player, move.word) == (player, word)]
            for word in ("bet", "raise")
        )
        others = list(offered.bets)
        for move in bets:
            apart = {size: times_apart(size, move.total / move.pot) for size in others}
            others = sorted((size for size in others if apart[size] > _ALIKE), key=lambda size: -apart[size])
        own[position] = {
            "bet": _amounts(bets) + [f"{size}x" for size in others[: offered.most_bets - len(bets)]],
            "raise": _amounts(raises)[: MOST_SIZES - 1]
            + [size for size in offered.raises if size == "allin" or not raises],
        }
    return {**offered.later, str(street): own}


def lean_sizes_for(moves: Sequence[Move], pair: Sequence[str]) -> dict[str, Any]:
    """The same after many raises: the usual plan, with only those real sizes that it needs.

    A size under the minimum raise becomes that, so a player's first raise also stands for their later minimum ones.
    """
    needed, increase = list[Move](), 0
    for move in moves:
        has_raised = any((each.player, each.word) == (move.player, "raise") for each in needed)
        if not (has_raised and move.total - move.faced == increase):
            needed.append(move)
        increase = max(increase, move.total - move.faced)
    return sizes_for(USUAL, needed, pair)


def _amounts(moves: Sequence[Move]) -> list[str]:
    return [f"{move.total / UNIT:.4f} chips" for move in moves]
