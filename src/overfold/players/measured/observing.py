"""What was seen of each player in each pool. The hands are read when that is first asked for after an import."""

import functools
import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable

from overfold.histories.bets import stakes_of
from overfold.histories.hand import HandError
from overfold.histories.parsing import read_hand
from overfold.histories.sites import identity
from overfold.players.measured.choices import Choice, Observation, RaiseSize, Seen, Situation, observations_of
from overfold.players.measured.pools import Pool, pool_of
from overfold.store import cache, finding
from overfold.store.database import Database
from overfold.store.sums import as_stored
from overfold.system.workers import in_order

POOL = "pool"
"""The key of everyone but the heroes."""
MOST_HANDS = 100_000
"""The latest so many of each hero's are read."""
FEWEST_HANDS = 30
"""Below this, an opponent is one of the pool."""


def hero_key(hero: str) -> str:
    return f"hero {hero}"


def player_key(site: str, name: str) -> str:
    return f"player {site} {identity(site, name)}"


def hands_by_pool(database: Database, key: str) -> Counter[Pool]:
    stored = _everyone(database, cache.revision(database)).get(key, {})
    return Counter({pool: hands for pool, (hands, _) in stored.items()})


def seen_of(database: Database, key: str, pools: Iterable[Pool]) -> Seen:
    stored, seen = _everyone(database, cache.revision(database)).get(key, {}), Seen()
    for pool in filter(stored.__contains__, pools):
        for steps, *cards, count in json.loads(stored[pool][1]):
            line = tuple(
                Choice(Situation(*each), action, size and RaiseSize(*size)) for each, action, size in steps
            )
            seen[Observation(line, *cards)] += count
    return seen


@functools.lru_cache(maxsize=1)
def _everyone(database: Database, _revision: str) -> dict[str, dict[Pool, tuple[int, str]]]:
    """By key and pool: how many hands, and what was seen in them, as JSON that is read only when it is needed."""
    found: dict[str, dict[Pool, tuple[int, str]]] = defaultdict(dict)
    for key, pool, hands, text in json.loads(
        cache.cached(database, "seen by pool", lambda: _observe_all(database))
    ):
        found[key][Pool(*pool)] = hands, text
    return dict(found)


def _observe_all(database: Database) -> bytes:
    found: dict[tuple[str, Pool], Seen] = defaultdict(Seen)
    of_kind = Counter[tuple[str, str]]()
    with database.reading() as connection:
        if finding.games_played(connection):
            logging.getLogger(__name__).info(
                "Measuring ranges from your hands. It happens once after each import."
            )
        for batch in in_order(_see, finding.latest_hands(connection, MOST_HANDS), None):
            for (key, pool, observation), count in batch.items():
                found[key, pool][observation] += count
                of_kind[key, pool.kind] += count
    rows = [
        (key, pool, seen.total(), as_stored([(*observation, count) for observation, count in seen.items()]))
        for (key, pool), seen in found.items()
        if not key.startswith("player") or of_kind[key, pool.kind] >= FEWEST_HANDS
    ]
    return as_stored(rows).encode()


def _see(batch: list[tuple[str, str, str]]) -> Counter[tuple[str, Pool, Observation]]:
    found = Counter[tuple[str, Pool, Observation]]()
    for hero, reader, text in batch:
        try:
            played = read_hand(reader, text)
        except HandError:  # The readers have changed since; `import --again` reports it.
            continue
        hand = played.hand
        pool = pool_of(hand.site, stakes_of(hand))
        for player, observation in observations_of(played).items():
            found[hero_key(hero) if player == hand.hero else POOL, pool, observation] += 1
            if player != hand.hero and not hand.anonymous:
                found[player_key(hand.site, player), pool, observation] += 1
    return found
