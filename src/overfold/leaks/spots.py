"""The decisions behind a change or a row."""

import functools
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from overfold.errors import InputError
from overfold.kernels.arrays import Flags, Integers
from overfold.leaks.evidence import Evidence
from overfold.leaks.rows import FrequencyRow, leaning, likely, row_of
from overfold.mistakes.advice import advice_for, title_for, title_of, verb_in
from overfold.mistakes.habits import FoundHabit, HabitTests, find_habits
from overfold.mistakes.situations import Habit, KindOfSpot, read_key, spot_of
from overfold.players.results.hands import ListedHand, listed_hand, read_stored
from overfold.players.scope import PlayerQuestion, select_player, whose_in_words
from overfold.store.database import Database
from overfold.store.reviews import Reviewed, text_of
from overfold.store.sheets import Labelled, grouped
from overfold.store.tendencies import BETTER, WORDS, Alike, Moves
from overfold.text.display import counted, rough_bb

_MOST_LISTED = 50


@dataclass(frozen=True)
class ChangeSpots:
    title: str
    street: str
    decisions: list[tuple[Reviewed, int]]
    """Each hand and step. Those that show the habit come first, the costliest first."""
    faults: int
    """How many show it."""


@dataclass(frozen=True)
class HeldHand:
    """What the player does with one cell of the grid, or one kind of hand."""

    decisions: int
    frequency: float
    equilibrium: float
    cost_bb: float
    """Of its faults, in the graded hands."""
    faults: int
    better: str | None
    """The move that would have saved most of that."""


@dataclass(frozen=True)
class Fault:
    hand: ListedHand
    step: int
    made: str
    better: str
    cost_bb: float

    @property
    def words(self) -> str:
        return f"Better: {self.better}, by {rough_bb(self.cost_bb)}."


@dataclass(frozen=True)
class RowDetail:
    scope: str
    title: str
    advice: str
    """The hands to start with, where it is a change."""
    verb: str
    """What the frequencies are of."""
    row: FrequencyRow
    grid: dict[str, HeldHand]
    holdings: dict[str, HeldHand]
    """After the flop, by kind of hand."""
    faults: int
    hands: list[Fault]
    """The costliest of them."""
    cure: str
    """Empty for a row."""

    @property
    def words(self) -> str:
        row = self.row
        text = f"Over {counted(row.decisions, 'spot')}; your true rate is likely {likely(row.interval)}."
        if row.verdict == "right against this pool":
            return f"That is right against this pool; any hands below are the exceptions. {text}"
        return f"It costs {row.cost}. {text}"


class _Behind(NamedTuple):
    title: str
    found: FoundHabit | None
    moves: Moves
    kinds: Labelled
    within: Flags
    """By move, whether it is in the habit's spots."""
    faults: Integers
    """The moves that show the habit, the costliest first."""


def spots_of(database: Database, question: PlayerQuestion, key: str) -> ChangeSpots:
    habit = read_key(key)
    with database.reading() as connection:
        title, _, moves, _, within, faults = _behind(
            Evidence(connection, select_player(connection, question)), habit
        )
        is_close, is_graded = (moves.sheet.labelled(name).having(bool) for name in ("is_close", "graded"))
        clear = faults[~is_close[faults]]  # A drill would find the others right.
        order = np.concatenate(
            [clear, faults[is_close[faults]], np.setdiff1d(np.flatnonzero(within), faults)]
        )
        return ChangeSpots(title, habit.spot.street, moves.keys(order[is_graded[order]]), len(clear))


