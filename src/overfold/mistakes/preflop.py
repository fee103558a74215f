"""Grading all of a player's decisions before the flop, the latest hands first."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

from overfold.histories.hand import HandError
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.preflop.judging import fault_of, judged, solve_turns
from overfold.review.preflop.kept import KeptSpots
from overfold.review.preflop.recording import stored
from overfold.review.preflop.turns import GameBasis, Turn, Turns, basis_for, turns_of
from overfold.review.prizes import prizes_for
from overfold.store import preflop as store
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.plays import read_numbered
from overfold.store.reviews import Reviewed, text_of
from overfold.system.executors import on_cores, on_processes
from overfold.system.faults import explain_fault
from overfold.system.progress import ShowProgress
from overfold.system.resources import cores
from overfold.text.display import counted

_FIRST_BATCH, _LARGEST_BATCH = 500, 16_000
"""Hands. The first grades come soon, and larger batches keep the workers busy."""
_STAGES = (0.05, 0.45, 0.8, 0.97)  # About where each begins, as a share of a batch's time.
_WORTH_PROCESSES = 30  # Hands.


class DueHand(NamedTuple):
    key: Reviewed
    basis: GameBasis


class PreflopRun(NamedTuple):
    graded: int
    """Hands."""
    faults: dict[Reviewed, str]


def due_hands(database: Database, question: PlayerQuestion) -> list[DueHand]:
    """Those without grades, or whose grades rest on another rake, pool or method."""
    with database.reading() as connection:
        hands = list(store.bases_in(Played(connection, select_player(connection, question))))
    basis_of = cache(partial(basis_for, database))
    written = cache(lambda site, stakes: str(basis_of(site, stakes)))
    return [DueHand(key, basis_of(*game)) for key, *game, basis in hands if basis != written(*game)]


def grade_preflop(
    database: Database,
    question: PlayerQuestion,
    *,
    limit: int | None = None,
    workers: int | None = None,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> PreflopRun:
    """If another process is at it, this waits for that one, and then does what is left."""
    with database.reading() as connection:
        select_player(connection, question)
    while not stop():
        with store.grading_lock(database) as ours:
            if ours:
                return _grade_all(
                    database, due_hands(database, question)[:limit], workers or cores(), progress, stop
                )
        progress(0, "Waiting for the grading that began after the import")
        time.sleep(1)
    return PreflopRun(0, {})


def _grade_all(
    database: Database, due: Sequence[DueHand], workers: int, progress: ShowProgress, stop: Callable[[], bool]
) -> PreflopRun:
    done, size, graded, faults = 0, _FIRST_BATCH, 0, dict[Reviewed, str]()
    words = f"Grading {counted(len(due), 'hand')} before the flop"
    with on_processes(workers) if workers > 1 and len(due) >= _WORTH_PROCESSES else on_cores(1, None) as pool:
        while (batch := due[done : done + size]) and not stop():
            shown = _BatchProgress(progress, words, done / len(due), (done + len(batch)) / len(due))
            graded += _grade(database, batch, KeptSpots(database, pool, shown.at, stop), shown, faults)
            done, size = done + size, _LARGEST_BATCH
    return PreflopRun(graded, faults)


class _BatchProgress:
    def __init__(self, progress: ShowProgress, words: str, start: float, end: float) -> None:
        # Later hands share the spots of earlier ones, so the time goes about as the root of their number.
        self._progress, self._words, self._start, self._end, self._stage = (
            progress,
            words,
            start**0.5,
            end**0.5,
            0,
        )
        progress(self._start, words)

    def begin(self, stage: int) -> None:
        self._stage = stage

    def at(self, share: float) -> None:
        first, last = _STAGES[self._stage : self._stage + 2]
        self._progress(
            self._start + (self._end - self._start) * (first + (last - first) * share), self._words
        )


def _grade(
    database: Database,
    batch: Sequence[DueHand],
    kept: KeptSpots,
    shown: _BatchProgress,
    faults: dict[Reviewed, str],
) -> int:
    """How many were saved. After a stop, it is those whose spots are all solved."""
    with database.reading() as connection:
        texts = {due: text for due in batch if (text := text_of(connection, due.key))}
    hands: dict[DueHand, Turns] = {}
    for due, text in texts.items():
        with _failing(due.key, faults):
            found = turns_of(database, read_numbered(*text), due.key.player, due.basis)
            if all(turn.fine and turn.rough for turn in found.turns):  # Any fault in rounding shows here.
                hands[due] = found
    solve_turns([turn for each in hands.values() for turn in each.turns], kept, stage=shown.begin)
    graded = []
    for due, (turns, steps, obstacle) in hands.items():
        with _failing(due.key, faults):
            verdicts = [stored(each) for turn in turns if (each := judged(turn, kept))]
            if fault := next(filter(None, (fault_of(turn, kept) for turn in turns)), None):
                faults[due.key] = fault
            elif len(verdicts) == len(turns) and not _prizes_changed(database, turns):
                basis, text_graded = str(due.basis), texts[due][2]
                graded.append(store.GradedHand(due.key, text_graded, basis, len(steps), obstacle, verdicts))
    if database.path.exists():  # It may have been moved away while this ran by itself.
        with database.writing() as connection:
            store.save(connection, graded)
    return len(graded)


@contextmanager
def _failing(key: Reviewed, faults: dict[Reviewed, str]) -> Iterator[None]:
    """One hand must not end the rest."""
    try:
        yield
    except Exception as error:
        faults[key] = why_failed(error)


def why_failed(error: BaseException) -> str:
    return f"The hand {error}." if isinstance(error, HandError) else explain_fault(error)


def _prizes_changed(database: Database, turns: Sequence[Turn]) -> bool:
    """The player may have given them while the hand was solved."""
    return any(
        turn.replay.hand.tournament and turn.prizes != prizes_for(database, turn.replay) for turn in turns[:1]
    )
