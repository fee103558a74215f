"""How often ``overfold leaks`` names a planted habit first, and how often it gives a sound player a change.

Each run deals a simulated player's hands, stores their verdicts, and asks the product's own code.
"""

import argparse
import math
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from statistics import fmean
from typing import NamedTuple

from benchmarks.simulated import BOARDS, TABLES, Dealt, Player, Slip, deal, seat_hands, store
from overfold.cards.classes import GROUPS
from overfold.cards.grid import CELL_NAMES
from overfold.leaks.changes import Change, changes_in
from overfold.leaks.evidence import Evidence
from overfold.mistakes.situations import read_key
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store.schema import MIGRATIONS

HANDS = 15_000

_PLAYING, _OPENS, _FIRST = ("call", "raise"), ("open", "open and call"), ("unopened",)
_OFFSUIT = tuple(name for name in CELL_NAMES if name.endswith("o") and name[0] in "AK")
_SUITED = tuple(name for name in CELL_NAMES if not name.endswith("o"))
_PAIRED, _UNPAIRED = GROUPS[: GROUPS.index("flush draw")], GROUPS[GROUPS.index("flush draw") :]
_NO_BLUFFS = Slip("river", ("free",), ("raise",), "call", holdings=_UNPAIRED)
HABITS = {
    "Folds the big blind too much": Player((Slip("preflop", _OPENS, _PLAYING, "fold", "BB"),)),
    "Calls opens too much": Player((Slip("preflop", _OPENS, ("fold",), "call"),)),
    "Limps everywhere": Player((Slip("preflop", _FIRST, ("fold", "raise"), "call"),)),
    "Opens too few hands": Player((Slip("preflop", _FIRST, _PLAYING, "fold"),)),
    "Opens too many under the gun": Player((Slip("preflop", _FIRST, ("fold",), "raise", "UTG"),)),
    "Opens the wrong hands": Player(
        (
            Slip("preflop", _FIRST, ("fold",), "raise", holdings=_OFFSUIT),
            Slip("preflop", _FIRST, ("raise",), "fold", holdings=_SUITED),
        )
    ),
    "Folds too much to 3-bets": Player((Slip("preflop", ("3-bet",), _PLAYING, "fold"),)),
    "Folds too much on the river": Player((Slip("river", ("bet",), _PLAYING, "fold"),)),
    "Calls too much on the river": Player((Slip("river", ("bet",), ("fold",), "call"),)),
    "Misses river value": Player((Slip("river", ("free",), ("raise",), "call", holdings=_PAIRED),)),
    "Bets too many rivers": Player((Slip("river", ("free",), ("call",), "raise"),)),
    "Never bluffs a timid pool": Player((_NO_BLUFFS,), reach=100, timid=0.1),
}
SOUND = {
    "At equilibrium": Player(),
    "The same, the two tables swapped": Player(tables=(TABLES[1], TABLES[0])),
}


class Trial(NamedTuple):
    changes: list[Change]
    lost: float
    """To the planted habit, in bb/100."""


def _deal(player: Player, hands: int, seed: int, boards: int) -> Dealt:
    """A sound player plays both streets. One with a habit plays only its street, which halves the time."""
    streets = {slip.street for slip in player.slips} or {"preflop", "river"}
    return deal(player, hands, seed, boards=boards if "river" in streets else 0, preflop="preflop" in streets)


def costing(player: Player, cost: float) -> Player:
    """With its habit made so strong, or the pool so timid, that it costs about so many bb/100, or else all it can."""
    hands = 6 * HANDS
    low, high = 0.01, 1.0 if player.timid else 100.0
    for _ in range(8):
        middle = math.sqrt(low * high)
        tried = player._replace(timid=middle) if player.timid else player._replace(reach=middle)
        dealt = _deal(tried, hands, 9000, BOARDS)
        low, high = (low, middle) if 100 * dealt.lost / hands > cost else (middle, high)
    return tried


def trials(
    player: Player, runs: int, *, hands: int = HANDS, boards: int = BOARDS, graded: float = 1.0
) -> Iterator[Trial]:
    with closing(sqlite3.connect(":memory:")) as connection:
        for statement in (each for migration in MIGRATIONS for each in migration):
            connection.execute(statement)
        seat_hands(connection, 0, hands)
        connection.commit()
        for seed in range(runs):
            dealt = _deal(player, hands, seed, boards)
            store(connection, dealt, hands, graded=graded)
            changes, _ = changes_in(Evidence(connection, select_player(connection, PlayerQuestion())))
            yield Trial(changes, 100 * dealt.lost / hands)
            connection.rollback()


def names(change: Change, player: Player) -> bool:
    """Whether it is on the habit's street and seat, about what was faced, and against the very move that slips."""
    habit = read_key(change.key)
    return any(
        change.street == slip.street
        and slip.seat in ("", change.seat)
        and (habit.spot.family in slip.facings or slip.facings[0] in habit.spot.facings)
        and any(habit.covers(slip.word, better) for better in slip.instead_of)
        for slip in player.slips
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--graded", type=float, nargs="+", default=[1.0], help="shares of the rivers")
    parser.add_argument("--cost", type=float, default=2.0, help="of each habit, in bb/100")
    parser.add_argument("--only", nargs="+", default=[""], help="words in the names of the players")
    parser.add_argument("--boards", type=int, default=BOARDS, help="rivers to solve; 0 deals none")
    parser.add_argument("--show", action="store_true", help="print each first change")
    options = parser.parse_args()
    print("| Player | Rivers graded | Costs | Given a change | Named first | Cost given | Interval covers |")
    print("|---" * 7 + "|")
    for name, player in (SOUND | HABITS).items():
        if not any(words.lower() in name.lower() for words in options.only):
            continue
        player = costing(player, options.cost) if player.slips else player
        on_river = not player.slips or player.slips[0].street == "river"
        for graded in options.graded if on_river else [1.0]:
            done = list(trials(player, options.runs, boards=options.boards, graded=graded))
            cost, given = fmean(each.lost for each in done), fmean(bool(each.changes) for each in done)
            first = [each.changes[0] for each in done if each.changes and names(each.changes[0], player)]
            cells = [name, f"{graded:.0%}", f"{cost:.1f}", f"{given:.0%}", "", "", ""]
            if first:
                covers = fmean(each.interval[0] <= cost <= each.interval[1] for each in first)
                said = fmean(each.cost_bb_per_100 for each in first)
                cells[4:] = f"{len(first) / len(done):.0%}", f"{said:.1f}", f"{covers:.0%}"
            print("|", " | ".join(cells), "|", flush=True)
            for each in done if options.show else ():
                print("   ", [(change.sentence, change.cost) for change in each.changes])


if __name__ == "__main__":
    main()
