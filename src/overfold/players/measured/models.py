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
from overfold.store import cache, finding
from overfold.store.database import Database
from overfold.store.figures import as_stored
from overfold.system.workers import in_order
from overfold.text.display import counted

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


def model_of(database: Database, key: str, whose: str = "the pool's") -> Model:
    """The pool's, a hero's or a named opponent's; or where they have no hands, the level's above."""
    with _ONE_AT_A_TIME:
        return _model(database, cache.revision(database), key, whose)


def model_for(database: Database, hand: Hand, player: str) -> Model:
    """The nearest that there is for a player of a hand, which need not be imported."""
    if player == hand.hero:
        with database.reading() as connection:
            hero = finding.hero_called(connection, hand.site, player, hand.id)
        return model_of(database, hero_key(hero), f"{player}'s own") if hero else model_of(database, POOL)
    if hand.anonymous:
        return model_of(database, POOL)
    return model_of(database, player_key(hand.site, player), f"{player}'s")


@functools.lru_cache(maxsize=4096)
def _text(model: Model, line: Choices) -> str:
    weights = model.chances(line)
    order = np.argsort(weights, kind="stable")
    lighter = np.cumsum((weights * DEALT)[order]) <= _LEFT_OUT * (weights @ DEALT)
    weights[order[lighter]] = 0
    return range_of((weights / weights.max()).round(2)[CELL_OF]).text


@functools.lru_cache(maxsize=64)
def _model(database: Database, revision: str, key: str, whose: str) -> Model:
    above = pluribus() if key == POOL else _model(database, revision, POOL, "the pool's")
    seen = Seen()
    for line, *cards, count in json.loads(_everyone(database, revision).get(key, "[]")):
        seen[Observation(tuple(Choice(Situation(*each), action) for each, action in line), *cards)] = count
    if not seen:
        return above

    def fit() -> bytes:
        return np.asarray(above.adjusted(whose, seen).adjustment).tobytes()

    return above.adjusted(whose, seen, np.frombuffer(cache.cached(database, f"fit {_version()} {key}", fit)))


@functools.lru_cache(maxsize=1)
def _everyone(database: Database, _revision: str) -> dict[str, str]:
    """What was seen of each player, as JSON that is read only when it is needed."""
    return dict(json.loads(cache.cached(database, f"seen {_version()}", lambda: _observe_all(database))))


def _observe_all(database: Database) -> bytes:
    found: dict[str, Seen] = defaultdict(Seen)
    with database.reading() as connection:
        if finding.games_played(connection):
            logging.getLogger(__name__).info(
                "Measuring ranges from your hands. It happens once after each import."
            )
        for batch in in_order(_see, finding.latest_hands(connection, MOST_HANDS), None):
            for (key, observation), count in batch.items():
                found[key][observation] += count
    texts = {
        key: as_stored([(*observation, count) for observation, count in seen.items()])
        for key, seen in found.items()
        if not key.startswith("player") or seen.total() >= _FEWEST_HANDS
    }
    return as_stored(texts).encode()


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
    return hashlib.sha256(FILE.read_bytes()).hexdigest()
