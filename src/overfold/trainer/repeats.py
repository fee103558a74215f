"""Which of a player's own mistakes are due. Each comes again at growing intervals, until they get it right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from pydantic import TypeAdapter

from overfold.errors import InputError
from overfold.players.results.kinds import first_kind
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store import reviews as store
from overfold.store.attempts import Attempt, load_attempts
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.plays import TAG_MARK
from overfold.store.preflop import verdicts_in
from overfold.store.reviews import METHOD
from overfold.strategy.scale import COSTLY, RIGHT
from overfold.text.commands import command

INTERVALS = tuple(timedelta(days=days) for days in (1, 3, 7, 21))
"""After each right answer in a row. With one more, a mistake is learnt; after a wrong one, it is due at once."""
OTHER_CARDS = ", other cards"


@dataclass(frozen=True)
class OwnMistake:
    name: str
    """As attempts have it. It outlasts removing the hand and importing it again."""
    key: store.Reviewed
    step: int
    lost_bb: float
    preflop: bool = False


MISTAKES = TypeAdapter(list[OwnMistake])


def name_of(connection: Connection, key: store.Reviewed, step: int) -> str:
    return f"{' '.join(store.name_of(connection, key))} {step}"


def present_name(connection: Connection, mistake: OwnMistake) -> str | None:
    """None if its hand was removed, whose key may since have gone to another."""
    name = name_of(connection, mistake.key, mistake.step)
    return name if _untagged(name) == _untagged(mistake.name) else None


def _untagged(name: str) -> str:
    """The site and the number. A tag comes and goes as other hands with that number do.

    >>> _untagged("winamax 7~3fa9c1 12"), _untagged("winamax 7 12")
    ('winamax 7', 'winamax 7')
    """
    return name.rpartition(" ")[0].partition(TAG_MARK)[0]


def next_due(attempts: Sequence[Attempt]) -> datetime | None:
    """From one mistake's attempts, oldest first. None once it is learnt. A right answer earns nothing before its
    time, or with other cards.
    """
    due, streak = datetime.min.replace(tzinfo=UTC), 0
    for attempt in attempts:
        when = datetime.fromisoformat(attempt.answered_at)
        if attempt.grade not in RIGHT:
            due, streak = when, 0
        elif when >= due and not str(attempt.mistake).endswith(OTHER_CARDS):
            due, streak = when + INTERVALS[min(streak, len(INTERVALS) - 1)], streak + 1
    return None if streak > len(INTERVALS) else due


def mistakes_due(
    database: Database, asked: PlayerQuestion, street: str, position: str, now: datetime
) -> list[OwnMistake]:
    """Of the hands that ``mistakes`` sums up, if graded by the present method.

    Those that were dealt before come first, and then the costliest. Without any, an error says why.
    """
    with database.reading() as connection:
        played = Played(connection, select_player(connection, asked))
        kind = first_kind(played)[0]
        current = {flop.key for flop in store.flops_seen(played, kind) if flop.method == METHOD}
        found = [
            OwnMistake(name_of(connection, key, each.step), key, each.step, each.lost_bb or 0)
            for key, each in store.decisions_in(played, kind)
            if key in current
            and each.grade in COSTLY
            and not each.depends_on_range
            and street in ("", each.street)
            and position in ("", each.position)
        ]
        if street in ("", "preflop") and not position:
            found += [
                OwnMistake(
                    name_of(connection, key, each.step), key, each.step, each.lost_bb or 0, preflop=True
                )
                for key, each in verdicts_in(played, kind)
                if each.grade in COSTLY and not each.depends_on_range
            ]
    if not found:
        grading = command("review --all", **asked.whose)
        raise InputError(
            "mistakes",
            f"none is stored that fits. Grading more hands may find some: on Players, or with {grading}",
        )
    past = defaultdict(list)
    for attempt in load_attempts(database):
        past[str(attempt.mistake).removesuffix(OTHER_CARDS)].append(attempt)
    dates = {each: date for each in found if (date := next_due(past[each.name]))}
    if not dates:
        raise InputError("mistakes", "none is due: you have learnt them all")
    if not (due := [each for each, date in dates.items() if date <= now]):
        soonest = min(dates.values()).astimezone()
        raise InputError("mistakes", f"none is due: the next is on {soonest:%Y-%m-%d at %H:%M}")
    return sorted(due, key=lambda each: (not past[each.name], -each.lost_bb))
