"""Whose ranges can be measured from the imported hands, and those ranges.

The hands are read when a range is first asked for after an import, and each player is fitted when first needed.
"""

import functools
import hashlib
import json
import logging
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import range_of
from overfold.histories.hand import Hand, HandError
from overfold.histories.parsing import read_hand
from overfold.histories.sites import identity
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import (
    Choice,
    Choices,
    Observation,
    Seen,
    Situation,
    observations_of,
    outline,
)
from overfold.players.measured.fitting import DEALT, adjust, chances
from overfold.players.measured.network import FILE, Network, shipped_network
from overfold.store import measured as store
from overfold.store.database import connect, database_path
from overfold.store.figures import as_stored
from overfold.store.rereading import catch_up
from overfold.system.workers import in_order
from overfold.text.display import counted
from overfold.version import __version__

POOL = "pool"
MOST_HANDS = 100_000
"""The latest so many of each hero's are read."""
_FEWEST_HANDS = 30  # Below this, an opponent is one of the pool.
_LEFT_OUT = 0.01  # Of a range: its least likely hands, which would only slow a solve.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class MeasuredRange:
    text: str
    whose: str
    """As in 'your' or "the pool's"."""
    hands: int
    """How many of their hands began with these seats and actions."""
    above: str | None
    """Whose play it is drawn toward, where hands are few."""

    @property
    def label(self) -> str:
        hands = counted(self.hands, "such hand")
        drawn = f", so mostly {self.above} play" if self.above else ", so a guess from other lines"
        return f"measured from {self.whose} play: {hands}{drawn * (self.hands < _FEWEST_HANDS)}"


@dataclass(frozen=True, eq=False)
class Model:
    whose: str
    network: Network
    seen: Seen
    adjustment: Floats | None = None
    above: "Model | None" = None

    def chances(self, line: Choices) -> Floats:
        return chances(self.network, self.adjustment, line)

    @functools.cached_property
    def outlines(self) -> Counter[str]:
        counts = Counter({} if self.above else self.network.outlines)
        for observation, count in self.seen.items():
            counts[outline(observation.line)] += count
        return counts

    def range_for(self, line: Choices) -> MeasuredRange:
        start = f"{outline(line)} "
        return MeasuredRange(
            _text(self, line),
            self.whose,
            sum(count for whole, count in self.outlines.items() if f"{whole} ".startswith(start)),
            self.above.whose if self.above else None,
        )

    def adjusted(self, whose: str, seen: Seen, adjustment: Floats | None = None) -> "Model":
        fit = adjust(self.network, seen, self.adjustment) if adjustment is None else adjustment
        return Model(whose, self.network, seen, fit, self)


@functools.cache
def pluribus() -> Model:
    return Model("the Pluribus table's", shipped_network(), Seen())


def hero_key(hero: str) -> str:
    return f"hero {hero}"


def player_key(site: str, name: str) -> str:
    return f"player {site} {identity(site, name)}"


def model_of(key: str, whose: str = "") -> Model:
    """The pool's, a hero's or a named opponent's; or where they have no hands, the level's above."""
    above = pluribus() if key == POOL else model_of(POOL)
    if not database_path().exists():
        return above
    with connect() as database:
        seen, fit = _measurement(database, key) or store.Measurement("[]")
        if seen == "[]":
            return above
        model = _model(above, "the pool's" if key == POOL else whose, seen, fit)
        if fit is None and model.adjustment is not None:
            store.keep_fit(database, key, seen, model.adjustment.tobytes())
        return model


def model_for(hand: Hand, player: str) -> Model:
    """The nearest that there is for a player of a hand, which need not be imported."""
    if player != hand.hero:
        return model_of(POOL) if hand.anonymous else model_of(player_key(hand.site, player), f"{player}'s")
    if not database_path().exists():
        return pluribus()
    catch_up()
    with connect() as database:
        hero = store.hero_called(database, hand.site, player, hand.id)
    return model_of(hero_key(hero), f"{player}'s own") if hero else model_of(POOL)


@functools.lru_cache(maxsize=4096)
def _text(model: Model, line: Choices) -> str:
    weights = model.chances(line)
    order = np.argsort(weights, kind="stable")
    lighter = np.cumsum((weights * DEALT)[order]) <= _LEFT_OUT * (weights @ DEALT)
    weights[order[lighter]] = 0
    return range_of((weights / weights.max()).round(2)[CELL_OF]).text


@functools.lru_cache(maxsize=64)
def _model(above: Model, whose: str, stored: str, fit: bytes | None) -> Model:
    seen = Seen()
    for line, *cards, count in json.loads(stored):
        seen[Observation(tuple(Choice(Situation(*each), action) for each, action in line), *cards)] = count
    return above.adjusted(whose, seen, None if fit is None else np.frombuffer(fit))


def _measurement(database: Connection, key: str) -> store.Measurement | None:
    with _ONE_AT_A_TIME:
        if store.measurement_of(database, POOL, _version()):
            return store.measurement_of(database, key, _version())
        catch_up()
        logging.getLogger(__name__).info(
            "Measuring ranges from your hands. It happens once after each import."
        )
        mark, seen = store.begin(database), _seen_in(database)
        store.keep(database, mark, _version(), seen)
        return store.Measurement(seen[key]) if key in seen else None


def _seen_in(database: Connection) -> dict[str, str]:
    """Of everyone, as it is stored."""
    found: dict[str, Seen] = defaultdict(Seen, {POOL: Seen()})
    for batch in in_order(_see, store.latest_hands(database, MOST_HANDS), None):
        for (key, observation), count in batch.items():
            found[key][observation] += count
    return {
        key: as_stored([(*observation, count) for observation, count in seen.items()])
        for key, seen in found.items()
        if not key.startswith("player") or seen.total() >= _FEWEST_HANDS
    }


def _see(batch: list[tuple[str, str, str]]) -> Counter[tuple[str, Observation]]:
    found = Counter[tuple[str, Observation]]()
    for hero, reader, text in batch:
        try:
            played = read_hand(reader, text)
        except HandError:  # The readers have changed since; `import --again` reports it.
            continue
        hand = played.hand
        for player, observation in observations_of(played).items():
            found[hero_key(hero) if player == hand.hero else POOL, observation] += 1
            if player != hand.hero and not hand.anonymous:
                found[player_key(hand.site, player), observation] += 1
    return found


@functools.cache
def _version() -> str:
    return f"{__version__} {hashlib.sha256(FILE.read_bytes()).hexdigest()[:12]}"
