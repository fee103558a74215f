"""Storing the reviews of imported hands, and knowing when one has gone stale.

A review's *basis* is all that its grades rest on. Measured ranges move a little with every import, so a basis has
changed only when a range or the rake has moved enough to matter.
"""

import functools
import hashlib
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

import numpy as np
from pydantic import TypeAdapter

from overfold.cards.ranges import Range
from overfold.errors import check_count
from overfold.game.terms import POSITIONS, POSTFLOP
from overfold.histories.hand import HandError
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Replay
from overfold.review.grades import review
from overfold.review.reports import MOST_EFFORT, Decision, Review
from overfold.review.story import Story, obstacle, tell
from overfold.store import reviews as store
from overfold.store.database import connect, database_path
from overfold.store.hands import state_of
from overfold.system.progress import ShowProgress
from overfold.theory.bet import Rake
from overfold.version import __version__

METHOD = 1
"""It goes up with any change that gives a hand other grades."""
STALE = "These grades are stale: the ranges, the rake or the method have changed since they were worked out."
_RELEASE = f"{__version__} {METHOD} "
_RANGE_MOVED, _RAKE_MOVED = 0.05, 0.005  # Of a range's weight, and of the pot.
_AT_ONCE = 200
_REVIEW = TypeAdapter(Review)


@dataclass(frozen=True)
class Basis:
    method: int
    play: str
    """A digest of the cards and the moves."""
    ranges: tuple[str, str] | None
    rake: Rake
    pot: float

    def holds(self, now: "Basis") -> bool:
        if (self.method, self.play) != (now.method, now.play) or not self.ranges or not now.ranges:
            return False
        raked = abs(self.rake.taken(self.pot) - now.rake.taken(self.pot)) / self.pot
        return raked <= _RAKE_MOVED and max(map(_moved, self.ranges, now.ranges)) <= _RANGE_MOVED


_BASIS = TypeAdapter(Basis)


def basis_of(story: Story) -> Basis:
    moves = [(step.player, step.action, step.amount, step.pot) for step in story.steps]
    play = hashlib.sha256(repr((story.cards, story.board, moves)).encode()).hexdigest()[:16]
    return Basis(METHOD, play, story.ranges, story.rake, story.steps[-1].pot)


def keep(result: Review, *, checked: str = "") -> None:
    """If its hand is imported."""
    if not result.finished or not result.ranges or not database_path().exists():
        return
    stored = store.StoredReview(
        _BASIS.dump_json(basis_of(result)).decode(),
        zlib.compress(_REVIEW.dump_json(result)),
        result.lost / result.blind if result.graded else None,
    )
    decisions = [_stored(result, each) for each in result.decisions]
    with connect() as database:
        store.save(database, result.site, result.hand, result.player, stored, decisions, checked)


def kept(story: Story) -> tuple[Review | None, bool]:
    """The stored review of this hand, if there is one, and whether it rests on what this story assumes."""
    if not story.ranges or not database_path().exists():
        return None, False
    with connect() as database:
        key = store.find(database, story.site, story.hand, story.player)
        stored = key and store.load(database, key)
    if not stored or (then := _BASIS.validate_json(stored.basis)).play != basis_of(story).play:
        return None, False
    result, fresh = opened(stored), then.holds(basis_of(story))
    return result if fresh else replace(result, notes=[STALE, *result.notes]), fresh


def opened(stored: store.StoredReview) -> Review:
    return _REVIEW.validate_json(zlib.decompress(stored.review))


def check_states(database: Connection, hands: store.Hands, progress: ShowProgress = lambda *_: None) -> str:
    """Find which new hands can be graded, and which grades have gone stale. Returns what they were checked against."""
    checked = _RELEASE + state_of(database)
    keys = store.unchecked(database, hands, checked, _RELEASE)
    for start in range(0, len(keys), _AT_ONCE):
        progress(0, f"Looking through your hands: {start:,} of {len(keys):,}")
        store.mark(
            database, [(key, *_state(database, key)) for key in keys[start : start + _AT_ONCE]], checked
        )
    return checked


def replay_of(database: Connection, key: store.Reviewed) -> Replay:
    if not (text := store.text_of(database, key)):
        raise HandError("was removed")
    return read_hand(*text)


def _state(database: Connection, key: store.Reviewed) -> tuple[store.State, str | None]:
    try:
        played = replay_of(database, key)
    except HandError:
        return "skipped", "no longer readable"
    if reason := obstacle(played, key.player):
        return "skipped", reason
    if not (stored := store.load(database, key)):
        return "waiting", None
    now = basis_of(tell(played, key.player))
    return "graded" if _BASIS.validate_json(stored.basis).holds(now) else "stale", None


@functools.lru_cache(maxsize=4096)
def _moved(then: str, now: str) -> float:
    """The share of a range's weight that has gone to other hands."""
    first, second = (Range(text).array for text in (then, now))
    return float(np.abs(first / first.sum() - second / second.sum()).sum() / 2)


def _stored(result: Review, decision: Decision) -> store.StoredDecision:
    assert result.heads_up
    heads_up = POSTFLOP.index(decision.street) >= POSTFLOP.index(result.first_street)
    return store.StoredDecision(
        decision.step, decision.street, POSITIONS[result.heads_up.index(result.player)] if heads_up else None,
        situation_at(result, decision.step), decision.grade, decision.error, decision.ev_loss_bb,
        decision.depends_on_range, decision.headline,
    )  # fmt: skip


def situation_at(story: Story, step: int) -> str:
    """What the player met, by who bet or raised last before this street."""
    street = story.steps[step].street
    bets = [each for each in story.steps[:step] if each.action in ("bet", "raise")]
    now = [each for each in bets if each.street == street]
    before = ("preflop", *POSTFLOP)[POSTFLOP.index(street)]
    leader = next((each.player for each in reversed(bets) if each.street == before), None)
    if len(now) > 1:
        return "facing a raise"
    if now:
        return "facing a continuation bet or barrel" if now[0].player == leader else "facing a lead or stab"
    if leader is None:
        return "free to bet, after no bet or raise"
    return "free to bet, as the aggressor" if leader == story.player else "free to bet, as the caller"


def review_once(
    replay: Replay,
    player: str = "",
    ranges: Sequence[str] = ("", ""),
    *,
    effort: int = 0,
    presets: bool = False,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """As ``review``, but an imported hand's grades on measured ranges are stored, and not worked out twice."""
    check_count("effort", effort, 0, MOST_EFFORT)
    result, fresh = kept(tell(replay, player, presets=presets)) if not any(ranges) else (None, False)
    if result and fresh and result.effort >= effort:
        return result
    result = review(replay, player, ranges, effort=effort, presets=presets, progress=progress, stop=stop)
    if not presets and not any(ranges):
        keep(result)
    return result
