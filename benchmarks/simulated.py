"""Simulated players, dealt from solved play, and their verdicts as the graders would store them.

A player never plays the grader's own solution. Before the flop theirs is of a table with another rake. On the river it
has other sizes, and ranges whose weights are off by up to a quarter.
"""

import functools
import random
from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import numpy as np

from overfold import Spot
from overfold.cards.classes import GROUPS, groups_of
from overfold.cards.deck import CARD_NAMES, COMBO_OF, COMBOS
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.range_writer import write_range
from overfold.game.line import Line, Step
from overfold.histories.outcomes import ACTED, CARDS_KNOWN, HEADS_UP, SAW_FLOP
from overfold.kernels.arrays import Floats, Integers
from overfold.mistakes.sampling import rank_of
from overfold.preflop.grading import SolvedDecision
from overfold.preflop.moments import Moment
from overfold.preflop.node import PreflopNode
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.solver.sampling import Running, Sample, solve_sample
from overfold.store.preflop import StoredPreflop
from overfold.store.reviews import METHOD, Flop, Reviewed, StoredDecision
from overfold.store.tendencies import WORDS
from overfold.strategy.cursor import Cursor
from overfold.strategy.scale import RIGHT, grade_of

HERO, SITE, STAKES = "me", "pokerstars", "no-limit 0.1 USD"
TABLES = ("6max-low-rake", "6max-high-rake")
"""The player's and the grader's."""
BOARDS = 40
RIVER_SHARE = 0.06  # Of the hands dealt: those that reach a river heads-up.
_FLOOR = 0.02  # Of the pot, as in a review.
_WITHHELD = (0.03, 0.15)  # Of right moves, and of those that lose.
_RANGES = (("written_bb_call_vs_utg", "written_utg_open"), ("bb_call_vs_btn", "btn_open"))
_LINES = {
    "free": (
        "free to bet, as the aggressor",
        "free to bet, as the caller",
        "free to bet, after no bet or raise",
    ),
    "bet": ("facing a lead or stab", "facing a continuation bet or barrel", "facing a lead or stab"),
    "raised": ("facing a raise",) * 3,
}
_Generator = np.random.Generator


class Slip(NamedTuple):
    """A habit to plant: in these spots, hands that should make one of some moves make another, the closest first."""

    street: str
    facings: tuple[str, ...]
    """Some of ``KINDS``; on the river, free, bet or raised."""
    instead_of: tuple[str, ...]
    word: str
    seat: str = ""
    raiser: str = ""
    holdings: tuple[str, ...] = ()


class Player(NamedTuple):
    slips: tuple[Slip, ...] = ()
    reach: float = 0.0
    """The most that a slip loses: in big blinds before the flop, and on the river as a share of the pot."""
    timid: float = 0.0
    """The share of their calls and raises that the opponents give up to a first river bet. The grader knows it."""
    tables: tuple[str, str] = TABLES


class Dealt(NamedTuple):
    preflop: list[tuple[int, StoredPreflop]]
    river: list[tuple[int, StoredDecision]]
    pots: dict[int, float]
    """Of the hands that reached a river."""
    lost: float
    """By the slips, at the player's own solution's EVs."""


def deal(player: Player, hands: int, seed: int, *, boards: int = BOARDS, preflop: bool = True) -> Dealt:
    """The rivers are dealt apart from what went before, on so many ``boards``."""
    chance, dealt, lost = np.random.default_rng(seed), Dealt([], [], {}, 0.0), 0.0
    if preflop:
        cards = chance.random((hands, 52), np.float32).argsort(axis=1)[:, :12]
        cells = CELL_OF[COMBO_OF[cards[:, ::2], cards[:, 1::2]]]
        lost += _play_preflop(player, _first_decision(player.tables), np.arange(hands), cells, chance, dealt)
    on_river = np.flatnonzero(chance.random(hands) < RIVER_SHARE)
    for board in range(boards):
        lost += _play_river(player, board, on_river[board::boards], chance, dealt)
    return dealt._replace(lost=lost)


