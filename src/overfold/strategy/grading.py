"""Grading a decision by the EV that it loses, and saying why equilibrium plays as it does."""

from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import classify
from overfold.cards.grid import CELL_OF
from overfold.kernels.arrays import Flags, Floats, divide
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.scale import Grade
from overfold.text.display import chips, percent

MIXED = 0.005
"""An action that equilibrium takes this often is part of the strategy, whatever the EVs' last digits say."""
_LEAST_LOSS, _INACCURACY, _MISTAKE = 0.005, 0.03, 0.12  # Of the pot.


@dataclass(frozen=True)
class Option:
    action: str
    frequency: float
    ev: float


@dataclass(frozen=True)
class Verdict:
    action: str
    grade: Grade
    ev_loss: float
    """In chips. It is 0 within the solver's noise, and for an action that equilibrium mixes."""
    noise_floor: float
    frequency: float
    """How often equilibrium takes this action with this hand."""
    options: list[Option]
    hand_class: str
    equity: float
    standing: float
    """The share of the player's range that has more equity."""
    why: str

    @property
    def headline(self) -> str:
        gap = max(option.ev for option in self.options) - next(
            each.ev for each in self.options if each.action == self.action
        )
        if self.ev_loss:
            return f"{self.grade.capitalize()}: {self.action} loses {chips(self.ev_loss)}"
        if self.grade == "best":
            return f"Best: {self.action}"
        if gap <= self.noise_floor:
            return f"Fine: {self.action} is as good as any, within the solver's accuracy"
        mixed = f"equilibrium mixes it in, {percent(self.frequency, 0)} of the time"
        return f"Fine: {self.action} is {chips(gap)} behind the best EV, but {mixed}"


def grade_of(loss: float, pot: float) -> Grade:
    return (
        "fine"
        if not loss
        else "inaccuracy"
        if loss < _INACCURACY * pot
        else "mistake"
        if loss < _MISTAKE * pot
        else "blunder"
    )


def _floor(cursor: Cursor) -> float:
    """A loss this small is the solver's noise, or too little to learn anything from."""
    return max(cursor.noise, _LEAST_LOSS * cursor.pot)


def judge(cursor: Cursor, combo: int, action: int) -> Verdict:
    player, strategy, evs = cursor.node.player, cursor.strategy[:, combo], cursor.action_evs[:, combo]
    loss = float(evs.max() - evs[action])
    if loss <= _floor(cursor) or strategy[action] >= MIXED:
        loss = 0.0
    equity = cursor.equity[player]
    hand_class = str(classify(cursor.board)[combo])
    return Verdict(
        action=cursor.actions[action],
        grade="best" if strategy[action] == strategy.max() else grade_of(loss, cursor.pot),
        ev_loss=loss,
        noise_floor=_floor(cursor),
        frequency=float(strategy[action]),
        options=list(map(Option, cursor.actions, strategy.tolist(), evs.tolist())),
        hand_class=hand_class,
        equity=float(equity[combo]),
        standing=cursor.mean(player, equity > equity[combo] + 1e-9),
        why=_why(cursor, combo, action),
    )


def _why(cursor: Cursor, combo: int, chosen: int) -> str:
    strategy, equity = cursor.strategy[:, combo], float(cursor.equity[cursor.node.player, combo])
    chances: dict[str, float] = {}
    evs = cursor.action_evs[:, combo]
    for action, chance, ev in zip(cursor.node.actions, strategy.tolist(), evs.tolist(), strict=True):
        # At a rare node the frequencies can lag behind the EVs; explain only what the EVs bear out.
        if ev >= evs.max() - 2 * _floor(cursor):
            chances[action.word] = chances.get(action.word, 0.0) + chance
    word, *others = sorted(chances, key=lambda word: -chances[word])
    has, river = f"With {percent(equity, 0)} equity", len(cursor.board) == 5
    usual = int(strategy.argmax())
    if cursor.node.actions[chosen].word == cursor.node.actions[usual].word and strategy[chosen] < MIXED:
        size = "bigger" if usual > chosen else "smaller"
        return f"{has} this hand does {word}, but {size}: equilibrium chooses {cursor.actions[usual]}."
    if others and chances[others[0]] >= 0.15:
        return f"{has} this hand is on the line between {word} and {others[0]}: either will do."
    if word in ("bet", "raise"):
        if equity >= 0.55:
            return f"{has} this hand {word}s for value: worse hands will pay."
        if river:
            return f"{has} this hand wins little at showdown, so it {word}s to fold out better ones."
        return (
            f"{has} this hand {word}s to win now or to deny cheap cards, and can still improve when called."
        )
    if word == "check":
        if equity >= 0.75:
            return f"{has} this hand earns more by letting the opponent bet or catch up than by betting."
        if equity >= 0.35:
            return f"{has} this hand checks: a bet would fold out mostly worse hands and be called by better ones."
        return f"{has} this hand gives up; the range has better hands to bluff with, or the opponent folds too little."
    bet = bet_faced(cursor)
    assert bet is not None
    price = percent(bet.price, 0)
    if word == "call":
        if equity >= bet.price:
            return (
                f"{has} against a price of {price}, this hand calls, and a raise would gain it nothing more."
            )
        return (
            f"{has} this hand is short of the {price} price, but calls for what it can win on later streets."
        )
    if equity >= bet.price and not river:
        return f"{has} this hand has the {price} price on paper, but with bets to come it keeps too little of that."
    return f"{has} this hand does not earn the {price} that a call needs."


@dataclass(frozen=True)
class LineVerdict:
    """A painted defence beside the solver's."""

    grade: Grade
    ev_loss: float
    defended: float
    solver_defends: float
    mdf: float
    too_loose: float
    """The share of the range that was kept though it should fold."""
    too_tight: float
    missed: Flags


def judge_line(cursor: Cursor, defend: Floats) -> LineVerdict:
    """``defend`` is how often each combo continues; one that does is taken to call or raise, whichever is better."""
    player, bet, evs = cursor.node.player, bet_faced(cursor), cursor.action_evs
    assert bet is not None
    gain = evs[1:].max(axis=0) - evs[0]
    # A cell is painted whole, so it is judged whole: no painting could treat its suits apart.
    dealt = cursor.dealt[player]
    gain = divide(np.bincount(CELL_OF, dealt * gain), np.bincount(CELL_OF, dealt))[CELL_OF]
    clear = np.abs(gain) > _floor(cursor)
    loose, tight = defend * (clear & (gain < 0)), (1 - defend) * (clear & (gain > 0))
    loss = cursor.mean(player, (loose + tight) * np.abs(gain))
    return LineVerdict(
        grade_of(loss if loss > _floor(cursor) / 2 else 0.0, cursor.pot),
        loss,
        cursor.mean(player, defend),
        1 - float(cursor.frequencies[0]),
        bet.mdf,
        cursor.mean(player, loose),
        cursor.mean(player, tight),
        (loose + tight) > 0,
    )
