"""Whose ranges can be measured from the imported hands, and those ranges. Each is fitted when first needed."""

import functools
import hashlib
import threading
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import range_of
from overfold.histories.bets import stakes_of
from overfold.histories.hand import Hand
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import Choices, Seen, any_size, outline
from overfold.players.measured.fitting import DEALT, adjust, chances, unadjusted
from overfold.players.measured.network import FILE, Network, load_network
from overfold.players.measured.observing import (
    FEWEST_HANDS,
    POOL,
    hands_by_pool,
    hero_key,
    player_key,
    seen_of,
)
from overfold.players.measured.pools import Pool, pool_of
from overfold.store import cache, finding
from overfold.store.database import Database
from overfold.system.caching import MB, cached_within
from overfold.text.display import counted

# From so many hands in one pool, nothing is borrowed from others. A pool's count each player dealt in.
_ENOUGH_OF_POOL, _ENOUGH_OF_PLAYER = 20_000, 4_000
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
    game: str = ""
    """Where the hands were played, if that does not go without saying."""

    @property
    def label(self) -> str:
        """
        >>> MeasuredRange("", "the pool's", 0, "the Pluribus table's").label
        "a guess from the Pluribus table's play: this line is not seen in the pool's play"
        """
        game, source = self.game and f" in {self.game}", f"{self.above} play" if self.above else "other lines"
        if not self.hands:
            return f"a guess from {source}: this line is not seen in {self.whose} play{game}"
        label = f"measured from {self.whose} play: {counted(self.hands, 'hand')}{game}"
        return label if self.hands >= FEWEST_HANDS else f"{label}, so mostly a guess from {source}"


@dataclass(frozen=True, eq=False)
class Model:
    whose: str
    network: Network
    seen: Seen
    adjustment: Floats
    above: str | None = None
    """Whose play it is drawn toward."""
    game: str = ""

    def chances(self, line: Choices) -> Floats:
        return chances(self.network, self.adjustment, line)

    @functools.cached_property
    def outlines(self) -> Counter[str]:
        counts = Counter({} if self.above else self.network.outlines)
        for observation, count in self.seen.items():
            counts[outline(observation.line)] += count
        return counts

    def range_for(self, line: Choices) -> MeasuredRange:
        """To solve with: the chances are scaled so that the likeliest hand has a weight of 1."""
        return MeasuredRange(_text(self, line, scaled=True), self.whose, self.hands_with(line), self.above)

    def frequencies_of(self, line: Choices) -> MeasuredRange:
        """To show: each hand's weight is its chance of playing the line."""
        return MeasuredRange(
            _text(self, line, scaled=False), self.whose, self.hands_with(line), self.above, self.game
        )

    def adjusted(self, whose: str, seen: Seen) -> "Model":
        return Model(whose, self.network, seen, adjust(self.network, seen, self.adjustment), self.whose)

    def hands_with(self, line: Choices) -> int:
        """How many of their hands began with these seats and actions."""
        start, ignored = f"{outline(line)} ", "!" if line == any_size(line) else ""
        return sum(
            count
            for whole, count in self.outlines.items()
            if f"{whole} ".replace(ignored, "").startswith(start)
        )


def table_of(network: Network) -> Model:
    return Model("the Pluribus table's", network, Seen(), unadjusted(network))


@functools.cache
def pluribus() -> Model:
    return table_of(load_network())


def model_of(database: Database, key: str, pool: Pool, whose: str = "the pool's") -> Model:
    """The pool's, a hero's or a named opponent's; or with no hands in that kind of game, the level's above."""
    with _ONE_AT_A_TIME:
        return _model(database, cache.revision(database), key, pool, whose)


def commonest_pool(database: Database, key: str, among: Collection[Pool] = ()) -> Pool | None:
    """``among`` these, if any are given."""
    with _ONE_AT_A_TIME:
        hands = hands_by_pool(database, key)
    return max(sorted(hands.keys() & (among or hands)), key=hands.__getitem__, default=None)


def model_for(database: Database, hand: Hand, player: str) -> Model:
    """The nearest that there is for a player of a hand, which need not be imported."""
    pool = pool_of(hand.site, stakes_of(hand))
    if player == hand.hero:
        with database.reading() as connection:
            hero = finding.hero_called(connection, hand.site, player, hand.id)
        if hero:
            return model_of(database, hero_key(hero), pool, f"{player}'s own")
    elif not hand.anonymous:
        return model_of(database, player_key(hand.site, player), pool, f"{player}'s")
    return model_of(database, POOL, pool)


@cached_within(2 * MB, weak=True)
def _text(model: Model, line: Choices, *, scaled: bool) -> str:
    weights = model.chances(line)
    order = np.argsort(weights, kind="stable")
    lighter = np.cumsum((weights * DEALT)[order]) <= _LEFT_OUT * (weights @ DEALT)
    weights[order[lighter]] = 0
    if scaled:
        weights /= weights.max()
    return range_of(np.array([float(f"{weight:.2g}") for weight in weights])[CELL_OF]).text


@cached_within(200 * MB, weak=True)
def _model(database: Database, revision: str, key: str, pool: Pool, whose: str) -> Model:
    above = pluribus() if key == POOL else _model(database, revision, POOL, pool, "the pool's")
    hands, enough = hands_by_pool(database, key), _ENOUGH_OF_POOL if key == POOL else _ENOUGH_OF_PLAYER
    rings = [ring for ring in pool.rings(list(hands)) if ring]
    if not rings:
        return above

    def fitted(ring: list[Pool], *wider: list[Pool]) -> Floats:
        """To a ring's hands. The fewer they are, the more of the wider rings' habits it starts from."""

        def fit() -> bytes:
            start, thinness = above.adjustment, 1 - sum(hands[each] for each in ring) / enough
            if wider and thinness > 0:
                start = start + thinness * (fitted(*wider) - start)
            return adjust(above.network, seen_of(database, key, ring), start).tobytes()

        name = f"fit {_version()} {key} {ring} {wider} {None if key == POOL else pool}"
        return np.frombuffer(cache.cached(database, name, fit))

    borrows = hands[pool] < min(enough, sum(hands[each] for ring in rings for each in ring) / 2)
    drawn_toward = "other games'" if borrows else above.whose
    return Model(
        whose, above.network, seen_of(database, key, [pool]), fitted(*rings), drawn_toward, pool.title
    )


@functools.cache
def _version() -> str:
    return hashlib.sha256(FILE.read_bytes()).hexdigest()
