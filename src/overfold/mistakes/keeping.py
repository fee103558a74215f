"""Storing the reviews of imported hands, and knowing when one has gone stale.

A review's *basis* is all that its grades rest on. Measured ranges move a little with every import, so a basis has
changed only when a range, a read or the rake has moved enough to matter.
"""

import hashlib
import json
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from sqlite3 import Connection

import numpy as np
from pydantic import TypeAdapter

from overfold.cards.classes import GROUPS, groups_of
from overfold.cards.deck import COMBO_OF, read_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.presets import PRESETS
from overfold.cards.ranges import Range
from overfold.errors import check_count
from overfold.exploit.covering import Covering, leads_in, reads_in
from overfold.exploit.spots import CancelledError
from overfold.game.terms import POSITIONS, POSTFLOP
from overfold.histories.hand import HandError
from overfold.histories.replay import Replay
from overfold.review.grades import grade
from overfold.review.prizes import prizes_for
from overfold.review.reports import MOST_EFFORT, Decision, Review
from overfold.review.story import Story, choose_player, obstacle, presets_for, tell
from overfold.solver.sampling import Running
from overfold.store import cache
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.plays import read_numbered
from overfold.store.reviews import METHOD
from overfold.strategy.scale import COSTLY
from overfold.system.caching import MB, cached_within
from overfold.system.progress import ShowProgress
from overfold.theory.bet import Rake

STALE = "These grades are out of date: the ranges, the rake, a read or the method have since changed."
_RANGE_MOVED, _RAKE_MOVED, _READ_MOVED = 0.05, 0.005, 0.05  # Of a range's weight, of the pot, and of a rate.
_CHECKED_AT_ONCE = 20
_REVIEW = TypeAdapter(Review)


@dataclass(frozen=True)
class Basis:
    method: int
    play: str
    """A digest of the cards and the moves."""
    ranges: tuple[str, str] | None
    rake: Rake
    pot: float
    leads: dict[str, float] = field(default_factory=dict)
    """The rate of each of the audit's leads that is about one of its decisions."""
    presets: dict[str, str] = field(default_factory=dict)
    """By name, the hands of those on which its mistakes were tried."""
    prizes: str = ""
    """A digest of those that it is graded for, if any."""

    def holds(self, now: "Basis") -> bool:
        if (self.method, self.play, self.prizes) != (now.method, now.play, now.prizes):
            return False
        if not self.ranges or not now.ranges:
            return False
        if self.leads.keys() != now.leads.keys():
            return False
        if any(abs(rate - now.leads[name]) > _READ_MOVED for name, rate in self.leads.items()):
            return False
        if any(_moved(hands, PRESETS[name]) > _RANGE_MOVED for name, hands in self.presets.items()):
            return False
        raked = abs(self.rake.taken(self.pot) - now.rake.taken(self.pot)) / self.pot
        return raked <= _RAKE_MOVED and max(map(_moved, self.ranges, now.ranges)) <= _RANGE_MOVED


_BASIS = TypeAdapter(Basis)


def basis_of(story: Story, leads: Sequence[Covering]) -> Basis:
    rates = {each.name: each.lead.rate for each in leads}
    moves = [(step.player, step.action, step.amount, step.pot) for step in story.steps]
    basis = Basis(
        METHOD, _digest(story.cards, story.board, moves), story.ranges, story.rake, story.steps[-1].pot, rates
    )
    return replace(basis, leads={}, prizes=_digest(story.prizes)) if story.prizes else basis


def keep(database: Database, replay: Replay, result: Review, basis: Basis, checked: str) -> None:
    """If its hand is imported. ``checked`` is the ``present_revision`` from before it was begun."""
    if not result.finished or not result.ranges or not database.path.exists():
        return
    if any(each.grade in COSTLY for each in result.decisions):
        assert result.heads_up
        names = [name for name, _ in presets_for(replay, result.heads_up)]
        basis = replace(basis, presets={name: PRESETS[name] for name in names if name in PRESETS})
    stored = store.StoredReview(
        _BASIS.dump_json(basis).decode(),
        zlib.compress(_REVIEW.dump_json(result)),
        result.lost / result.blind if result.graded else None,
    )
    decisions = [_stored(result, each) for each in result.decisions]
    if result.prizes != prizes_for(database, replay):  # They were given while it was solved.
        checked = store.CHANGED
    with database.writing() as connection:
        store.save(connection, replay, result.player, stored, decisions, checked)


def kept(database: Database, replay: Replay, story: Story) -> tuple[Review | None, bool]:
    """The stored review of this hand, if there is one, and whether it rests on what this story assumes."""
    if not story.ranges:
        return None, False
    with database.reading() as connection:
        key = store.find(connection, replay, story.player)
        stored = key and store.load(connection, key)
    now = basis_of(story, leads_in(database, replay, story))
    if not stored or (then := _BASIS.validate_json(stored.basis)).play != now.play:
        return None, False
    result, fresh = replace(opened(stored), hand=story.hand), then.holds(now)
    return result if fresh else replace(result, notes=[STALE, *result.notes]), fresh


def unchanged(database: Database, replay: Replay, player: str) -> Review | None:
    """The stored review of an imported hand, if it is known to hold. No range or read is worked out for it."""
    revision = present_revision(database)
    with database.reading() as connection:
        key = store.find(connection, replay, choose_player(replay, player))
        if not key or not (stored := store.load(connection, key)):
            return None
        is_new = store.revision_of(connection, key) == revision
    if not is_new and _digest(key, stored.basis) not in (_holding(database, revision, wait=False) or ()):
        return None
    result = replace(opened(stored), hand=replay.hand.id)
    return result if result.prizes == prizes_for(database, replay) else None