def seat_hands(connection: Connection, first: int, hands: int, import_id: int = 1) -> None:
    """The rows that an import would write, without any text."""
    numbers, day = [(number,) for number in range(first, first + hands)], f"2030-{import_id:02}-01"
    game = f"'{SITE}', '{STAKES}', 0, '{HERO}', '{HERO} on {SITE}'"
    connection.executemany(
        f"INSERT INTO hands (id, site, number, reader, text) VALUES (?1, '{SITE}', ?1, '{SITE}', '')", numbers
    )
    connection.executemany(f"INSERT INTO copies VALUES (?, {import_id}, 0, '{HERO}', 0, NULL, NULL)", numbers)
    connection.executemany(
        f"INSERT INTO hand_games VALUES (?, {game}, '{day}', 100, 0, 'open', 2, 'BB', 0, 0, 0, '[]', 'AsKs')",
        numbers,
    )
    connection.execute(f"INSERT OR REPLACE INTO games VALUES ({game}, {first + hands})")
    connection.execute(
        """INSERT INTO totals (hero, site, stakes, day, seat, pot_type, players, hands)
            VALUES (?, ?, ?, ?, 'BB', '', 0, ?)""",
        [f"{HERO} on {SITE}", SITE, STAKES, day, hands],
    )


def store(connection: Connection, dealt: Dealt, hands: int, *, first: int = 0, graded: float = 1.0) -> None:
    """``graded`` is the share of the rivers that the grading has come to."""
    counts = np.bincount([hand for hand, _ in dealt.preflop], minlength=hands).tolist()
    connection.executemany(
        f"INSERT INTO preflop_hands VALUES (?, '{HERO}', '', ?, NULL)",
        list(enumerate(counts, first)) if dealt.preflop else [],
    )
    marks = SAW_FLOP | ACTED | HEADS_UP | CARDS_KNOWN
    connection.executemany(
        f"UPDATE hand_games SET marks = {marks}, pot = ? WHERE hand = ?",
        [(round(100 * pot), first + hand) for hand, pot in dealt.pots.items()],
    )

    def rank(hand: int) -> float:
        key, pot = Reviewed(first + hand, HERO), round(100 * dealt.pots[hand]) / 100
        return rank_of(Flop(key, SITE, str(key.hand), 1, STAKES, marks, pot, False, None, None, None))

    done = set(sorted(dealt.pots, key=rank)[: round(graded * len(dealt.pots))])
    connection.executemany(
        f"INSERT INTO reviews (hand, player, state, basis) VALUES (?, '{HERO}', 'graded', ?)",
        [(first + hand, f'{{"method": {METHOD}}}') for hand in done],
    )
    river = [(hand, each) for hand, each in dealt.river if hand in done]
    for table, rows, fields in (
        ("preflop_decisions", dealt.preflop, StoredPreflop._fields),
        ("decisions", river, StoredDecision._fields),
    ):
        connection.executemany(
            f"INSERT INTO {table} VALUES (?, '{HERO}', {', '.join('?' * len(fields))})",
            [(first + hand, *each) for hand, each in rows],
        )


def _slipping(
    player: Player,
    where: Sequence[str],
    holdings: Sequence[str],
    words: Sequence[str],
    strategy: Floats,
    evs: Floats,
) -> tuple[Floats, Floats]:
    """The strategy with its slips, and what each holding loses by them. ``where`` is as a slip has it."""
    street, facing, seat, raiser = where
    slipped = strategy.copy()
    for slip in player.slips:
        fits = street == slip.street and facing in slip.facings and slip.word in words
        if fits and slip.seat in ("", seat) and slip.raiser in ("", raiser):
            target = max(
                (place for place, word in enumerate(words) if word == slip.word),
                key=lambda place: strategy[place].sum(),
            )
            share = np.clip(5 * (1 - (evs.max(axis=0) - evs[target]) / player.reach), 0, 1)
            share *= np.isin(holdings, slip.holdings) if slip.holdings else 1
            moved = strategy * np.isin(words, slip.instead_of)[:, None] * share
            slipped -= moved
            slipped[target] += moved.sum(axis=0)
    return slipped, ((strategy - slipped) * evs).sum(axis=0)


def _choose(strategy: Floats, chance: _Generator) -> Integers:
    """An action for each column."""
    passed = (strategy.cumsum(axis=0) < chance.random(strategy.shape[1])).sum(axis=0)
    return np.asarray(np.minimum(passed, len(strategy) - 1))


def _word(word: str) -> str:
    return {"check": "call", "bet": "raise"}.get(word, word)


def _by_word(words: Sequence[str], frequencies: Floats) -> list[float]:
    return [
        sum(float(each) for own, each in zip(words, frequencies, strict=True) if own == word)
        for word in WORDS
    ]


