"""A run's settings as typed, and the drill that they ask for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from typing import Any, Self

from overfold.errors import InputError, check_count
from overfold.exploit.leads import POOL, audit_of
from overfold.game.terms import POSITIONS, POSTFLOP, STUDIED_SIZES
from overfold.players.audit.selection import AuditQuestion, Selection
from overfold.players.results.kinds import pool_stakes
from overfold.players.scope import PlayerQuestion, read_scope, select_player, whose_in_words
from overfold.solver.solution import Solution
from overfold.store.database import Database
from overfold.strategy.scale import ROUGHEST
from overfold.system.progress import ShowProgress
from overfold.text.display import percent
from overfold.text.typed import read_choice, read_count, read_pot_shares
from overfold.trainer.against import READ_SPOTS, ReadDrill, spots_for
from overfold.trainer.changes import CHANGE_PLAN, ChangeDrill, plan_change
from overfold.trainer.dealing import Faces, Source
from overfold.trainer.decisions import DecisionDrill
from overfold.trainer.drill import Drill
from overfold.trainer.filters import FlopFilters, read_flops, read_kinds
from overfold.trainer.hands.ahead import LookAhead
from overfold.trainer.hands.drill import HandDrill, HandStep, read_deal
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.hands.pool import PoolOpponents, pool_for
from overfold.trainer.line import LineDrill
from overfold.trainer.numbers import NumberDrill
from overfold.trainer.own_mistakes import MistakeDrill
from overfold.trainer.preflop.drills import PreflopDrill, RangeDrill
from overfold.trainer.preflop.lines import lines_asked, read_seats
from overfold.trainer.preflop.tables import DEFAULT_TABLE, open_table
from overfold.trainer.repeats import MISTAKES, mistakes_due

PREFLOP_DRILLS = ("preflop", "range")
DRILLS = ("hand", *PREFLOP_DRILLS, "defend", "bet", "numbers", "line")
PAINTED_DRILLS = ("range", "line")
_FOR_TABLES = ("table", "seat", "raiser")
_FOR_HANDS = ("skip_folds", "grades", "deal")
_SWITCHES = ("close", "mistakes", "skip_folds")
_FOR_SURVEYS = ("drill", "sizes", "matchup", "facing", "close", "survey", *_FOR_TABLES, *_FOR_HANDS)
_FOR_READS = ("read", "by", "line", "seats")
_KINDS_OF_POT = ("pot", "texture")
_NOT_FOR_MISTAKES = (*_FOR_SURVEYS, "against", *_FOR_READS, *_KINDS_OF_POT)
_NOT_FOR_CHANGES = (*_NOT_FOR_MISTAKES, "mistakes", "street", "position")
_WHOSE = tuple(field.name for field in fields(PlayerQuestion))


@dataclass(frozen=True, kw_only=True)
class DrillQuestion(PlayerQuestion, FlopFilters):
    """As typed; empty means no restriction. The player's fields say whose ``mistakes`` or ``change``, or whose pool."""

    drill: str = ""
    sizes: str = ""
    count: str = ""
    seed: str = ""
    facing: str = ""
    close: str | bool = ""
    mistakes: str | bool = ""
    change: str = ""
    """The key of one that ``leaks`` names."""
    against: str = ""
    """``pool``, or an opponent's name."""
    read: str = ""
    """The one read on them to deal: its name, or some words of that."""
    by: str = ""
    line: str = ""
    seats: str = ""
    """These three are of the audit that the reads come from."""
    table: str = ""
    """Before the flop: a listed table's key, or a kept solution's id."""
    seat: str = ""
    raiser: str = ""
    """Each of these two, and there ``facing`` too, may list several."""
    skip_folds: str | bool = ""
    """In whole hands, as are the next two: whether to pass over those that are an obvious first fold."""
    grades: str = ""
    """When they are shown: ``now``, or at the hand's ``end``."""
    deal: str = ""
    """That of an earlier hand, to play it again."""

    @property
    def plays_hands(self) -> bool:
        return self.drill.lower() == "hand"

    @property
    def drill_name(self) -> str:
        """That of the drill which these settings ask for, once they are known to be valid."""
        if self.change:
            return "change"
        if _is_on("mistakes", self.mistakes):
            return "mistakes"
        if self.against and not self.plays_hands:
            return "against"
        return self.drill.lower() or "defend"

    @property
    def grades_at_end(self) -> bool:
        return read_choice("grades", self.grades, ("now", "end")) == "end"

    def without_idle(self, *, from_solution: bool) -> Self:
        """For a form, whose other fields stay as they were when the drill is changed."""
        idle: Sequence[str] = _FOR_SURVEYS
        if self.plays_hands:
            idle = list(_idle_in_hands(self))
        elif self.change:
            idle = _NOT_FOR_CHANGES
        elif self.mistakes:
            idle = _NOT_FOR_MISTAKES
        elif not self.against:
            idle = list(_idle(self.drill.lower(), from_solution=from_solution))
        return replace(self, **dict.fromkeys(idle, ""))

    def as_text(self) -> "DrillQuestion":
        """Just these fields, of a question that may have more, and each as a form would send it."""
        typed = {field.name: getattr(self, field.name) for field in fields(DrillQuestion)}
        switches = {name: "1" if _is_on(name, typed[name]) else "" for name in _SWITCHES}
        return DrillQuestion(**typed | switches)

    def audit(self, database: Database) -> AuditQuestion:
        """The one whose reads are dealt."""
        asked = AuditQuestion(
            **self.whose, by=self.by, line=self.line, pot=self.pot, seats=self.seats, texture=self.texture
        )
        if self.against.lower() == POOL and not self.site:
            with suppress(InputError):  # Without a hero there is no game of their own to go by.
                asked = replace(asked, stakes=pool_stakes(database, asked))
        return audit_of(database, self.against, asked)


