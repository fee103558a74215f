"""What the templates in solver/ are given."""

from dataclasses import dataclass

from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.summary import SpotSummary, summarise_spot
from overfold.game.terms import THREE_WAY_NAMES, by_position
from overfold.solver.cache import KeptSolution, kept_solutions
from overfold.solver.fitting import check_memory
from overfold.solver.solution import Solution, SolveReport, report_solution
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import SHARP
from overfold.strategy.prize_money import BesideChips
from overfold.strategy.reports import (
    NodeReport,
    Offer,
    SolvedCombo,
    TrailStep,
    ev_places,
    offers_at,
    parts_at,
    range_at,
    report_node,
    trail_to,
)
from overfold.strategy.sharing import SharedDefence
from overfold.text.display import action_colours, chips, frequency, percent, signed
from overfold.web.grids import Grid, make_grid
from overfold.web.jobs import JobStatus
from overfold.web.links import from_cursor

_STOPPED_EARLY = (
    "The solve was cancelled before the locks were set, so there is nothing to show with them. "
    "The solution without locks is kept as far as it got."
)


@dataclass(frozen=True)
class SpotView:
    spot: SpotSummary
    target: float


@dataclass(frozen=True)
class UnsolvedView(SpotView):
    memory: int
    job: JobStatus | None
    """The one that is solving this spot now."""
    notes: list[str]


@dataclass(frozen=True)
class NodeView(SpotView):
    summary: SolveReport
    equilibrium: bool
    sharper: float | None
    """A target worth offering, once the one that was asked for is met."""
    report: NodeReport
    notes: list[str]
    line: str
    """The line to this node, with shares of the pot for amounts."""
    trail: list[TrailStep]
    offers: list[Offer]
    action_colours: dict[str, str]
    dealing: bool
    seen: str
    """The position whose range the grid shows."""
    grid: Grid
    range_text: str
    action_ranges: dict[str, str]
    """Empty unless that player is the one to act."""
    elsewhere: dict[str, str]
    names: dict[str, str]
    """Of the positions."""
    in_prizes: bool
    places: int
    """The decimals that an EV is worth showing to."""
    gain: str
    """What the locks change, in words."""
    best_responses: str
    shared: SharedDefence | None
    """Of the first bet that is being answered, with three players."""
    compared: BesideChips | None


@dataclass(frozen=True)
class KeptView:
    kept: list[KeptSolution]


def kept_view() -> KeptView:
    try:
        return KeptView(kept_solutions())
    except InputError:  # A river is solved even where the data folder cannot be written.
        return KeptView([])


def unsolved_view(
    spot: Spot, target: float, job: JobStatus | None, *, locked: bool, compact: bool
) -> UnsolvedView:
    """``job`` is the latest for this spot. If it is done and left nothing, it never got as far as the locks."""
    notes = [_STOPPED_EARLY] if job and job.state == "done" and locked else []
    memory = check_memory(spot, target=target, compact=compact)
    return UnsolvedView(summarise_spot(spot), target, memory, job if job and job.under_way else None, notes)


def node_view(solution: Solution, target: float, line: str, position: str, *, show_equity: bool) -> NodeView:
    """The sizes may have changed since ``line`` was chosen, so it is followed as far as it goes."""
    cursor, problem = solution.root.follow_while_valid(line)
    report, seen = report_node(cursor, position), position.lower() or cursor.to_act or "oop"
    actions = cursor.actions if seen == cursor.to_act else []
    summary, in_prizes = report_solution(solution), bool(solution.spot.setup.tournament)
    places = ev_places(solution.spot)
    return NodeView(
        summarise_spot(solution.spot),
        target,
        summary=summary,
        sharper=SHARP if solution.exploitability > 2 * SHARP else None,
        equilibrium=cursor.is_equilibrium,
        report=report,
        notes=[f"The line stops here: {problem}."] if problem else [],
        line=cursor.relative_line,
        trail=trail_to(cursor),
        offers=offers_at(cursor),
        action_colours=action_colours(cursor.actions),
        dealing=cursor.node.kind == "deal",
        seen=seen,
        grid=_grid(cursor, report.combos, seen, [] if show_equity else actions, places),
        range_text=range_at(cursor, position=seen),
        action_ranges={action: range_at(cursor, action) for action in actions},
        elsewhere={} if solution.players > 2 or in_prizes else from_cursor(cursor),
        names={each: THREE_WAY_NAMES[each] for each in cursor.positions},
        in_prizes=in_prizes,
        places=places,
        gain=by_position(signed(round(each, places)) for each in summary.gain) if summary.gain else "",
        best_responses=by_position(percent(each, 2) for each in summary.gains) if summary.gains else "",
        shared=next(
            (bet for bet in summary.shared_defence for each in bet.replies if each.line == cursor.line), None
        ),
        compared=next((bet for bet in summary.beside_chips if bet.line == cursor.line), None),
    )


def _grid(cursor: Cursor, combos: list[SolvedCombo], position: str, actions: list[str], places: int) -> Grid:
    """With a column for each of ``actions``, or without any, for weight, equity and EV."""

    def cells(combo: SolvedCombo) -> list[str]:
        if not actions:
            return [chips(round(combo.weight, 3)), percent(combo.equity, 0), chips(round(combo.ev, places))]
        mark = dict.fromkeys(combo.best if len(combo.best) > 1 else (), "≈")
        return [
            f"{frequency(combo.strategy[action])}\n{mark.get(action, '')}{chips(round(ev, places))}"
            for action, ev in combo.action_evs.items()
        ]

    parts, largest = parts_at(cursor, position), max((combo.weight for combo in combos), default=1.0)
    return make_grid(
        {action: part / largest for action, part in parts.items()},
        cursor.board,
        actions or ["Weight", "Equity", "EV"],
        [(combo.cards, combo.hand_class, *cells(combo)) for combo in combos],
        action_colours(list(parts)),
    )
