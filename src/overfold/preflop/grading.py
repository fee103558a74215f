"""Grading a move before the flop, on the same scale as after it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.range_writer import write_range
from overfold.kernels.arrays import Flags, Floats
from overfold.preflop.classes import COMBOS_OF
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.plays import PreflopPlay
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import verb_for
from overfold.strategy.grading import OFTEN, Option
from overfold.strategy.scale import RIGHT, Grade, grade_of, headline_of
from overfold.text.display import frequency, in_blinds, listed, percent

_RAISED_POT = (
    5.5  # Big blinds. Losses are graded as shares of the pot, and a smaller one is about to grow to this.
)
_TOO_MUCH_TO_PASS = 0.5  # Big blinds.
_RANK_NAMES = {
    "A": "aces",
    "K": "kings",
    "Q": "queens",
    "J": "jacks",
    "T": "tens",
    "9": "nines",
    "8": "eights",
    "7": "sevens",
    "6": "sixes",
    "5": "fives",
    "4": "fours",
    "3": "threes",
}


@dataclass(frozen=True)
class PreflopVerdict:
    """EVs are in the table's own unit: big blinds, or the prizes' money."""

    action: str
    grade: Grade
    ev_loss: float
    """It is 0 within the noise floor."""
    noise_floor: float
    options: list[Option]
    labels: dict[str, str]
    """Each action in a player's words."""
    headline: str
    why: str
    error: str | None
    """Where EV was lost."""