def row_detail(database: Database, question: PlayerQuestion, key: str) -> RowDetail:
    habit = read_key(key)
    with database.reading() as connection:
        evidence = Evidence(connection, select_player(connection, question))
        if habit.spot not in evidence.whole.spots:
            raise InputError("change", "has no graded decision in the hands that fit")
        behind = _behind(evidence, habit)
        moves, found, worst = behind.moves, behind.found, behind.faults[:_MOST_LISTED]
        gains = moves.sheet.numbers("gain")[worst].tolist()
        texts = [
            (*text, hand.player, step, alike, gain)
            for (hand, step), alike, gain in zip(
                moves.keys(worst), behind.kinds.at(worst), gains, strict=True
            )
            if (text := text_of(connection, hand))
        ]
        parts = _parts(habit, behind)
    return RowDetail(
        whose_in_words(evidence.scope.subject, evidence.scope.filters),
        behind.title,
        advice_for(evidence.whole, found) if found else "",
        verb_in(habit.spot, habit.word),
        row_of(HabitTests(evidence.whole), habit, cases=found.cases if found else None),
        _held(habit, [(each.cell, each) for each in parts]),
        _held(habit, [(each.alike.holding, each) for each in parts if each.alike.holding != each.cell]),
        len(behind.faults),
        [
            Fault(
                listed_hand(played, player), step, verb_in(spot_of(alike), alike.word), _advised(alike), gain
            )
            for played, (player, step, alike, gain) in read_stored(texts)
        ],
        habit.cure,
    )


def _behind(evidence: Evidence, habit: Habit) -> _Behind:
    """The faults of a change leave out those that a costlier one has."""
    ledger, spot = evidence.whole, habit.spot
    found = next((each for each in find_habits(ledger) if each.habit == habit), None) if habit.cure else None
    title = title_for(ledger, found) if found else title_of(habit)
    places, habit = {each: place for place, each in enumerate(ledger.narrowest)}, leaning(ledger, habit)

    @functools.cache
    def is_within(own: KindOfSpot) -> bool:
        return spot in own.wider() and not (found and set(found.exceptions).intersection(own.wider()))

    def may_show(alike: Alike) -> bool:
        own, word, better = spot_of(alike), alike.word, alike.better
        if not (is_within(own) and habit.covers(word, better)):
            return False
        return (
            not found
            or own not in places
            or found.cases[places[own], WORDS.index(word), BETTER.index(better)]
        )

    moves = evidence.tendencies.moves(spot.street, spot.facings)
    kinds, gains = moves.kinds(), moves.sheet.numbers("gain")
    faults = np.flatnonzero(kinds.having(may_show) & (gains > 0))
    within = kinds.having(lambda alike: is_within(spot_of(alike)))
    order = np.lexsort([moves.sheet.numbers("hand")[faults], -gains[faults]])
    return _Behind(title, found, moves, kinds, within, faults[order])


class _Part(NamedTuple):
    """The sums over moves that are alike, and have the same cell."""

    alike: Alike
    cell: str
    decisions: float
    weight: float
    usual: float
    """The weight with which equilibrium makes the habit's move."""
    faults: float
    cost_bb: float


def _parts(habit: Habit, behind: _Behind) -> list[_Part]:
    """Of the moves that have any weight."""
    sheet, weights = behind.moves.sheet, behind.moves.weights
    weights = behind.within * (1.0 if weights is None else weights)
    is_fault = np.zeros(len(weights), bool)
    is_fault[behind.faults] = weights[behind.faults] > 0
    chances, gains = sheet.numbers(f"{habit.word}_chance"), sheet.numbers("gain")
    sums = grouped(behind.kinds, sheet.labelled("cell")).sums(
        [weights > 0, weights, weights * chances, is_fault, is_fault * gains]
    )
    return [_Part(*key, *totals) for key, totals in sums if totals[0]]


def _held(habit: Habit, parts: list[tuple[str, _Part]]) -> dict[str, HeldHand]:
    groups = defaultdict(list)
    for name, part in parts:
        groups[name].append(part)
    held = {}
    for name, own in groups.items():
        decisions, total, usual, faults, cost = (sum(column) for column in list(zip(*own, strict=True))[2:])
        made, saved = (
            sum(each.weight for each in own if each.alike.word == habit.word),
            defaultdict[str, float](float),
        )
        for each in own:
            if each.faults:
                saved[_advised(each.alike)] += each.cost_bb
        better = max(saved, key=saved.__getitem__, default=None)
        held[name] = HeldHand(round(decisions), made / total, usual / total, cost, round(faults), better)
    return dict(sorted(held.items(), key=lambda item: -item[1].cost_bb))


def _advised(alike: Alike) -> str:
    spot = spot_of(alike)
    return (
        verb_in(spot, alike.better)
        if alike.better in WORDS
        else f"{verb_in(spot, alike.word)} {alike.better}"
    )
