"""What a player's stored grades add up to: where the EV went, and what that says about all their hands."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from overfold.game.terms import POSITION_NAMES, POSTFLOP
from overfold.histories.stakes import TOURNAMENT
from overfold.mistakes.advice import sentence_for
from overfold.mistakes.habits import FEWEST_HANDS, find_habits
from overfold.mistakes.keeping import states_of
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.sampling import Decisions, HandSample, sample_of
from overfold.mistakes.situations import PREFLOP
from overfold.players.results.hands import HandsQuestion, ListedHand, own_hands
from overfold.players.results.kinds import first_kind
from overfold.players.scope import PlayerQuestion, notes_on, select_player, whose_in_words
from overfold.review.prizes import IN_CHIPS
from overfold.review.story import OBSTACLES
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.tendencies import Tendencies
from overfold.strategy.scale import COSTLY
from overfold.text.display import counted, listed, percent, rate_in_words

CAUTION = (
    "Grades compare you with the solver on estimated ranges, or with a read where there is one. "
    "A play that loses to the solver can still be right against your opponents."
)
SPLITS = ("error", "street", "position", "line")
_COSTLIEST = 10
_WIDE = 5  # An interval's width from which decimals mean nothing.
_FEWEST = 30  # Hands in a sample, for its estimate to be the headline and not only its interval.


@dataclass(frozen=True)
class LossRow:
    by: str
    """One of ``SPLITS``."""
    group: str
    decisions: int
    """That have a grade. By error, those that lost anything. This and the next two are sums over the graded hands."""
    mistakes: int
    """With blunders, and without those that depend on the range."""
    lost_bb: float
    bb_per_100: float | None
    """With the next, as in ``Mistakes``."""
    interval: tuple[float, float] | None

    @property
    def rate(self) -> str:
        return "" if self.bb_per_100 is None else _estimate(self.bb_per_100, self.interval or (0, 0))

    @property
    def lost(self) -> str:
        return _rounded(self.lost_bb)

    @property
    def likely(self) -> str:
        return _between(*self.interval) if self.interval else ""


@dataclass(frozen=True)
class Coverage:
    hands: int
    flops: int
    """The hands in which the player saw one. They are the sum of the next three."""
    graded: int
    waiting: int
    """The failed are among them."""
    skipped: dict[str, int]
    """By reason."""
    stale: int
    """Of the graded."""
    unchecked: int
    """Of the graded: those from before an import, of which it is not yet known whether they are stale."""
    failed: int
    decisions: int
    """After the flop, in the graded hands."""
    graded_decisions: int
    withheld_decisions: int
    """Those too unsure for a grade, whose loss is a range."""
    sampled: int
    """The graded hands that the rate and the patterns rest on."""
    unseen: int
    """The others that can be graded, and that those stand for."""
    rated: int
    """The hands dealt that the rate is over: all, but for newer imports that the sample has yet to reach."""

    @property
    def has_work_left(self) -> bool:
        return bool(self.waiting or self.stale or self.unchecked)

    @property
    def words(self) -> str:
        if not self.flops:
            return "No hand saw a flop."
        text = f"Graded: {self.graded:,} of the {counted(self.flops, 'hand')} that saw a flop"
        text += f" ({percent(self.graded / self.flops, 0)})."
        if self.waiting:
            failed = f", though {self.failed:,} failed last time" if self.failed else ""
            text += f" {self.waiting:,} more can be{failed}."
        if self.skipped:
            reasons = listed([f"{reason} ({count:,})" for reason, count in self.skipped.items()])
            text += f" {sum(self.skipped.values()):,} cannot be: {reasons}."
        if unsolved := self.decisions - self.graded_decisions - self.withheld_decisions:
            text += f" The totals leave out {counted(unsolved, 'multiway or unsolved decision')}"
            text += f" of {self.decisions:,}."
        return text


@dataclass(frozen=True)
class PreflopLoss:
    hands: int
    """That are graded before the flop."""
    decisions: int
    """That have a grade."""
    mistakes: int
    """With blunders, and without those that depend on the range."""
    lost_bb: float
    bb_per_100: float

    @property
    def rate(self) -> str:
        return _rounded(self.bb_per_100)

    @property
    def words(self) -> str:
        return (
            f"{counted(self.hands, 'graded hand')} lost {_rounded(self.lost_bb)} bb, "
            f"with {counted(self.mistakes, 'mistake')} in {counted(self.decisions, 'decision')}."
        )


@dataclass(frozen=True)
class Mistakes:
    """All but ``preflop`` and ``costliest`` is about play after the flop."""

    scope: str
    coverage: Coverage
    lost_bb: float
    """The sum of the grades, whichever hands they are of."""
    lost_range_bb: tuple[float, float]
    """The least and the most that those hands lost, with the grades that are withheld or in doubt."""
    bb_per_100: float | None
    """What the grades would come to with every hand graded, over all the hands dealt. None without a sample."""
    interval: tuple[float, float] | None
    """95%, from the low end of every loss's range to the high end."""
    range_dependent_bb: float
    """The part of ``lost_bb`` that is gone with the presets for ranges."""
    patterns: list[str]
    """The habits after the flop, of which ``leaks`` has the costliest."""
    rows: list[LossRow]
    costliest: list[ListedHand]
    """By all their grades, before the flop and after."""
    notes: list[str]
    preflop: PreflopLoss | None
    """None until a hand is graded there."""

    @property
    def answer(self) -> str:
        if not self.preflop:
            return (
                f"You lose {self.rate} bb/100 after the flop."
                if self.rate
                else "Cannot tell yet what you lose."
            )
        before = f"You lose {self.preflop.rate} bb/100 before the flop"
        return (
            f"{before}, and {self.rate} after it." if self.rate else f"{before}. After it, cannot tell yet."
        )

    @property
    def rate(self) -> str | None:
        """The headline, in bb/100."""
        if self.bb_per_100 is None or not self.interval:
            return None
        if not self.coverage.unseen:
            return _rounded(self.bb_per_100)
        if self.coverage.sampled < _FEWEST:
            return _between(*self.interval)
        return f"about {_estimate(self.bb_per_100, self.interval)}"

    @property
    def certainty(self) -> str:
        """How sure the headline is."""
        covered = self.coverage
        if not self.interval:
            return (
                "The hands graded so far do not speak for the rest, since they were picked one by one or graded by "
                "an earlier release. Grade some more for a rate."
            )
        dealt, between = counted(covered.rated, "hand"), _between(*self.interval)
        if not covered.unseen:
            doubt = "" if between == self.rate else f" Some grades are unsure, so it could be {between}."
            return f"Over {dealt} dealt.{doubt}"
        graded = f"{counted(covered.sampled, 'hand')} drawn at random from {covered.rated:,} dealt"
        if covered.sampled < _FEWEST:
            return f"Too early for one figure, with {graded}. Grading more narrows it."
        return f"Likely {between}, going by {graded}. Grading more narrows it."

    @property
    def sums(self) -> str:
        """What the graded hands themselves lost."""
        lost, between = _rounded(self.lost_bb), _between(*self.lost_range_bb)
        text = f"The {counted(self.coverage.graded, 'graded hand')} lost {lost} bb"
        text += "." if between == lost else f" (could be {between})."
        if withheld := self.coverage.withheld_decisions:
            text += f" Too unsure for a grade: {counted(withheld, 'decision')}."
        if self.range_dependent_bb:
            text += f" Of the {lost} bb, {_rounded(self.range_dependent_bb)} is no loss with standard ranges."
        return text

    @property
    def without_patterns(self) -> str:
        if self.interval and not self.coverage.unseen and self.coverage.rated == self.coverage.hands:
            return "No habit stands out." if self.coverage.hands >= FEWEST_HANDS else "Too few hands to tell."
        return "Cannot tell yet: a habit shows only when many hands are graded."


