"""The EV that the line of ``defend`` loses against the solver's defence, on the shipped survey.

A hand that continues is given the better of calling and raising. The ranking was tuned on every other flop.
"""

import random

import numpy as np

from overfold.equity.defence import rank_defenders
from overfold.equity.lineup import take_top
from overfold.game.terms import street_of
from overfold.solver.solving import solve
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.next_street import next_spot
from overfold.survey.record import open_flop
from overfold.survey.results import ONE_SIZE, shipped

_TURN = {street: {"bet": "75%", "raise": "60%"} for street in ("turn", "river")}


def losses(cursor: Cursor) -> list[float]:
    """In pots before the bet: by raw equity and by the ranking, cut at MDF and then at the solver's own share."""
    player, bet = cursor.node.player, bet_faced(cursor)
    assert bet is not None
    mine, continuing = cursor.reach[player], cursor.action_evs[1:].max(axis=0)
    best = cursor.mean(player, continuing.clip(0))
    return [
        (best - cursor.mean(player, take_top(scores, mine, amount) * continuing)) / bet.pot
        for amount in (bet.mdf * mine.sum(), mine @ (1 - cursor.strategy[0]))
        for scores in rank_defenders(cursor.board, mine, cursor.reach[1 - player])
    ]


def main() -> None:
    survey, dealer = shipped(ONE_SIZE), random.Random(1)
    tuned_on = list(dict.fromkeys(solve.flop for solve in survey.solves))[::2]
    rows: dict[str, list[tuple[float, list[float]]]] = {}
    for each in survey.solves:
        line = survey.series[each.series].line
        faced = [open_flop(survey, each).follow(line)]
        if each.flop not in tuned_on:
            card = dealer.choice([card for card in range(52) if card not in faced[0].board])
            faced.append(solve(next_spot(faced[0].play(1), card, _TURN)).root.follow(line))
        weight = each.weight
        for cursor in faced:
            weight *= cursor.chance
            name = f"{street_of(cursor.board)}s {'tuned on' if each.flop in tuned_on else 'held out'}"
            rows.setdefault(name, []).append((weight, losses(cursor)))
    print(f"{'':16}{'at MDF':>20}{'at the solver share':>24}\n{'':16}" + f"{'equity':>12}{'ranking':>10}" * 2)
    for name, results in rows.items():
        means = np.average([loss for _, loss in results], axis=0, weights=[weight for weight, _ in results])
        print(f"{name:16}" + "{:12.2%}{:10.2%}{:12.2%}{:10.2%}".format(*means))


if __name__ == "__main__":
    main()
