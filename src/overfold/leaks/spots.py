"""The decisions behind a change or a row."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from overfold.errors import InputError, check_count
from overfold.leaks.evidence import Evidence
from overfold.leaks.rows import FrequencyRow, leaning, likely, row_of
from overfold.mistakes.advice import advice_for, title_for, title_of, verb_in
from overfold.mistakes.habits import FoundHabit, HabitTests, find_habits
from overfold.mistakes.situations import Habit, read_key, spot_of
from overfold.players.results.hands import ListedHand, listed_hand, read_stored
from overfold.players.scope import PlayerQuestion, select_player, whose_in_words
from overfold.store.database import Database
from overfold.store.reviews import Reviewed, text_of
from overfold.store.tendencies import BETTER, WORDS, JudgedMove
from overfold.text.display import counted, in_blinds

MOST_LISTED = 50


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
        return f"Better: {self.better}, by {in_blinds(self.cost_bb)}."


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
            return f"{text} Against this pool that is right on the whole, and any hands below are the exceptions."
        return f"{text} It costs {row.cost}."


class _Behind(NamedTuple):
    title: str
    found: FoundHabit | None
    faults: list[JudgedMove]
    rest: list[JudgedMove]


def spots_of(database: Database, question: PlayerQuestion, key: str) -> ChangeSpots:
    habit = read_key(key)
    with database.reading() as connection:
        title, _, faults, rest = _behind(Evidence(connection, select_player(connection, question)), habit)
    clear = [each for each in faults if not each.is_close]  # A drill would find the others right.
    later = [each for each in faults if each.is_close] + rest
    graded = [(each.key, each.step) for each in clear + later if each.graded]
    return ChangeSpots(title, habit.spot.street, graded, len(clear))


def row_detail(database: Database, question: PlayerQuestion, key: str, limit: int = MOST_LISTED) -> RowDetail:
    check_count("limit", limit, 1, 10_000)
    habit = read_key(key)
    with database.reading() as connection:
        evidence = Evidence(connection, select_player(connection, question))
        title, found, faults, rest = _behind(evidence, habit)
        texts = [(*text, each) for each in faults[:limit] if (text := text_of(connection, each.key))]
    if habit.spot not in evidence.whole.spots:
        raise InputError("change", "has no graded decision in the hands that fit")
    moves, costs = [each for each in faults + rest if each.weight], {each: each.gain for each in faults}
    return RowDetail(
        whose_in_words(evidence.scope.subject, evidence.scope.filters),
        title,
        advice_for(evidence.whole, found) if found else "",
        verb_in(habit.spot, habit.word),
        row_of(HabitTests(evidence.whole), habit, cases=found.cases if found else None),
        _held(habit, [(each.cell, each) for each in moves], costs),
        _held(
            habit, [(each.alike.holding, each) for each in moves if each.alike.holding != each.cell], costs
        ),
        len(faults),
        [_fault(listed_hand(played, move.key.player), move) for played, (move,) in read_stored(texts)],
        habit.cure,
    )


def _behind(evidence: Evidence, habit: Habit) -> _Behind:
    """The faults of a change leave out those that a costlier one has."""
    ledger, spot, faults, rest = evidence.whole, habit.spot, list[JudgedMove](), list[JudgedMove]()
    found = next((each for each in find_habits(ledger) if each.habit == habit), None) if habit.cure else None
    title = title_for(ledger, found) if found else title_of(habit)
    places, habit = {each: place for place, each in enumerate(ledger.narrowest)}, leaning(ledger, habit)
    for move in evidence.tendencies.moves(spot.street, spot.facings):
        own, word, better = spot_of(move.alike), move.alike.word, move.alike.better
        if spot not in own.wider() or (found and not set(found.exceptions).isdisjoint(own.wider())):
            continue
        shows = move.gain > 0 and habit.covers(word, better)
        if shows and found and own in places:
            shows = found.cases[places[own], WORDS.index(word), BETTER.index(better)]
        (faults if shows else rest).append(move)
    return _Behind(title, found, sorted(faults, key=lambda each: -each.gain), rest)


def _held(
    habit: Habit, moves: list[tuple[str, JudgedMove]], costs: dict[JudgedMove, float]
) -> dict[str, HeldHand]:
    groups = defaultdict(list)
    for name, move in moves:
        groups[name].append(move)
    held = {}
    for name, own in groups.items():
        total = sum(each.weight for each in own)
        made = sum(each.weight for each in own if each.alike.word == habit.word)
        usual = sum(each.weight * each.chances[WORDS.index(habit.word)] for each in own)
        faults, saved = [each for each in own if each in costs], defaultdict[str, float](float)
        for each in faults:
            saved[_advised(each)] += costs[each]
        better = max(saved, key=saved.__getitem__, default=None)
        held[name] = HeldHand(len(own), made / total, usual / total, sum(saved.values()), len(faults), better)
    return dict(sorted(held.items(), key=lambda item: -item[1].cost_bb))


def _fault(hand: ListedHand, move: JudgedMove) -> Fault:
    return Fault(hand, move.step, verb_in(spot_of(move.alike), move.alike.word), _advised(move), move.gain)


def _advised(move: JudgedMove) -> str:
    spot, word, better = spot_of(move.alike), move.alike.word, move.alike.better
    return verb_in(spot, better) if better in WORDS else f"{verb_in(spot, word)} {better}"