def mistakes(database: Database, question: PlayerQuestion) -> Mistakes:
    with database.reading() as connection:
        scope = select_player(connection, question)
        played = Played(connection, scope)
        kind, dealt = first_kind(played)
        flops, decisions = store.flops_seen(played, kind), store.decisions_in(played, kind)
        states = states_of(database, flops)
        sample = sample_of(flop for flop, state in zip(flops, states, strict=True) if state not in OBSTACLES)
        rated = dealt if sample else 0
        if sample and sample.first_left_out:
            rated = played.count_before(kind, sample.first_left_out)
        tendencies = Tendencies(played, kind, sample.chances if sample else {})
        summed, preflop = tendencies.sums(preflop=False), _preflop_loss(tendencies)
    coverage = _coverage(dealt, flops, states, decisions, sample, rated)
    notes = notes_on(scope) + _notes(coverage)
    if kind == TOURNAMENT:
        notes.append(IN_CHIPS)
    costliest = own_hands(
        database, HandsQuestion(**vars(question), sort="ev_loss", limit=str(_COSTLIEST)), kind
    ).hands
    return Mistakes(
        whose_in_words(scope.subject, scope.filters),
        coverage,
        _sum(decisions),
        (_sum(decisions, "least_bb"), _sum(decisions, "most_bb")),
        *_per_100(sample, decisions, rated),
        _sum([(key, each) for key, each in decisions if each.depends_on_range]),
        _patterns(Ledger(summed, dict.fromkeys(POSTFLOP, rated))),
        _rows(sample, decisions, rated),
        [hand for hand in costliest if hand.worst],
        notes,
        preflop,
    )


