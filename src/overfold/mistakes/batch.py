"""Reviewing all of a player's imported hands, in the order of ``sampling``. Each is stored as it finishes."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from overfold.errors import check_count
from overfold.exploit.covering import leads_in, reads_in
from overfold.exploit.spots import CancelledError
from overfold.histories.replay import Replay
from overfold.mistakes.keeping import Basis, basis_of, keep, present_revision, replay_of, states_of
from overfold.mistakes.preflop import PreflopRun, due_hands, grade_preflop, why_failed
from overfold.mistakes.sampling import rank_of
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.grades import grade
from overfold.review.story import tell
from overfold.solver.sampling import Running
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.system.executors import on_cluster, on_cores
from overfold.system.progress import ShowProgress
from overfold.system.resources import cores, free_memory
from overfold.text.display import counted, duration
from overfold.text.typed import read_choice, read_count

_MOST_BYTES = 1.2e9  # For one hand. The largest measured is a flop with two raises between wide ranges.
_MOST_HANDS = 1_000_000_000


@dataclass(frozen=True, kw_only=True)
class BatchQuestion(PlayerQuestion):
    limit: str = ""
    """The most hands to grade in this run."""
    street: str = ""
    """``preflop`` or ``postflop``, for only that part of each hand."""


@dataclass(frozen=True)
class FailedHand:
    id: str
    reason: str


@dataclass(frozen=True)
class BatchReport:
    reviewed: int
    """In this run."""
    left: int
    """That can be graded and are not, the stale and the failed among them."""
    failed: list[FailedHand]
    seconds: float
    preflop: int = 0
    """The hands that were first graded before the flop. With ``street`` preflop, the others are about these too."""


def review_all(
    database: Database,
    question: BatchQuestion,
    *,
    cluster: str = "",
    workers: int | None = None,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> BatchReport:
    limit = read_count("limit", question.limit) if question.limit else _MOST_HANDS
    check_count("limit", limit, 0, _MOST_HANDS)
    check_count("workers", 1 if workers is None else workers, 1, 1024)
    street, start = read_choice("street", question.street, ("preflop", "postflop")), time.monotonic()
    first = PreflopRun(0, {})
    if street != "postflop":
        most = limit if street else None
        first = grade_preflop(database, question, limit=most, workers=workers, progress=progress, stop=stop)
    with database.reading() as connection:
        failed = [FailedHand(store.name_of(connection, key)[1], why) for key, why in first.faults.items()]
    if street == "preflop":
        later = BatchReport(first.graded, len(due_hands(database, question)), [], 0)
    else:
        later = _review_flops(database, question, limit, cluster, workers, progress, stop)
    return replace(
        later, failed=failed + later.failed, seconds=time.monotonic() - start, preflop=first.graded
    )


def _review_flops(
    database: Database,
    question: BatchQuestion,
    limit: int,
    cluster: str,
    workers: int | None,
    progress: ShowProgress,
    stop: Callable[[], bool],
) -> BatchReport:
    keys = _due(database, question)[:limit]
    reviewed, failed, start = 0, list[FailedHand](), time.monotonic()
    waits: list[float] = []  # For reads, each of which is solved only once.

    def fail(key: store.Reviewed, reason: str) -> None:
        with database.writing() as connection:
            failed.append(FailedHand(store.name_of(connection, key)[1], reason))
            store.mark_failed(connection, key, reason)

    def share() -> float:
        return (reviewed + len(failed)) / len(keys)

    def tasks() -> Iterator[tuple[tuple[store.Reviewed, Replay, Basis, str], tuple[Any, ...]]]:
        for key in keys:
            try:
                checked = present_revision(database)  # Hands may be imported during the run.
                with database.reading() as connection:
                    played = replay_of(connection, key)
                story = tell(database, played, key.player)
                leads, began = leads_in(database, played, story), time.monotonic()
                reads = reads_in(database, leads, Running(stop=stop), lambda _, text: progress(share(), text))
                waits.append(time.monotonic() - began)
            except CancelledError:
                return
            except Exception as error:  # One hand must not end the rest.
                fail(key, why_failed(error))
            else:
                yield (key, played, basis_of(story, leads), checked), (played, story, True, reads)

    allowed = workers or cores()
    at_once = max(1, min(allowed, len(keys), int(free_memory() / _MOST_BYTES)))
    progress(0, f"Starting on {counted(len(keys), 'hand')}")
    with on_cluster(cluster) if cluster else on_cores(at_once, allowed // at_once) as pool:
        for (key, played, basis, checked), future in pool.run(grade, tasks(), stop):
            if error := future.exception():
                fail(key, why_failed(error))
            elif not (result := future.result()).finished:
                fail(key, result.notes[-1])
            else:
                keep(database, played, result, basis, checked)
                reviewed += 1
            done = reviewed + len(failed)
            seconds_left = (time.monotonic() - start - sum(waits)) / done * (len(keys) - done)
            progress(
                share(), f"{done:,} of {counted(len(keys), 'hand')}, about {duration(seconds_left)} left"
            )
    return BatchReport(reviewed, len(_due(database, question)), failed, time.monotonic() - start)


def _due(database: Database, question: PlayerQuestion) -> list[store.Reviewed]:
    """By rank, but any that failed last."""
    with database.reading() as connection:
        flops = store.flops_seen(Played(connection, select_player(connection, question)))
    due = [
        flop
        for flop, state in zip(flops, states_of(database, flops, patient=True), strict=True)
        if state in ("waiting", "stale")
    ]
    return [flop.key for flop in sorted(due, key=lambda flop: (flop.failed, rank_of(flop)))]
