"""What the templates in preflop/ are given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from overfold.cards.deck import COMBOS
from overfold.errors import InputError
from overfold.kernels.arrays import Floats
from overfold.preflop import cache
from overfold.preflop.classes import share_held
from overfold.preflop.comparing import PlayChange, change_from
from overfold.preflop.defence import RaiseDefence, defence_at
from overfold.preflop.moments import split_line
from overfold.preflop.node import PreflopNode
from overfold.preflop.rare_lines import RareLine
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.size import TableSize, check_size
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.solved_names import solved_name
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import (
    describe_locks,
    describe_table,
    doubts,
    ev_places,
    final_pot,
    headline,
    how_often,
    main_figure,
    story,
)
from overfold.solver.locks import read_lock
from overfold.text.display import rounded
from overfold.web.addresses import link
from overfold.web.jobs import JobStatus
from overfold.web.pages.preflop.address import PreflopPage, to_table
from overfold.web.pages.preflop.ending import to_flop, why_no_flop
from overfold.web.pages.preflop.hands import (
    HandGrid,
    closest_hand,
    hand_details,
    play_grid,
    range_grid,
)
from overfold.web.pages.preflop.seats import (
    OfferedMove,
    StripSeat,
    drawn_table,
    offered_moves,
    strip_at,
)
from overfold.web.seating import Seating

_MOST_LISTED = 20


@dataclass(frozen=True)
class TableMenu:
    """Titles by address."""

    shipped: dict[str, str]
    own: dict[str, str]
    chosen: str


@dataclass(frozen=True)
class TableView:
    title: str
    seating: Seating


@dataclass(frozen=True)
class UnsolvedTableView(TableView):
    size: TableSize | None
    """None where the equilibrium is known."""
    job: JobStatus | None
    rare_line: str = ""
    """Its id, where a line that the solution leaves out is all that is missing."""


@dataclass(frozen=True)
class ShownRange:
    label: str
    text: str
    name: str
    combos: float
    grid: HandGrid


@dataclass(frozen=True)
class SidePlay:
    """A decision in one of the solutions that stand side by side."""

    title: str
    share: float
    moves: list[OfferedMove]
    grid: HandGrid
    hands: dict[str, dict[str, Any]]
    unit: str


@dataclass(frozen=True)
class DecisionShown:
    seat: str
    verb: str
    sides: list[SidePlay]
    opening: str
    defence: RaiseDefence | None
    change: PlayChange | None
    gain: str
    """What adjusting to the locks gains here, if it is enough to show."""
    noise_floor: str
    lockable: list[OfferedMove]
    often: Callable[[float], str]
    """It writes a share as exactly as this table knows it."""


@dataclass(frozen=True)
class EndingShown:
    flop: str
    """The address of the postflop solver, unless there is a reason ``why_not``."""
    why_not: str


@dataclass(frozen=True)
class SolvedTableView(TableView):
    report: PreflopSolution
    line: str
    story: str
    sentence: str
    notes: list[str]
    unfinished: bool
    locks: list[str]
    strip: list[StripSeat]
    ranges: list[ShownRange]
    """That of each action, or at an ending of each seat that is left."""
    decision: DecisionShown | None
    ending: EndingShown | None
    train: str
    """The address of a drill at this table."""


def table_menu(question: PreflopPage) -> TableMenu:
    shipped = {to_table(each.table): each.title for each in shipped_tables().values()}
    own, chosen = {}, ""
    try:
        chosen = to_table(question.whole_table())
        own = {to_table(table): describe_table(table) for table in cache.kept_tables()[:_MOST_LISTED]}
    except InputError:  # The menu works while a field is wrong, and where the data folder cannot be written.
        pass
    return TableMenu(shipped, own, chosen)


def unsolved_view(table: PreflopTable, job: JobStatus | None, *, known: bool) -> UnsolvedTableView:
    size = None if known or job else check_size(table)
    return UnsolvedTableView(describe_table(table), drawn_table(table, table.start), size, job)


def rare_line_view(line: RareLine, key: str, job: JobStatus | None) -> UnsolvedTableView:
    table, state = line.table, line.moment.state
    return UnsolvedTableView(describe_table(table), drawn_table(table, state), None, job, key)


def solved_view(solution: PreflopSolution, name: str, line: str, *, evs: bool) -> SolvedTableView:
    """``name`` is the solution's, for the names of its ranges."""
    table, (node, notes) = solution.table, _follow(solution, line)
    ranges = _action_ranges(node, name) if node.play else _seat_ranges(node, name)
    by_name = name in shipped_tables() and all(step.line in solution.plays for step in node.path[:-1])
    return SolvedTableView(
        describe_table(table),
        drawn_table(table, node.moment.state, None if node.play else final_pot(node)),
        report=solution,
        line=node.line,
        story=story(node),
        sentence=headline(node),
        notes=notes + doubts(solution, node),
        unfinished=solution.outcome.stopped,
        locks=describe_locks(solution),
        strip=strip_at(node),
        ranges=ranges,
        decision=_decision(solution, node, evs) if node.play else None,
        ending=None if node.play else _ending(node, ranges, by_name=by_name),
        train=link("/train", drill="preflop", table=name),
    )