def whose_hands(database: Database, asked: DrillQuestion) -> str:
    """What a drill of real hands deals from, in words. For another drill it is empty."""
    if asked.change or _is_on("mistakes", asked.mistakes):
        with database.reading() as connection:
            scope = select_player(connection, asked)
        return whose_in_words(scope.subject, scope.filters, "'s hands" if asked.change else "'s mistakes")
    if not asked.against or asked.plays_hands:
        return ""
    question = asked.audit(database)
    with database.reading() as connection:
        own, theirs = read_scope(connection, asked, "hero"), Selection(connection, question)
    whose = {"player": own.player} if own.player else {"hero": own.hero} if asked.hero else {}
    return whose_in_words(theirs.scope.subject, whose | theirs.filters, "'s habits")


def read_drill(
    database: Database,
    asked: DrillQuestion,
    solution: Solution | None,
    progress: ShowProgress,
    plan: str = "",
) -> Drill[Any]:
    """With the ``plan`` of an earlier drill, real hands are not chosen anew."""
    if solution:
        _check_solution(solution)
    name = read_choice("drill", asked.drill, DRILLS) or "defend"
    count = read_count("count", asked.count) if asked.count else 20
    check_count("count", count, 1, 100_000)
    sizes = tuple(read_pot_shares("sizes", asked.sizes))
    if not all(STUDIED_SIZES[0] <= size <= STUDIED_SIZES[1] for size in sizes) or len(sizes) > 4:
        raise InputError("sizes", "needs up to four sizes, each from 10% to 500% of the pot")

    close, mistakes = (_is_on(field, getattr(asked, field)) for field in ("close", "mistakes"))
    if name == "hand":
        return _whole_hands(database, asked, count, solution, progress)
    if asked.change:
        _refuse_idle(asked, _NOT_FOR_CHANGES, solution, "change")
        if plan:
            return ChangeDrill(database, count, CHANGE_PLAN.validate_json(plan))
        return ChangeDrill(
            database, count, plan_change(database, asked, asked.change, count, seeded=bool(asked.seed))
        )
    if mistakes or asked.against:
        return _from_real_hands(database, asked, count, solution, progress, plan, mistakes=mistakes)
    if name in PREFLOP_DRILLS:
        return _before_the_flop(name, asked, count, solution, progress, close=close)
    if asked.street.lower() == "preflop":
        raise InputError("street", "preflop has a drill of its own, of that name")
    raises = read_choice("facing", asked.facing, ("bet", "raise")) == "raise"
    for field, reason in _idle(name, from_solution=bool(solution)).items():
        if {"close": close, "facing": raises}.get(field, getattr(asked, field)):
            raise InputError(field, reason)
    surveyed = not solution and name != "numbers"

    faces: Faces = "check" if name == "bet" else "raise" if raises else "bet"
    source = Source(read_flops(asked, sizes_given=bool(sizes)) if surveyed else [], faces, sizes)
    kinds = read_kinds(asked, source, surveyed=surveyed)
    if name == "numbers":
        return NumberDrill(count, sizes, {(kind.street, kind.position) for kind in kinds})
    drill = LineDrill if name == "line" else DecisionDrill
    return drill(name, count, source, kinds, close, solution)


def _whole_hands(
    database: Database, asked: DrillQuestion, count: int, postflop: Solution | None, progress: ShowProgress
) -> Drill[Any]:
    if postflop:
        raise InputError("solution", "is for the drills after the flop; for whole hands, give a table")
    for field, reason in _idle_in_hands(asked).items():
        if getattr(asked, field):
            raise InputError(field, reason)
    read_choice("grades", asked.grades, ("now", "end"))
    first, name = read_deal(asked.deal) if asked.deal else None, asked.table or DEFAULT_TABLE
    solution, ahead = open_table(name, progress), LookAhead[HandStep]()
    table = solution.table
    chosen = read_seats("seat", asked.seat, table)
    seats = [each for each in table.start.waiting if not chosen or table.names[each] in chosen]
    if not seats:
        raise InputError("seat", "is all-in once the blinds are posted, so it has no decision")
    opponents = SolvedOpponents(solution, ahead.report, ahead.checkpoint)
    if read_choice("against", asked.against, (POOL,)):
        pool = pool_for(database, asked, table)
        opponents = PoolOpponents(solution, ahead.report, ahead.checkpoint, database, pool)
    skips_folds = _is_on("skip_folds", asked.skip_folds)
    count = 1 if first and not asked.count else count
    # The button moves on, so the player's next seat is the one that acts before theirs.
    return HandDrill(count, name, opponents, ahead, seats[::-1], skips_folds=skips_folds, first=first)


