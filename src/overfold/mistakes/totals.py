"""What a player's stored grades add up to: where the EV went, and which patterns the counts support."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from overfold import stats
from overfold.game.terms import POSITION_NAMES, POSTFLOP
from overfold.histories.stakes import TOURNAMENT
from overfold.mistakes.keeping import states_of
from overfold.players.audit.findings import whole_bb
from overfold.players.results.hands import HandsQuestion, ListedHand, own_hands
from overfold.players.results.winnings import first_kind
from overfold.players.scope import PlayerQuestion, notes_on, select_player, whose_in_words
from overfold.review.misplays import OPPOSITES
from overfold.review.story import OBSTACLES
from overfold.store import reviews as store
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.reviews import StoredDecision
from overfold.strategy.scale import COSTLY
from overfold.text.display import counted, listed, percent

SPLITS = ("error", "street", "position", "line")
CAUTION = (
    "Grades are against an opponent who plays equilibrium from the ranges assumed. Play that loses against that "
    "opponent can be right against yours: each review can also ask what is best against your pool."
)
_COSTLIEST = 10
_FEWEST = 10  # Mistakes, for a pattern.


@dataclass(frozen=True)
class LossRow:
    by: str
    """One of ``SPLITS``."""
    group: str
    decisions: int
    """That have a grade. By error, those that lost anything."""
    mistakes: int
    """With blunders, and without those that depend on the range."""
    lost_bb: float
    bb_per_100: float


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
    failed: int
    decisions: int
    """After the flop, in the graded hands."""
    graded_decisions: int

    @property
    def words(self) -> str:
        text = f"{self.graded:,} of the {self.flops:,} hands that saw a flop are graded"
        text += f" ({percent(self.graded / self.flops, 0)})." if self.flops else "."
        if self.waiting:
            failed = f", though {self.failed:,} failed last time" if self.failed else ""
            text += f" {self.waiting:,} more can be{failed}."
        if self.skipped:
            reasons = listed([f"{reason} ({count:,})" for reason, count in self.skipped.items()])
            text += f" {sum(self.skipped.values()):,} cannot be: {reasons}."
        if self.graded_decisions < self.decisions:
            text += f" In the graded hands, {self.decisions - self.graded_decisions:,} of {self.decisions:,} decisions"
            text += " were multiway or too unsure for a grade."
        return text


@dataclass(frozen=True)
class Mistakes:
    scope: str
    coverage: Coverage
    lost_bb: float
    bb_per_100: float
    """Over all the hands, graded or not. So it is the least that was lost."""
    range_dependent_bb: float
    """The part of ``lost_bb`` that is gone with the presets for ranges."""
    patterns: list[str]
    rows: list[LossRow]
    costliest: list[ListedHand]
    notes: list[str]


def mistakes(database: Database, question: PlayerQuestion) -> Mistakes:
    with database.reading() as connection:
        scope = select_player(connection, question)
        played = Played(connection, scope)
        kind, count = first_kind(played)
        flops, decisions = (
            store.flops_seen(played, kind),
            [each for _, each in store.decisions_in(played, kind)],
        )
    graded = [each for each in decisions if each.grade]
    coverage, lost = _coverage(count, flops, states_of(database, flops), decisions), _lost(graded)
    notes = notes_on(scope) + ["These are tournament chips, in big blinds."] * (kind == TOURNAMENT)
    if coverage.stale:
        notes.append(
            f"The grades of {counted(coverage.stale, 'hand')} are stale, as their ranges or rake have changed. "
            "They count here until the hands are graded again."
        )
    costliest = own_hands(
        database, HandsQuestion(**vars(question), sort="ev_loss", limit=str(_COSTLIEST)), kind
    ).hands
    return Mistakes(
        whose_in_words(scope.subject, scope.filters),
        coverage,
        lost,
        100 * lost / max(count, 1),
        _lost([each for each in graded if each.depends_on_range]),
        find_patterns(graded),
        _rows(graded, count),
        [hand for hand in costliest if hand.ev_loss_bb],
        notes,
    )


def find_patterns(graded: Sequence[StoredDecision]) -> list[str]:
    """One kind of error against its opposite, or one group's rate of mistakes against the rest's. They share 5%."""
    groups = {(by, name): own for by in SPLITS[1:] for name, own in _grouped(graded, by).items()}
    level, firm = stats.FALSE_ALARMS / (len(OPPOSITES) + len(groups)), _firm(graded)
    found, errors = [], defaultdict(list, _grouped(firm, "error"))
    for pair in OPPOSITES.items():
        less, more = sorted(pair, key=lambda name: len(errors[name]))
        count, other = len(errors[more]), len(errors[less])
        if (
            count >= _FEWEST
            and stats.p_value(count, count + other, 0.5) <= level
            and _lost(errors[more]) > _lost(errors[less])
        ):
            text = f"You {more} far more often than you {less}: {count:,} mistakes to {other:,}"
            found.append((_lost(errors[more]), text))
    for (_, name), own in groups.items():
        wrong, rest = _firm(own), len(graded) - len(own)
        if len(wrong) >= _FEWEST and rest:
            rate, other_rate = len(wrong) / len(own), (len(firm) - len(wrong)) / rest
            if rate > other_rate and stats.p_value_between(rate, len(own), other_rate, rest) <= level:
                text = f"Mistakes are commoner {_where(name)}: {percent(rate, 0)} of {len(own):,} decisions"
                text += f", against {percent(other_rate, 0)} elsewhere"
                found.append((_lost(wrong), text))
    return [
        f"{text}. They cost {whole_bb(lost).lstrip('+')} bb." for lost, text in sorted(found, reverse=True)
    ]


def _coverage(
    hands: int, flops: Sequence[store.Flop], states: Sequence[str], decisions: Sequence[StoredDecision]
) -> Coverage:
    counts = Counter(states)
    return Coverage(
        hands=hands,
        flops=len(flops),
        graded=counts["graded"] + counts["stale"],
        waiting=counts["waiting"],
        skipped={state: count for state, count in counts.most_common() if state in OBSTACLES},
        stale=counts["stale"],
        failed=sum(flop.failed and not flop.basis for flop in flops),
        decisions=len(decisions),
        graded_decisions=sum(bool(each.grade) for each in decisions),
    )


def _rows(graded: Sequence[StoredDecision], hands: int) -> list[LossRow]:
    """Within each split, the costliest first."""
    return [
        LossRow(by, name, len(own), len(_firm(own)), _lost(own), 100 * _lost(own) / hands)
        for by in SPLITS
        for name, own in sorted(_grouped(graded, by).items(), key=lambda item: -_lost(item[1]))
    ]


def _grouped(decisions: Sequence[StoredDecision], by: str) -> dict[str, list[StoredDecision]]:
    groups = defaultdict(list)
    for each in decisions:
        if name := getattr(each, by):
            groups[POSITION_NAMES.get(name, name).lower()].append(each)
    return groups


def _where(name: str) -> str:
    return f"on the {name}" if name in POSTFLOP else name if name.endswith("position") else f"when {name}"


def _firm(decisions: Sequence[StoredDecision]) -> list[StoredDecision]:
    return [each for each in decisions if each.grade in COSTLY and not each.depends_on_range]


def _lost(decisions: Sequence[StoredDecision]) -> float:
    return math.fsum(each.lost_bb or 0 for each in decisions)
