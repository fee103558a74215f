"""A solved table as the command and the API report it. docs/programming.md describes the keys."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from overfold.cards.grid import CELL_NAMES
from overfold.kernels.arrays import Floats
from overfold.preflop.defence import RaiseDefence, defence_at
from overfold.preflop.node import PreflopNode
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.wording import doubts, final_pot, headline
from overfold.text.display import as_json

_DIGITS = 7  # All that 32 bits hold.


@dataclass(frozen=True)
class SeatPlay:
    """A node. At the end of the betting it has no seat, actions or hands."""

    line: str
    seat: int | None
    name: str | None
    pot: float
    actions: tuple[str, ...]
    frequencies: list[float]
    """Of the whole range."""
    noise_floor: float
    chance: float | None
    hands: dict[str, dict[str, float | list[float]]]
    """By class: its ``weight``, and by action its ``frequencies`` and ``evs``."""


@dataclass(frozen=True)
class ShownPlay(SeatPlay):
    """The node that was asked for."""

    headline: str
    off_path: bool
    defence: RaiseDefence | None
    ranges: dict[str, str]
    """Of each seat that has not folded."""


@dataclass(frozen=True)
class BesideReport:
    """The same node in equilibrium if there are locks, or else in chips if there are prizes."""

    kind: Literal["equilibrium", "chips"]
    results: tuple[float, ...]
    node: ShownPlay


@dataclass(frozen=True)
class PreflopReport:
    table: dict[str, Any]
    seats: list[str]
    unit: Literal["bb", "prizes"]
    results: tuple[float, ...]
    gains: tuple[float, ...]
    converged: bool
    iterations: int
    solve_seconds: float
    locks: tuple[str, ...]
    node: ShownPlay
    beside: BesideReport | None
    notes: list[str]


def report_table(solution: PreflopSolution, line: str = "") -> PreflopReport:
    table, outcome, node = solution.table, solution.outcome, solution.node(line)
    beside = None
    if other := solution.beside:
        beside = BesideReport(
            "equilibrium" if solution.locks else "chips", other.results, _shown(other.node(node.line))
        )
    return PreflopReport(
        table=table.as_dict(),
        seats=list(map(str, table.seats)),
        unit="prizes" if table.prizes else "bb",
        results=outcome.results,
        gains=outcome.gains,
        converged=outcome.converged,
        iterations=outcome.iterations,
        solve_seconds=outcome.seconds,
        locks=solution.locks,
        node=_shown(node),
        beside=beside,
        notes=doubts(solution, node),
    )


def report_shipped() -> dict[str, Any]:
    listed = shipped_tables().values()
    return {"tables": {each.key: {"title": each.title, "table": each.table.as_dict()} for each in listed}}


def held_decisions(solution: PreflopSolution) -> Iterator[PreflopNode]:
    """All that the solution holds. None that a shipped table leaves out is solved."""
    return PreflopNode.first(solution.table, lambda node: solution.plays.get(node.line)).decisions()


def json_with_nodes(solution: PreflopSolution, report: PreflopReport) -> Iterator[str]:
    """The report with ``left_out`` and ``nodes``, piece by piece, since a large tree takes hundreds of megabytes."""
    encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False, check_circular=False).encode
    yield encode(as_json(report) | {"left_out": sorted(solution.left_out)}).removesuffix("}") + ',"nodes":{'
    for number, node in enumerate(held_decisions(solution)):
        yield f"{',' if number else ''}\n{encode(node.line)}:{encode(vars(_seat_play(node)))}"
    yield "}}\n"


def _seat_play(node: PreflopNode) -> SeatPlay:
    if not (play := node.play):
        return SeatPlay(node.line, None, None, final_pot(node), (), [], 0.0, None, {})
    player = node.moment.player
    columns = map(_rounded, (node.ranges[player], play.frequencies.T, play.evs.T))
    hands = {
        name: {"weight": weight, "frequencies": frequencies, "evs": evs}
        for name, weight, frequencies, evs in zip(CELL_NAMES, *columns, strict=True)
    }
    return SeatPlay(
        line=node.line,
        seat=node.seat,
        name=str(node.table.names[player]),
        pot=node.moment.state.pot,
        actions=node.actions,
        frequencies=list(node.frequencies.values()),
        noise_floor=play.noise_floor,
        chance=play.chance,
        hands=hands,
    )


def _shown(node: PreflopNode) -> ShownPlay:
    table = node.table
    seats = sorted(map(table.seat, node.moment.state.left))
    return ShownPlay(
        **vars(_seat_play(node)),
        headline=headline(node),
        off_path=node.is_off_path,
        defence=defence_at(node),
        ranges={str(table.seats[seat]): node.range_text(seat=seat) for seat in seats},
    )


def _rounded(numbers: Floats) -> Any:
    """As lists, to a number of digits and not of decimals, so that a rare line keeps its range."""
    exact = numbers.astype(float)
    scale = 10 ** (_DIGITS - np.ceil(np.log10(np.abs(exact).clip(1e-15))))
    return ((exact * scale).round() / scale).tolist()
