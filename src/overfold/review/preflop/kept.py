"""Solved spots, each worked out once and kept in the database."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from overfold.players.measured.models import model_of
from overfold.players.measured.observing import POOL
from overfold.players.measured.pools import Pool
from overfold.review.preflop.ranges import start_of
from overfold.review.preflop.spots import PreflopSpot, SolvedSpot, SpotStart, solve_spot
from overfold.store import preflop as store
from overfold.store.database import Database
from overfold.system.executors import Workers
from overfold.system.faults import explain_fault

_SAVED_AT_ONCE = 25


class Opponents(NamedTuple):
    """Whose play is measured."""

    pool: Pool
    era: int
    """It goes up as their hands double, and only then are their ranges taken again."""
    whom: str
    """Those whose hands there are, in words."""


class SpotInGame(NamedTuple):
    spot: PreflopSpot
    opponents: Opponents

    @property
    def key(self) -> str:
        return self.spot.key(str(self.opponents))

    @property
    def sources(self) -> list["SpotInGame"]:
        return [self._replace(spot=source.spot) for source in self.spot.sources if source]


class KeptSpots:
    def __init__(
        self,
        database: Database,
        workers: Workers,
        progress: Callable[[float], None] = lambda share: None,
        stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self._database, self._workers, self._progress, self._stop = database, workers, progress, stop
        self._solved: dict[SpotInGame, SolvedSpot | None] = {}
        self.faults: dict[SpotInGame, str] = {}
        """Why a solve failed."""

    def get(self, spot: SpotInGame) -> SolvedSpot | None:
        """Of those that have been looked up or solved."""
        return self._solved.get(spot)

    def look_up(self, spots: Iterable[SpotInGame]) -> None:
        with self._database.reading() as connection:
            for each in set(spots) - self._solved.keys():
                packed = store.solved_spot(connection, each.key)
                self._solved[each] = SolvedSpot.unpacked(each.spot.scene, packed) if packed else None

    def solve(self, spots: Iterable[SpotInGame]) -> None:
        """Those that are not kept, each after its sources."""
        waves, wanted = defaultdict[int, set[SpotInGame]](set), set(spots)
        while wanted:
            self.look_up(wanted)
            missing = {each for each in wanted if not self.get(each) and each not in self.faults}
            for each in missing:
                waves[len(each.spot.sources)].add(each)
            wanted = {source for each in missing for source in each.sources}
        done, total, unsaved = 0, sum(map(len, waves.values())), dict[str, bytes]()
        for _, wave in sorted(waves.items()):
            for each, future in self._workers.run(solve_spot, self._tasks(wave), self._stop):
                if error := future.exception():
                    self.faults[each] = explain_fault(error)
                else:
                    unsaved[each.key] = future.result()
                    self._solved[each] = SolvedSpot.unpacked(each.spot.scene, future.result())
                if len(unsaved) >= _SAVED_AT_ONCE:
                    self._save(unsaved)
                done += 1
                self._progress(done / total)
        self._save(unsaved)

    def _tasks(self, wave: set[SpotInGame]) -> Iterator[tuple[SpotInGame, tuple[PreflopSpot, SpotStart]]]:
        """Those with the fewest moves first, since their trees are the largest."""
        for each in sorted(wave, key=lambda each: len(each.spot.scene.moves)):
            if failed := [source for source in each.sources if source in self.faults]:
                self.faults[each] = self.faults[failed[0]]
                continue
            solved = {source.spot: found for source in each.sources if (found := self.get(source))}
            model = functools.partial(model_of, self._database, POOL, each.opponents.pool)
            try:
                start = start_of(each.spot, solved, functools.cache(model))
            except Exception as error:  # One spot must not end the rest.
                self.faults[each] = explain_fault(error)
            else:
                yield each, (each.spot, start)

    def _save(self, solved: dict[str, bytes]) -> None:
        """A review of a pasted hand makes no database."""
        if solved and self._database.path.exists():
            with self._database.writing() as connection:
                store.save_spots(connection, solved)
        solved.clear()