class _PreflopPair:
    """One decision, in the player's solution and in the grader's."""

    def __init__(self, own: PreflopNode, graded: PreflopNode) -> None:
        assert own.play
        assert graded.play
        self.own, self.graded, self.play = own, graded, own.play
        self.solved = SolvedDecision(graded.table, graded.moment, graded.ranges, graded.play)
        self.words, self.graded_words = ([_word(move.word) for move in each.moves] for each in (own, graded))
        moment, names = own.moment, own.table.names
        self.where = (
            "preflop",
            _facing(own),
            str(names[moment.player]),
            str(names[moment.raisers[-1]]) if moment.raisers else "",
        )
        self.child, self.verdict = functools.cache(self._child), functools.cache(self._verdict)

    def _match(self, action: int) -> int:
        """The grader's nearest action."""
        made, moves = self.own.moves[action], self.graded.moves
        return min(
            range(len(moves)),
            key=lambda place: (moves[place].word != made.word, abs(moves[place].total - made.total)),
        )

    def _child(self, action: int) -> "_PreflopPair | None":
        own, graded = self.own.child(action), self.graded.child(self._match(action))
        same = (
            own.play
            and graded.play
            and [each.word for each in own.moment.moves] == [each.word for each in graded.moment.moves]
        )
        return _PreflopPair(own, graded) if same else None

    def _verdict(self, cell: int, own_action: int) -> StoredPreflop:
        solved, words, action = self.solved, self.graded_words, self._match(own_action)
        evs, grade = solved.play.evs[:, cell].tolist(), solved.grade(cell, action)
        best = {
            word: max((ev for own, ev in zip(words, evs, strict=True) if own == word), default=None)
            for word in WORDS
        }
        lost = 0.0 if grade in RIGHT else solved.loss(cell, action)
        error = solved.verdict(cell, action).error if lost else None
        _, facing, seat, raiser = self.where
        return StoredPreflop._make(
            [
                *(len(self.own.moment.moves), seat, facing, raiser, CELL_NAMES[cell], words[action]),
                *(grade, error, lost, False, "", lost, lost, solved.play.noise_floor),
                *_by_word(words, solved.play.frequencies[:, cell]),
                *_by_word(words, solved.shares),
                *(evs[action], best["call"], best["raise"], None),
            ]
        )


def _facing(node: PreflopNode) -> str:
    moment, steps = Moment(node.table.start), []
    for move in (*node.moment.moves, node.moment.passive):
        seat = node.table.names[moment.player]
        steps.append(Step(seat, seat, move.word, move.total))
        moment = moment.after(move)
    return list(Line(tuple(steps)).facings())[-1].kind


@functools.cache
def _first_decision(tables: tuple[str, str]) -> _PreflopPair:
    """In a line too rare to have been solved, everyone gives up."""

    def root(solution: PreflopSolution) -> PreflopNode:
        return PreflopNode.first(solution.table, lambda node: solution.plays.get(node.line))

    return _PreflopPair(*(root(shipped_tables()[name].solution) for name in tables))


def _play_preflop(
    player: Player, pair: _PreflopPair, hands: Integers, cells: Integers, chance: _Generator, dealt: Dealt
) -> float:
    """The player's seat moves on with each hand. It gives what their slips lose from here on."""
    acting = pair.own.moment.player
    held, is_own = cells[hands, acting], hands % 6 == acting
    slipped, losses = _slipping(
        player, pair.where, CELL_NAMES, pair.words, pair.play.frequencies, pair.play.evs
    )
    actions = _choose(np.where(is_own, slipped[:, held], pair.play.frequencies[:, held]), chance)
    for hand, cell, action in zip(*(each[is_own].tolist() for each in (hands, held, actions)), strict=True):
        dealt.preflop.append((hand, pair.verdict(cell, action)))
    lost = float(losses[held[is_own]].sum())
    for action in set(actions.tolist()):
        if child := pair.child(action):
            lost += _play_preflop(player, child, hands[actions == action], cells, chance, dealt)
    return lost


class _RiverPair:
    """The same on the river. Amounts are shares of the pot that the street began with."""

    def __init__(self, own: Cursor, graded: Cursor) -> None:
        self.own, self.graded = own, graded
        self.words, self.graded_words = (
            [_word(action.word) for action in each.node.actions] for each in (own, graded)
        )
        self.facing = "free" if "fold" not in self.words else "raised" if own.node.raises else "bet"
        self.holdings = np.array(GROUPS)[groups_of(own.board)]
        self.child, self.match = functools.cache(self._child), functools.cache(self._match)
        self.evs = functools.cache(self._evs)

    def _match(self, action: int) -> int:
        made, actions = self.own.node.actions[action], self.graded.node.actions
        return min(
            range(len(actions)),
            key=lambda place: (actions[place].word != made.word, abs(actions[place].total - made.total)),
        )

    def _evs(self, timid: float, *, graded: bool) -> Floats:
        """Against opponents who give up so much of their defence."""
        cursor = self.graded if graded else self.own
        betting = np.array([action.word == "bet" for action in cursor.node.actions])[:, None]
        return np.asarray(cursor.action_evs + timid * betting * (cursor.pot - cursor.action_evs))

    def _child(self, action: int) -> "_RiverPair | None":
        own, graded = self.own.play(action), self.graded.play(self.match(action))
        return _RiverPair(own, graded) if own.to_act and graded.to_act else None


