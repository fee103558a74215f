"""How a player is doing: what they won, how surely, and their habits. Amounts are in big blinds."""

from dataclasses import dataclass, fields
from itertools import accumulate
from typing import Any, NamedTuple

from overfold import stats
from overfold.errors import InputError
from overfold.game.line import POTS, pots_in_words
from overfold.game.terms import Seat
from overfold.histories.stakes import KINDS, TOURNAMENT
from overfold.players.results.habits import SeatHabits, by_seat
from overfold.players.results.kinds import kind_in, of_one_kind
from overfold.players.results.skipped import skipped_notes
from overfold.players.results.subject import select_subject
from overfold.players.scope import PlayerQuestion, notes_on, select_player, whose_in_words
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.scope import MANY
from overfold.store.sums import NO_FLOP, TOTALLED_HABITS, TOTALS, TOTALS_BY, Sums, added_by
from overfold.system.files import csv_bytes
from overfold.text.display import chips, counted, likely_rate
from overfold.text.typed import read_choice

SPLITS = {"seat": "seat", "pot": "pot_type", "players": "players", "stakes": "stakes", "month": "day"}
FEWEST_HANDS = 500
"""Below this, a few large pots make the interval too narrow to judge by."""
_ORDER = [*Seat, NO_FLOP, *POTS]
_POINTS, _MOST_BY_HAND = 400, 100_000


@dataclass(frozen=True, kw_only=True)
class ResultsQuestion(PlayerQuestion):
    by: str = ""


@dataclass(frozen=True)
class Result:
    """What the rows are not split by is None, and so is a habit that there was no chance for."""

    seat: str | None
    pot_type: str | None
    players: int | None
    """On the flop. It is 0 where this player did not see one."""
    stakes: str | None
    month: str | None
    hands: int
    net_bb: float
    bb_per_100: float
    interval: tuple[float, float] | None
    """Of ``bb_per_100``, at 95%."""
    rake_bb: float
    all_in_adjusted_bb: float
    showdown_bb: float
    non_showdown_bb: float
    vpip: float | None
    pfr: float | None
    three_bet: float | None
    continuation_bet: float | None
    turn_barrel: float | None
    river_barrel: float | None
    all_in_adjusted_per_100: float
    all_in_adjusted_interval: tuple[float, float] | None

    @property
    def label(self) -> str:
        players = None if self.players is None else f"{self.players} on the flop" if self.players else NO_FLOP
        pot = self.pot_type and pots_in_words(self.pot_type)
        parts = (self.seat, pot, players, self.stakes, self.month)
        names = dict.fromkeys(part or "unknown" for part in parts if part is not None)
        return ", ".join(names) or "all hands"

    @property
    def margin(self) -> str:
        """Of ``bb_per_100``."""
        return f"±{chips(round(self.interval[1] - self.bb_per_100))}" if self.interval else ""


@dataclass(frozen=True)
class Results:
    scope: str
    tournament: bool
    """Whether these are tournament chips. They are never added to cash games."""
    total: Result | None
    """None for the pool and for everyone, who mostly win from each other."""
    verdict: str
    rows: list[Result]
    notes: list[str]
    kind: str
    """The one of ``KINDS`` that is counted."""
    seats: list[SeatHabits]
    """All seats together, and then each."""


class Curve(NamedTuple):
    """Running totals."""

    hands: list[int]
    net: list[float]
    adjusted: list[float]
    showdown: list[float]


def results(database: Database, question: ResultsQuestion) -> Results:
    by = [read_choice("by", name, list(SPLITS)) for name in question.by.replace(",", " ").split()]
    with database.reading() as connection:
        scope = select_subject(connection, question)
        played, several = Played(connection, scope), scope.who in MANY
        everything, totals = played.habits(), {} if several else played.totals()
        notes = [] if several else skipped_notes(connection, scope) + notes_on(scope)
    if several and by:
        raise InputError("by", "splits winnings, so it needs one player: a name, or hero")
    sums, kind = of_one_kind(everything)
    if not sums:
        raise InputError("player", "has no hand that fits")
    for other in KINDS[KINDS.index(kind) + 1 :]:
        if left_out := sum(row[0] for key, row in everything.items() if kind_in(key) == other):
            are, their, them = ("is", "its", "it") if left_out == 1 else ("are", "their", "them")
            stakes = "tournament as the stakes" if other == TOURNAMENT else f"{their} stakes"
            notes.append(
                f"{counted(int(left_out), f'{other} hand')} {are} left out, since chips are not money. "
                f"Choose {stakes} to see {them}."
            )
    whose, tournament = whose_in_words(scope.subject, scope.filters), kind == TOURNAMENT
    if several:
        return Results(whose, tournament, None, "", [], notes, kind, by_seat(sums))
    if tournament:
        notes.append("These are tournament chips, in big blinds. They say nothing of prize money.")
    totals, _ = of_one_kind(totals)
    (total,), rows = _rows(totals, []), _rows(totals, by) if by else []
    return Results(whose, tournament, total, _verdict(total), rows, notes, kind, by_seat(sums))


