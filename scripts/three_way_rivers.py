"""Remake the three-way figures on Learn: ``.venv/bin/python -m scripts.three_way_rivers PLURIBUS_HANDS``.

It solves every river that three players reached with the flop and turn checked, where their measured ranges before the
flop are still about the ranges that they hold.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from overfold import Spot, solve
from overfold.game.terms import FLOP, RIVER, TURN
from overfold.histories.hand import UNIT
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.players.measured.choices import lines_of
from overfold.players.measured.models import pluribus
from overfold.solver.solution import report_solution
from overfold.survey.three_way import FILE, SIZES, SolvedFirstBet


def rivers(path: Path) -> Iterator[Spot]:
    for played in hands_in(Sources([path])):
        if not isinstance(played, Replay):
            continue
        before = [move for move in played.moves if move.street in (FLOP, TURN)]
        river = [move for move in played.moves if move.street == RIVER]
        if river and [move.word for move in before] == ["check"] * 6:
            lines, hand = lines_of(played), played.hand
            oop, middle, ip = (pluribus().range_for(lines[move.player]).text for move in before[:3])
            stack = min(move.behind for move in before)
            sizes = {"river": {"bet": [f"{size:.0%}" for size in SIZES]}}
            yield Spot(
                hand.board, oop, ip, middle_range=middle, pot=river[0].pot / UNIT, stack=stack / UNIT, sizes=sizes,
                max_raises=1,
            )  # fmt: skip


def first_bets(number: int, spot: Spot) -> list[SolvedFirstBet]:
    found = []
    for bet in report_solution(solve(spot, target=0.001)).shared_defence:
        figures = bet.reach, bet.first.fold, bet.last.fold, bet.first.call, bet.overcall.call
        found.append(
            SolvedFirstBet(number, round(bet.first.bet / spot.pot, 2), *(round(each, 4) for each in figures))
        )
    return found


if __name__ == "__main__":
    solved = [bet for each in enumerate(rivers(Path(sys.argv[1]))) for bet in first_bets(*each)]
    FILE.write_text(json.dumps(solved, separators=(",", ":")) + "\n", "utf-8")
