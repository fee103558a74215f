"""A hand as it lies on the table, for the macro in seating.html."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from overfold.game.table import TableState
from overfold.game.terms import Seat

_SQUARENESS = 0.7  # Under 1, seats move from an ellipse toward the corners, which leaves room for the board.


@dataclass(frozen=True)
class SeatedPlayer:
    name: str
    note: str
    cards: str
    """Empty if they are not known."""
    behind: float | None
    """None where a real hand does not show it."""
    wager: float
    folded: bool
    acts: bool
    is_hero: bool
    has_button: bool
    across: float
    """From -1 at the left to 1 at the right."""
    down: float


@dataclass(frozen=True)
class Seating:
    players: list[SeatedPlayer]
    """Clockwise. The hero is the last, and sits at the bottom."""
    board: str
    pot: float


def seating_of(
    state: TableState,
    names: Sequence[str],
    hero: int,
    cards: Mapping[int, str],
    board: str = "",
    notes: Sequence[str] = (),
) -> Seating:
    """``names``, the known ``cards`` and any ``notes``, such as a bounty, go by the state's players.

    The button is at the seat of that name, so a state of just the two who saw a flop may have none.
    """
    players = []
    for player, across, down in places_around(len(names), hero):
        players.append(
            SeatedPlayer(
                name=str(names[player]),
                note=notes[player] if notes else "",
                cards=cards.get(player, ""),
                behind=state.stacks[player],
                wager=state.wagers[player],
                folded=player in state.folded,
                acts=player == state.to_act,
                is_hero=player == hero,
                has_button=names[player] == Seat.BTN,
                across=across,
                down=down,
            )
        )
    return Seating(players, board, state.pot)


def places_around(count: int, hero: int) -> Iterator[tuple[int, float, float]]:
    """Each player, clockwise from the hero's left, with how far across and down they sit."""
    for place in range(1, count + 1):
        angle = 2 * math.pi * place / count
        yield (hero + place) % count, _squared(-math.sin(angle)), _squared(math.cos(angle))


def _squared(coordinate: float) -> float:
    return round(math.copysign(abs(coordinate) ** _SQUARENESS, coordinate), 3)
