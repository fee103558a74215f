"""Dealing a player's own mistakes again, at growing intervals, until they get them right."""

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.terms import FLOP, Street
from overfold.histories.description import describe, told
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.following import HeadsUpHand, in_big_blinds
from overfold.review.keeping import opened, replay_of
from overfold.review.trees import CHECK
from overfold.solver.sampling import Running, solve_sample
from overfold.store import reviews as store
from overfold.store.attempts import Attempt, load_attempts
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import judge
from overfold.strategy.scale import COSTLY, RIGHT
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Slot
from overfold.trainer.table import Table, draw

INTERVALS = tuple(timedelta(days=days) for days in (1, 3, 7, 21))
"""After each right answer in a row. With one more, a mistake is learnt; after a wrong one, it is due at once."""
_OTHER_CARDS = ", other cards"
_AT_ONCE = 3  # So many of the player's own hands come, and then another hand in each of those spots.


@dataclass(frozen=True)
class OwnMistake:
    name: str
    """As attempts have it. It outlasts removing the hand and importing it again."""
    key: store.Reviewed
    step: int
    lost_bb: float


def next_due(attempts: Sequence[Attempt]) -> datetime | None:
    """From one mistake's attempts, oldest first. None once it is learnt. A right answer earns nothing before its
    time, or with other cards.
    """
    due, streak = datetime.min.replace(tzinfo=UTC), 0
    for attempt in attempts:
        when = datetime.fromisoformat(attempt.answered_at)
        if attempt.grade not in RIGHT:
            due, streak = when, 0
        elif when >= due and not str(attempt.mistake).endswith(_OTHER_CARDS):
            due, streak = when + INTERVALS[min(streak, len(INTERVALS) - 1)], streak + 1
    return None if streak > len(INTERVALS) else due


def mistakes_due(
    database: Database, player: str, street: str, position: str, now: datetime
) -> list[OwnMistake]:
    """Those that were dealt before come first, and then the costliest. Without any, an error says why."""
    with database.reading() as connection:
        played = Played(connection, select_player(connection, PlayerQuestion(player=player)))
        found = [
            OwnMistake(
                f"{' '.join(store.name_of(connection, key))} {each.step}", key, each.step, each.lost_bb or 0
            )
            for key, each in store.decisions_in(played)
            if each.grade in COSTLY
            and not each.depends_on_range
            and street in ("", each.street)
            and position in ("", each.position)
        ]
    if not found:
        raise InputError(
            "mistakes",
            "none is stored that fits. Grading more hands may find some: on Players, or with overfold review --all",
        )
    past = defaultdict(list)
    for attempt in load_attempts(database):
        past[str(attempt.mistake).removesuffix(_OTHER_CARDS)].append(attempt)
    dates = {each: date for each in found if (date := next_due(past[each.name]))}
    if not dates:
        raise InputError("mistakes", "none is due: you have learnt them all")
    if not (due := [each for each, date in dates.items() if date <= now]):
        soonest = min(dates.values()).astimezone()
        raise InputError("mistakes", f"none is due: the next is on {soonest:%Y-%m-%d at %H:%M}")
    return sorted(due, key=lambda each: (not past[each.name], -each.lost_bb))


class MistakeDrill:
    name = "mistakes"
    grade = staticmethod(grade_decision)

    def __init__(self, database: Database, count: int, due: Sequence[OwnMistake]) -> None:
        rounds = (due[start : start + _AT_ONCE] for start in range(0, len(due), _AT_ONCE))
        self._questions = [(each, own) for some in rounds for own in (True, False) for each in some]
        self._table = functools.lru_cache(_AT_ONCE)(functools.partial(_table_of, database))
        self.count = min(count, len(self._questions))

    def deal(self, slot: Slot) -> Table:
        mistake, own = self._questions[slot.number - 1]
        table, combo, hand = self._table(mistake)
        others = table.gradable
        others[combo] = 0
        if own or not others.any():
            basis = f"This is your hand {hand}, in big blinds. Solved afresh, its EVs can differ from the review's."
            return replace(table, basis=basis).holding(combo, slot.dealer)
        basis = f"This is the spot of your hand {hand}, with other cards."
        table = replace(table, basis=basis, mistake=mistake.name + _OTHER_CARDS)
        return table.holding(draw(slot.dealer, others), slot.dealer)


def _table_of(database: Database, mistake: OwnMistake) -> tuple[Table, int, str]:
    """The street as its review solved it, from the stored ranges; the player's combo; and the hand's id."""
    with database.reading() as connection:
        stored, real = store.load(connection, mistake.key), replay_of(connection, mistake.key)
    assert stored
    result = opened(stored)
    (decision,) = (each for each in result.decisions if each.step == mistake.step)
    assert decision.spot
    street, (played, rake) = Street.named(decision.street), in_big_blinds(real, result.rake)
    hand = HeadsUpHand(played, replace(result, rake=rake))
    ranges = {name: decision.spot[name] for name in ("oop_range", "ip_range")}
    spot = read_spot(hand.spot(street, CHECK.plan, None).as_dict() | ranges)

    def there(start: Cursor) -> Cursor:
        return next(each.cursor for each in hand.follow(street, start) if each.step == mistake.step)

    def settled(start: Cursor) -> bool:
        return bool(judge(there(start), hand.combo, 0, accuracy=CHECK.targets(FLOP)[0]))

    sample, targets = CHECK.sample(street), CHECK.targets(street)
    start = solve_sample(spot, sample, targets, Running(), holding=hand.holding, enough=settled)
    oop, ip = (str(describe(played).seats.get(player, "?")) for player in hand.pair)
    table = Table(there(start), (oop, ip), hand.hero, told=told(played, until=street), mistake=mistake.name)
    return table, hand.combo, result.hand