@dataclass(frozen=True, eq=False)
class SolvedDecision:
    """One seat's choice, for every hand that it may hold."""

    table: PreflopTable
    moment: Moment
    ranges: Floats
    """By player and class."""
    play: PreflopPlay
    unit: float = 1.0
    """What a big blind is worth in the EVs."""
    played_by: str = "the solver"
    """What the sentences call the one whose play this is."""

    @cached_property
    def moves(self) -> list[PreflopMove]:
        return [self.moment.move(action) for action in self.play.actions]

    @cached_property
    def shares(self) -> Floats:
        """By action: how often the whole range takes it."""
        combos = self.ranges[self.moment.player] * COMBOS_OF.astype(float)
        return np.asarray(self.play.frequencies @ combos / combos.sum())

    def loss(self, cell: int, action: int) -> float:
        """Against the best action, however small."""
        return float(self.play.evs[:, cell].max() - self.play.evs[action, cell])

    def grade(self, cell: int, action: int) -> Grade:
        pot = max(self.moment.state.pot_after_calling, _RAISED_POT)
        return grade_of(self.loss(cell, action), self.play.noise_floor, pot * self.unit)

    def is_in_doubt(self, cell: int, action: int) -> bool:
        """In a large pot the floor hides real money. A move that the solver shuns there cannot be called right."""
        large = self.loss(cell, action) >= _TOO_MUCH_TO_PASS * self.unit
        return large and self._is_shunned(cell, action) and self.grade(cell, action) in RIGHT

    def headline(self, cell: int, action: int, label: str, amount: Callable[[float], str]) -> str:
        loss = amount(self.loss(cell, action))
        if self.is_in_doubt(cell, action):
            return f"Cannot tell: {label} seems to lose {loss}, but the solver may be out by as much"
        grade = self.grade(cell, action)
        if grade == "fine" and self._is_shunned(cell, action):
            shunned = f"{self.played_by} hardly does it with this hand"
            return f"Fine: {label} costs too little to be sure of, though {shunned}"
        return headline_of(grade, label, loss)

    def _is_shunned(self, cell: int, action: int) -> bool:
        return bool(self.play.frequencies[action, cell] < OFTEN)

    def verdict(
        self,
        cell: int,
        action: int,
        amount: Callable[[float], str] = in_blinds,
        labels: list[str] | None = None,
    ) -> PreflopVerdict:
        """``amount`` writes an EV for the sentences. ``labels`` take the place of the actions' own."""
        play, grade, loss = self.play, self.grade(cell, action), self.loss(cell, action)
        labels = labels or [label_of(self.moment, move) for move in self.moves]
        evs = play.evs[:, cell]
        why = self._why(cell)
        if grade not in RIGHT:
            best = int(evs.argmax())
            why = f"The best is {labels[best]}. {why}"
        return PreflopVerdict(
            play.actions[action],
            grade,
            0.0 if grade in RIGHT else loss,
            play.noise_floor,
            list(map(Option, play.actions, play.frequencies[:, cell].tolist(), evs.tolist())),
            dict(zip(play.actions, labels, strict=True)),
            self.headline(cell, action, labels[action], amount),
            why,
            self.error(cell, action),
        )

    def _why(self, cell: int) -> str:
        """What the whole range does, and then where the line runs among the hands that are like this one."""
        moment, shares = self.moment, defaultdict[str, float](float)
        for move, share in zip(self.moves, self.shares.tolist(), strict=True):
            shares[verb_for(moment, move)] += share
        rest = verb_for(moment, moment.giving_up)
        whole = [
            f"{verb} {frequency(share)}" for verb, share in shares.items() if verb != rest and share >= 0.005
        ]
        text = f"Here {self.played_by} {listed(whole or [f'{rest} nearly all'])} of its hands."
        return " ".join(filter(None, (self._odds(cell), text, self._among_kin(cell))))

    def _among_kin(self, cell: int) -> str:
        """By the EVs, as grades are. A level hand is named only if the solver plays it: trash can be level too."""
        (name, kin), evs = _kin(cell), self.play.evs
        if not self.moment.state.can_fold:
            must_raise = kin & (evs.max(axis=0) - evs[0] > self.play.noise_floor)
            return f"Of the {name}, {_written(must_raise)} must raise." if must_raise.any() else ""
        gains, floor = evs[1:].max(axis=0), self.play.noise_floor
        must_play, level = kin & (gains > floor), kin & (np.abs(gains) <= floor)
        close = level & (1 - self.play.frequencies[0] >= OFTEN)
        if (must_play == kin).all():
            return f"All the {name} must play."
        groups = (must_play, "must play"), (close, "is marginal" if close.sum() == 1 else "are marginal")
        parts = [f"{_written(hands)} {words}" for hands, words in groups if hands.any()]
        if parts:
            return f"Of the {name}, {'; '.join(parts)}."
        return f"The {name} are all folded." if level.any() else f"All the {name} must fold."

    def _odds(self, cell: int) -> str:
        """Where a call is all-in against one player, and chips are what counts."""
        state, player = self.moment.state, self.moment.player
        if len(state.left) > 2 or state.can_bet_or_raise or not state.can_fold or self.table.prizes:
            return ""
        called = state.check_or_call()
        pot, cost = sum(each.amount for each in called.pots), called.wagers[player] - state.wagers[player]
        paid = pot - self.table.rake.taken(pot)
        needs, has = cost / paid, (float(self.play.evs[-1, cell]) + cost) / paid
        start = "After rake a" if paid < pot else "A"
        hand = f"{CELL_NAMES[cell]} has {percent(has, 0)}"
        return f"{start} call needs {percent(needs, 0)}, and {hand} against that range."

    def error(self, cell: int, action: int) -> str | None:
        """Its kind, where EV was lost."""
        if self.grade(cell, action) in RIGHT:
            return None
        did, should = self.moves[action], self.moves[int(self.play.evs[:, cell].argmax())]
        if did.word == should.word:
            return "raised too small" if did.total < should.total else "raised too big"
        if did.word == "fold":
            return "folded too much"
        if did.word == "raise":
            return "raised too much"
        return "missed a raise" if should.word == "raise" else "called too much"


def label_of(moment: Moment, move: PreflopMove) -> str:
    """Such as ``limp``, ``raise to 2.5 bb`` or ``all-in for 15 bb``."""
    if move.word != "raise":
        return verb_for(moment, move).removesuffix("s")
    if move.total >= moment.deepest:
        return f"all-in for {in_blinds(moment.deepest)}"
    return f"raise to {in_blinds(move.total)}"


def _written(cells: Flags) -> str:
    return write_range(cells[CELL_OF].astype(float)).replace(",", ", ")


def _kin(cell: int) -> tuple[str, Flags]:
    """The hands that a chart lists together with this one: their name, and by class whether it is one."""
    name = CELL_NAMES[cell]
    if len(name) == 2:
        return "pairs", np.array([len(each) == 2 for each in CELL_NAMES])
    kin = np.array([each[::2] == name[::2] for each in CELL_NAMES])
    return f"{'suited' if name[2] == 's' else 'offsuit'} {_RANK_NAMES[name[0]]}", kin