def _idle_in_hands(asked: DrillQuestion) -> dict[str, str]:
    single = ("street", "position", "sizes", "matchup", *_KINDS_OF_POT, "survey", "facing", "raiser", "close")
    idle = dict.fromkeys((*single, "mistakes", "change", *_FOR_READS), "does not go with whole hands")
    if asked.against:
        return idle | dict.fromkeys(
            ("since", "until"), "does not go with whole hands: the pool is of all dates"
        )
    return idle | dict.fromkeys(_WHOSE, "says whose pool to play, so it needs against too")


def _before_the_flop(
    name: str,
    asked: DrillQuestion,
    count: int,
    postflop: Solution | None,
    progress: ShowProgress,
    *,
    close: bool,
) -> Drill[Any]:
    if postflop:
        raise InputError("solution", "is for the drills after the flop; before it, give a table")
    street = "" if asked.street.lower() == "preflop" else asked.street
    for field, reason in _idle(name, from_solution=False).items():
        if {"close": close, "street": street}.get(field, getattr(asked, field)):
            raise InputError(field, reason)
    table = asked.table or DEFAULT_TABLE
    solution = open_table(table, progress)
    lines = lines_asked(solution, asked.seat, asked.facing, asked.raiser)
    if name == "range":
        return RangeDrill(count, table, solution, lines)
    return PreflopDrill(count, table, solution, lines, close=close)


def _check_solution(solution: Solution) -> None:
    if solution.players > 2 or solution.spot.setup.tournament:
        raise InputError("solution", "has three players or prizes; the trainer grades two players, in chips")
    if solution.exploitability > ROUGHEST:
        raise InputError(
            "solution",
            f"is solved only to within {percent(solution.exploitability)} of the pot, which is too rough to grade by; "
            f"solve it to {percent(ROUGHEST)} or less",
        )


def _is_on(field: str, value: str | bool) -> bool:
    return read_choice(field, str(value), ("1", "true", "0", "false")) in ("1", "true")


def _from_real_hands(
    database: Database,
    asked: DrillQuestion,
    count: int,
    solution: Solution | None,
    progress: ShowProgress,
    plan: str,
    *,
    mistakes: bool,
) -> Drill[Any]:
    if mistakes:
        _refuse_idle(asked, _NOT_FOR_MISTAKES, solution, "mistakes")
    else:
        _refuse_idle(asked, _FOR_SURVEYS, solution, "against")
    street = read_choice("street", asked.street, ("preflop", *POSTFLOP) if mistakes else POSTFLOP)
    position = read_choice("position", asked.position, POSITIONS)
    if street == "preflop" and position:
        raise InputError("position", "is for decisions after the flop")
    if plan and mistakes:
        return MistakeDrill(database, count, MISTAKES.validate_json(plan))
    if plan:
        return ReadDrill(count, READ_SPOTS.validate_json(plan))
    if mistakes:
        return MistakeDrill(
            database, count, mistakes_due(database, asked, street, position, datetime.now(UTC))
        )
    spots = spots_for(
        database, asked.audit(database), progress, street=street, position=position, read=asked.read
    )
    return ReadDrill(count, spots)


def _refuse_idle(asked: DrillQuestion, idle: Sequence[str], solution: Solution | None, name: str) -> None:
    given = {field: getattr(asked, field) not in ("", False, "defend") for field in idle}
    for field, is_given in (given | {"solution": solution}).items():
        if is_given:
            raise InputError(field, f"does not go with {name}, whose spots come from your imported hands")


def _idle(drill: str, *, from_solution: bool) -> dict[str, str]:
    """The settings that this drill has no use for, each with the reason."""
    idle = dict.fromkeys(_WHOSE, "says whose hands to deal from, so it needs mistakes or against too")
    idle |= dict.fromkeys(_FOR_READS, "is about the reads on someone, so it needs against too")
    idle |= dict.fromkeys(_FOR_HANDS, "is for the hand drill")
    if drill in (*PAINTED_DRILLS, "numbers"):
        idle["close"] = "is for the preflop, defend and bet drills"
    if drill in PREFLOP_DRILLS:
        after = ("street", "position", "sizes", "matchup", *_KINDS_OF_POT, "survey")
        return idle | dict.fromkeys(after, "is for the drills after the flop")
    idle |= dict.fromkeys(_FOR_TABLES, "is for the hand, preflop and range drills")
    if drill in ("bet", "numbers"):
        idle["facing"] = "a raise is for the defend and line drills"
    if from_solution or drill == "numbers":
        where = "a saved solution" if from_solution else "the numbers drill"
        idle |= dict.fromkeys(("matchup", *_KINDS_OF_POT, "survey"), f"does not apply to {where}")
    return idle