def opened(stored: store.StoredReview) -> Review:
    result = _REVIEW.validate_json(zlib.decompress(stored.review))
    return replace(result, decisions=list(map(_whole, result.decisions)))


def _whole(decision: Decision) -> Decision:
    """Release 0.2 stored no range of loss."""
    if decision.ev_loss_range_bb or (lost := decision.ev_loss_bb) is None:
        return decision
    return replace(decision, ev_loss_range_bb=(0.0 if decision.depends_on_range else lost, lost))


def present_revision(database: Database) -> str:
    return f"{METHOD} {_digest(PRESETS)} {cache.revision(database)}"


def states_of(database: Database, flops: Sequence[store.Flop], *, patient: bool = False) -> list[str]:
    """For each hand: graded, stale, unchecked, waiting, or one of the ``OBSTACLES`` to grading it.

    After an import, each basis takes some hundredths of a second to check. Only the ``patient`` wait for many.
    """
    revision = present_revision(database)
    with database.reading() as connection:
        few = store.count_bases(connection, revision) <= _CHECKED_AT_ONCE
    holding = _holding(database, revision, wait=patient or few)

    def state(flop: store.Flop) -> str:
        if reason := obstacle(flop.marks, flop.stakes.split()[0]):
            return reason
        if not flop.basis:
            return "waiting"
        if flop.checked == revision:
            return "graded"
        if flop.checked == store.CHANGED:
            return "stale"
        if holding is None:
            return "unchecked" if flop.method == METHOD else "stale"
        return "graded" if _digest(flop.key, flop.basis) in holding else "stale"

    return list(map(state, flops))


def _holding(database: Database, revision: str, *, wait: bool) -> set[str] | None:
    """The reviews of earlier revisions whose basis still holds. None if that is not known, and cannot ``wait``."""
    if not wait and not cache.is_cached(database, f"bases {revision}"):
        return None
    return set(
        json.loads(cache.cached(database, f"bases {revision}", lambda: _check_bases(database, revision)))
    )


def _check_bases(database: Database, revision: str) -> bytes:
    """Its answer is cached, so a fault must not read as stale."""
    found = []
    with database.reading() as connection:
        for key, basis in store.bases(connection, revision):
            if (then := _BASIS.validate_json(basis)).method != METHOD:
                continue
            try:
                played = replay_of(connection, key)
            except HandError:
                continue
            if key.player in played.hand.cards:  # An import under way may have changed the text.
                story = tell(database, played, key.player)
                if then.holds(basis_of(story, leads_in(database, played, story))):
                    found.append(_digest(key, basis))
    return json.dumps(found).encode()


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def replay_of(connection: Connection, key: store.Reviewed) -> Replay:
    if not (text := store.text_of(connection, key)):
        raise HandError("was removed")
    return read_numbered(*text)


@cached_within(10 * MB)
def _moved(then: str, now: str) -> float:
    """The share of a range's weight that has gone to other hands."""
    first, second = (Range(text).array for text in (then, now))
    return float(np.abs(first / first.sum() - second / second.sum()).sum() / 2)


def _stored(result: Review, decision: Decision) -> store.StoredDecision:
    assert result.heads_up
    heads_up = POSTFLOP.index(decision.street) >= POSTFLOP.index(result.first_street)
    assert result.cards
    least, most = decision.ev_loss_range_bb or (None, None)
    combo = COMBO_OF[read_cards("cards", result.cards)]
    stored = store.StoredDecision(
        decision.step,
        decision.street,
        POSITIONS[result.heads_up.index(result.player)] if heads_up else None,
        situation_at(result, decision.step),
        decision.grade,
        decision.error,
        decision.ev_loss_bb,
        decision.depends_on_range,
        decision.headline,
        least,
        most,
        word=_word_for(decision.action),
        cell=CELL_NAMES[CELL_OF[combo]],
        holding=GROUPS[groups_of(read_cards("board", result.boards[decision.street]))[combo]],
    )
    if not decision.options or decision.noise_floor is None:
        return stored
    chances = dict.fromkeys(("fold", "call", "raise"), 0.0)
    for option in decision.equilibrium or decision.options:
        chances[_word_for(option.action)] += option.frequency
    return stored._replace(
        better=_word_for(max(decision.options, key=lambda option: option.ev).action),
        floor_bb=decision.noise_floor / result.blind,
        fold_chance=chances["fold"],
        call_chance=chances["call"],
        raise_chance=chances["raise"],
    )


def _word_for(action: str) -> str:
    return {"fold": "fold", "check": "call", "call": "call"}.get(action, "raise")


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


def review(
    database: Database,
    replay: Replay,
    player: str = "",
    ranges: Sequence[str] = ("", ""),
    *,
    effort: int = 0,
    presets: bool = False,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """``ranges`` replace those assumed, out of position first: measured ones, or with ``presets``, those.

    An imported hand's grades on measured ranges are stored, and not worked out twice.
    """
    check_count("effort", effort, 0, MOST_EFFORT)
    checked, measured = present_revision(database), not presets and not any(ranges)
    story = tell(database, replay, player, presets=presets).with_ranges(ranges)
    result, fresh = kept(database, replay, story) if measured else (None, False)
    if result and fresh and result.effort >= effort:
        return result
    leads, reads = leads_in(database, replay, story), []
    with suppress(CancelledError):  # Then no street is solved either.
        reads = reads_in(database, leads, Running(stop=stop), progress)
    result = grade(replay, story, measured, reads, effort, progress=progress, stop=stop)
    if measured:
        keep(database, replay, result, basis_of(story, leads), checked)
    return result