@functools.cache
def _river(number: int) -> _RiverPair:
    dealer = random.Random(number)
    board = "".join(dealer.sample(CARD_NAMES, 5))

    def solved(ranges: Sequence[str], bets: str, raises: str) -> Cursor:
        sizes = {"river": {"bet": bets, "raise": raises}}
        spot = Spot(board, ranges[0], ranges[1], pot=1, stack=4, sizes=sizes, max_raises=1)
        return solve_sample(spot, Sample(), [0.001], Running(threads=1))

    graded = solved(_RANGES[number % len(_RANGES)], "33%, 75%, 150%", "60%, allin")
    shifts = np.array([[dealer.uniform(0.75, 1.25) for _ in CELL_NAMES] for _ in range(2)])[:, CELL_OF] / 1.25
    ranges = [
        write_range((weights * shift).round(3))
        for weights, shift in zip(graded.spot.setup.weights, shifts, strict=True)
    ]
    return _RiverPair(solved(ranges, "33%, 75%, 150%", "60%"), graded)


def _play_river(player: Player, board: int, hands: Integers, chance: _Generator, dealt: Dealt) -> float:
    """Pots are about those of a low-stakes hero: 11 bb at the median, and 17 on average."""
    lost = 0.0
    for hand in hands.tolist():
        pair: _RiverPair | None = _river(board)
        combos, hero, leader = (
            next(_holdings(_river(board).own, chance)),
            chance.integers(2),
            chance.integers(3),
        )
        pot, step, bets = min(float(chance.lognormal(2.4, 0.9)), 100.0), 0, [0.0, 0.0]
        while pair:
            acting = pair.own.node.player
            combo = combos[acting]
            strategy = pair.own.strategy[:, [combo]]
            if acting == hero:
                where, evs = ("river", pair.facing, "", ""), pair.evs(player.timid, graded=False)[:, [combo]]
                strategy, losses = _slipping(player, where, [pair.holdings[combo]], pair.words, strategy, evs)
                lost += pot * float(losses[0])
            action = int(_choose(strategy, chance)[0])
            if acting == hero:
                line = _LINES[pair.facing][leader]
                dealt.river.append(
                    (
                        hand,
                        _graded(pair, combo, action, pot, player.timid, chance)._replace(
                            step=step, line=line
                        ),
                    )
                )
            made = pair.own.node.actions[action]
            bets[acting] = max(bets) if made.word == "call" else made.total or bets[acting]
            pair, step = pair.child(action), step + 1
        dealt.pots[hand] = pot * (1 + 2 * min(bets))
    return lost


def _holdings(start: Cursor, chance: _Generator) -> Iterator[list[int]]:
    while True:
        combos = [
            int(reach.cumsum().searchsorted(chance.random() * reach.sum() * 0.9999)) for reach in start.reach
        ]
        if len(set(COMBOS[combos].ravel())) == 4:
            yield combos


def _graded(
    pair: _RiverPair, combo: int, own_action: int, pot: float, timid: float, chance: _Generator
) -> StoredDecision:
    cursor, words, action = pair.graded, pair.graded_words, pair.match(own_action)
    evs, floor = pot * pair.evs(timid, graded=True)[:, combo], _FLOOR * pot * cursor.pot
    best, loss = int(evs.argmax()), float(evs.max() - evs[action])
    grade = grade_of(loss, floor, pot * cursor.pot)
    lost, position = 0.0 if grade in RIGHT else loss, ("oop", "ip")[cursor.node.player]
    facts = words[action], CELL_NAMES[CELL_OF[combo]], str(pair.holdings[combo])
    if chance.random() < _WITHHELD[lost > 0]:
        return StoredDecision(
            0, "river", position, "", None, None, None, False, "", 0.0, loss + floor, *facts
        )
    error = None
    if lost and words[best] == words[action]:
        error = "bet too small" if action < best else "bet too big"
    chances = _by_word(words, cursor.strategy[:, combo])
    return StoredDecision._make(
        [
            0,
            "river",
            position,
            "",
            grade,
            error,
            lost,
            False,
            "",
            lost,
            lost,
            *facts,
            words[best],
            floor,
            *chances,
        ]
    )