def _preflop_loss(tendencies: Tendencies) -> PreflopLoss | None:
    hands, total = sum(part.graded for part in tendencies.imports), tendencies.streets().get(PREFLOP)
    if not hands or not total:
        return None
    return PreflopLoss(hands, total.graded, total.mistakes, total.lost_bb, 100 * total.lost_bb / hands)


def _coverage(
    dealt: int,
    flops: Sequence[store.Flop],
    states: Sequence[str],
    decisions: Decisions,
    sample: HandSample | None,
    rated: int,
) -> Coverage:
    counts = Counter(states)
    return Coverage(
        hands=dealt,
        flops=len(flops),
        graded=counts["graded"] + counts["stale"] + counts["unchecked"],
        waiting=counts["waiting"],
        skipped={state: count for state, count in counts.most_common() if state in OBSTACLES},
        stale=counts["stale"],
        unchecked=counts["unchecked"],
        failed=sum(flop.failed and flop.method != store.METHOD for flop in flops),
        decisions=len(decisions),
        graded_decisions=sum(bool(each.grade) for _, each in decisions),
        withheld_decisions=sum(not each.grade and each.most_bb is not None for _, each in decisions),
        sampled=len(sample.chances) if sample else 0,
        unseen=len(sample.unseen) if sample else 0,
        rated=rated,
    )


def _notes(covered: Coverage) -> list[str]:
    notes = []
    if covered.sampled and (newer := covered.hands - covered.rated):
        notes.append(f"Not yet in the rate or the patterns: {counted(newer, 'hand')} imported later.")
    if covered.sampled and covered.failed:
        notes.append(
            f"Only the upper end of the rate allows for the {counted(covered.failed, 'hand')} that failed."
        )
    if covered.stale:
        notes.append(
            f"The grades of {counted(covered.stale, 'hand')} are out of date: the ranges, the rake, a read or the "
            "method have changed since. They count until you grade again."
        )
    if covered.unchecked:
        notes.append(
            f"The grades of {counted(covered.unchecked, 'hand')} are from before the last change to your hands. "
            "Grading checks that they still hold."
        )
    return notes


def _per_100(
    sample: HandSample | None, decisions: Decisions, dealt: int
) -> tuple[float | None, tuple[float, float] | None]:
    if not sample:
        return None, None
    rate, low, high = (100 * total / dealt for total in sample.loss(decisions))
    return rate, (low, high)


def _rows(sample: HandSample | None, decisions: Decisions, dealt: int) -> list[LossRow]:
    """Within each split, the costliest first."""
    solved = [(key, each) for key, each in decisions if each.most_bb is not None]
    rows = [
        LossRow(
            by,
            name,
            sum(bool(each.grade) for _, each in own),
            sum(each.grade in COSTLY and not each.depends_on_range for _, each in own),
            _sum(own),
            *_per_100(sample, own, dealt),
        )
        for by in SPLITS
        for name, own in _grouped(solved, by).items()
    ]
    return sorted(rows, key=lambda row: (SPLITS.index(row.by), -(row.bb_per_100 or 0), -row.lost_bb))


def _grouped(decisions: Decisions, by: str) -> dict[str, Decisions]:
    """By one of ``SPLITS``."""
    groups = defaultdict(list)
    for key, each in decisions:
        if name := getattr(each, by):
            groups[POSITION_NAMES.get(name, name).lower()].append((key, each))
    return dict(groups)


def _patterns(ledger: Ledger) -> list[str]:
    return [
        f"{sentence_for(ledger, found)} It costs about {rate_in_words(found.cost.value)} bb/100."
        for found in find_habits(ledger)
    ]


def _sum(decisions: Decisions, field: str = "lost_bb") -> float:
    return math.fsum(getattr(each, field) or 0 for _, each in decisions)


def _rounded(amount: float) -> str:
    return rate_in_words(amount).removesuffix(".0")


def _estimate(rate: float, interval: tuple[float, float]) -> str:
    """
    >>> _estimate(7.6, (3.7, 23.5)), _estimate(7.6, (7.1, 8.4)), _estimate(0.49, (0.09, 13))
    ('8', '7.6', '0.5')
    """
    return _rounded(round(rate) if rate >= 1 and interval[1] - interval[0] >= _WIDE else rate)


def _between(low: float, high: float) -> str:
    return " to ".join(dict.fromkeys(_estimate(end, (low, high)) for end in (low, high)))