def _follow(solution: PreflopSolution, line: str) -> tuple[PreflopNode, list[str]]:
    """The table may have changed since the line was chosen. A raise then takes the size that is used most."""
    node, taken = solution.root, list[str]()
    for action in split_line(line):
        problem = None
        for text in (action, "raise") if action.startswith("raise ") else (action,):
            try:
                node = solution.node(", ".join([*taken, text]))
                taken.append(text)
                break
            except InputError as error:
                problem = problem or error
        else:
            assert problem is not None
            return node, [f"The line stops here: it {problem.reason}."]
    return node, []


def _decision(solution: PreflopSolution, node: PreflopNode, evs: bool) -> DecisionShown:
    assert node.play is not None
    other = solution.beside.node(node.line) if solution.beside else None
    change = change_from(other, node) if other else None
    locked_here = any(read_lock(text).line == node.line for text in solution.locks)
    if not solution.locks:
        titles = "For prize money", "In chips"
    else:
        titles = "Locked" if locked_here else "Best reply", "In equilibrium"
    beside = other if change else None
    sides = [_side(titles[0], node, beside, evs)]
    if beside:
        sides.append(_side(titles[1], beside, node, evs))
    places, floor = ev_places(node.table), node.play.noise_floor
    gains = change and solution.locks and not locked_here and round(change.gain, places) > 0
    return DecisionShown(
        seat=str(node.table.names[node.moment.player]),
        verb=main_figure(node, beside)[0],
        sides=sides,
        opening=closest_hand(node),
        defence=defence_at(node),
        change=change,
        gain=rounded(change.gain, places) if change and gains else "",
        noise_floor=rounded(floor, places if round(floor, places) else places + 2),
        lockable=_lockable(node, sides[0].moves),
        often=partial(how_often, node.table),
    )


def _lockable(node: PreflopNode, moves: list[OfferedMove]) -> list[OfferedMove]:
    """Those that somebody can adapt to. Raises come first, by their use."""
    if len(moves) == 1:
        return []
    answered = [
        (move.word != "raise", -offered.share, offered)
        for move, offered in zip(node.moves, moves, strict=True)
        if node.moment.raisers or (move.word != "fold" and not node.moment.after(move).is_ending)
    ]
    return [offered for *_, offered in sorted(answered, key=lambda each: each[:2])]


def _side(title: str, node: PreflopNode, beside: PreflopNode | None, evs: bool) -> SidePlay:
    unit = "prize money" if node.table.prizes else "bb"
    share = main_figure(node, beside)[1]
    return SidePlay(title, share, offered_moves(node), play_grid(node, evs=evs), hand_details(node), unit)


def _action_ranges(node: PreflopNode, name: str) -> list[ShownRange]:
    assert node.play is not None
    play, player = node.play, node.moment.player
    # From this one nothing follows, so that no line has to be solved just to name the range that leads to it.
    alone = PreflopNode(
        node.table,
        lambda each: play if each.line == node.line else None,
        node.moment,
        node.ranges,
        node.parent,
    )
    seat = str(node.table.names[player])
    return [
        _named(
            move.label,
            alone.range_text(move.action),
            solved_name(name, move.line, seat),
            node.ranges[player] * taking,
        )
        for move, taking in zip(offered_moves(node), play.frequencies, strict=True)
    ]


def _seat_ranges(node: PreflopNode, name: str) -> list[ShownRange]:
    """In the order of play after the flop."""
    table, ranges = node.table, []
    for player in node.moment.state.left:
        seat, text = str(table.names[player]), node.range_text(seat=table.seat(player))
        ranges.append(_named(seat, text, solved_name(name, node.line, seat), node.ranges[player]))
    return ranges


def _named(label: str, text: str, name: str, weights: Floats) -> ShownRange:
    combos = len(COMBOS) * float(share_held(weights))
    return ShownRange(label, text, name, round(combos, 0 if combos >= 10 else 1), range_grid(weights))


def _ending(node: PreflopNode, ranges: list[ShownRange], *, by_name: bool) -> EndingShown:
    """Only the lines that are shipped go by name. The cache may drop any other, so its hands go into the address."""
    if why_not := why_no_flop(node):
        return EndingShown("", why_not)
    return EndingShown(to_flop(node, *(each.name if by_name else each.text for each in ranges)), "")