def curve_of(database: Database, question: PlayerQuestion) -> Curve:
    """Hand by hand, or for very many, day by day."""
    with database.reading() as connection:
        played = Played(connection, select_player(connection, question))
        sums, kind = of_one_kind(played.totals())
        if sum(row[0] for row in sums.values()) > _MOST_BY_HAND:
            columns = [TOTALS.index(name) for name in ("hands", "net", "adjusted", "at_showdown")]
            days = added_by(sums, lambda key: key[TOTALS_BY.index("day")])
            steps = [[days[day][column] for column in columns] for day in sorted(days)]
        else:
            steps = [list(each) for each in played.winnings(kind)]
    stride = len(steps) // _POINTS + 1
    totals = (list(accumulate(column, initial=0)) for column in zip(*steps, strict=True))
    return Curve._make([*each[:-1:stride], each[-1]] for each in totals)


def results_csv(report: Results) -> bytes:
    if report.total is None:
        raise InputError("csv", "holds winnings, so it needs one player: a name, or hero")
    *names, adjusted = (field.name for field in fields(Result) if not field.name.endswith("interval"))
    rows = (
        [
            *(getattr(row, name) for name in names),
            *(row.interval or (None, None)),
            row.all_in_adjusted_per_100,
            *(row.all_in_adjusted_interval or (None, None)),
        ]
        for row in report.rows or [report.total]
    )
    return csv_bytes([*names, "low", "high", adjusted, "adjusted_low", "adjusted_high"], rows)


def _rows(sums: Sums, by: list[str]) -> list[Result]:
    places = [TOTALS_BY.index(column) if name in by else None for name, column in SPLITS.items()]

    def key_of(key: tuple[Any, ...]) -> tuple[Any, ...]:
        *rest, day = (None if place is None else key[place] for place in places)
        return *rest, day and day[:7]

    groups = added_by(sums, key_of)
    ranks = {name: rank for rank, name in enumerate(_ORDER)}
    order = sorted(groups, key=lambda key: [(ranks.get(each, len(ranks)), each) for each in key])
    return [_result(key, dict(zip(TOTALS, groups[key], strict=True))) for key in order]


def _result(key: tuple[Any, ...], sums: dict[str, float]) -> Result:
    hands, net = round(sums["hands"]), round(sums["net"], 6) + 0.0
    rate = _rate(hands, net, sums["squares"])
    adjusted = _rate(hands, round(sums["adjusted"], 6) + 0.0, sums["adjusted_squares"])
    amounts = sums["rake"], sums["adjusted"], sums["at_showdown"], net - sums["at_showdown"]
    money = (round(each, 6) + 0.0 for each in amounts)
    habits = (
        sums[f"did_{habit}"] / sums[f"could_{habit}"] if sums[f"could_{habit}"] else None
        for habit in TOTALLED_HABITS
    )
    return Result(*key, hands, net, *rate, *money, *habits, *adjusted)  # type: ignore[call-arg]


def _rate(hands: int, won: float, squares: float) -> tuple[float, tuple[float, float] | None]:
    """Per 100 hands, and its interval."""
    interval = stats.mean_interval(hands, 100 * won, 100**2 * squares) if hands > 1 else None
    return 100 * (won / hands), interval


def _verdict(total: Result) -> str:
    if total.interval is None or total.hands < FEWEST_HANDS:
        return "Too few hands to tell a winner from a loser."
    low, high = total.interval
    likely = f"the true rate is likely {likely_rate(total.interval)}"
    if low <= 0 <= high:
        return f"Too close to tell a winner from a loser: {likely}."
    return f"A {'winning' if low > 0 else 'losing'} player: {likely}."
