"""Grading a decision by the EV that it loses.

A hand is *settled* at a decision if every action that it often takes is within the noise floor of its best. Where it
is not, the solver's own frequencies and EVs disagree, and there is no grade. An *off-path* hand is one that the solver
hardly ever brings here. Its frequencies were never trained, but its EVs hold if the range as a whole is settled.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from overfold.cards.classes import classify
from overfold.kernels.arrays import Flags
from overfold.strategy.cursor import Cursor
from overfold.strategy.explaining import explain
from overfold.strategy.scale import RIGHT, ROUGHEST, Grade, floor_share, grade_of, headline_of
from overfold.text.display import in_hundredths, rough

OFTEN = 0.095  # Whatever is shown as 10% or more.
UNSETTLED = "The solver is not sure how to play this hand here."
_OFF_PATH = 0.05  # Of the time, at most, the hand plays this line.
_MOST_OF_RANGE = 0.8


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
    """In chips. It is 0 within the noise floor."""
    noise_floor: float
    frequency: float
    """How often the solver takes this action with this hand."""
    options: list[Option]
    labels: dict[str, str]
    """Each action in a player's words."""
    hand_class: str
    equity: float
    standing: float
    """The share of the player's range that has more equity."""
    off_path: bool
    """Whether the solver hardly ever brings the hand here. If so, the frequencies are its best reply's."""
    headline: str
    why: str


@dataclass(frozen=True)
class NoGrade:
    why: str


def noise_floor(cursor: Cursor, accuracy: float = 0.0) -> float:
    """In chips. ``accuracy`` is another exploitability to allow for, such as an earlier street's."""
    return floor_share(max(cursor.source.exploitability, accuracy)) * cursor.pot


def settled(cursor: Cursor, accuracy: float = 0.0) -> Flags:
    """By combo: whether it is settled. None is, in a solution that is too rough to grade by."""
    behind = cursor.action_evs.max(axis=0) - cursor.action_evs
    unsound = (cursor.strategy >= OFTEN) & (behind > noise_floor(cursor, accuracy))
    return np.asarray(~unsound.any(axis=0) & (cursor.source.exploitability <= ROUGHEST))


def range_is_settled(cursor: Cursor, accuracy: float = 0.0) -> bool:
    return cursor.mean(cursor.node.player, settled(cursor, accuracy)) >= _MOST_OF_RANGE


def has_grade(cursor: Cursor, accuracy: float = 0.0) -> Flags:
    """By combo: whether it is settled, or is off the path in a range that is."""
    off_path = cursor.path_chances[cursor.node.player] <= _OFF_PATH
    return np.asarray(settled(cursor, accuracy) | (off_path & range_is_settled(cursor, accuracy)))


def estimating(cursor: Cursor, blind: float | None = None) -> Callable[[float], str]:
    """An ``amount`` for a decision's sentences: its bets as they are, and any other as the estimate that it is.

    With a big ``blind``, it writes them in those.
    """
    bets = {action.total for action in cursor.node.actions}

    def amount(chips: float) -> str:
        exact = chips / (blind or 1)
        figure = in_hundredths(exact if chips in bets else rough(exact) or exact)
        return f"{figure} bb" if blind else figure

    return amount


def options_for(cursor: Cursor, combo: int) -> list[Option]:
    frequencies, evs = cursor.strategy[:, combo].tolist(), cursor.action_evs[:, combo].tolist()
    return list(map(Option, cursor.actions, frequencies, evs))


def judge(
    cursor: Cursor,
    combo: int,
    action: int,
    *,
    accuracy: float = 0.0,
    amount: Callable[[float], str] = in_hundredths,
) -> Verdict | None:
    """None where the hand is not solved well enough. ``amount`` writes chips for the sentences."""
    if not has_grade(cursor, accuracy)[combo]:
        return None
    off_path = not settled(cursor, accuracy)[combo]
    return verdict_at(cursor, combo, action, noise_floor(cursor, accuracy), amount, off_path=off_path)


def verdict_at(
    cursor: Cursor,
    combo: int,
    action: int,
    floor: float,
    amount: Callable[[float], str],
    *,
    off_path: bool = False,
) -> Verdict:
    player, evs = cursor.node.player, cursor.action_evs[:, combo]
    strategy = np.eye(len(evs))[evs.argmax()] if off_path else cursor.strategy[:, combo]
    behind = float(evs.max() - evs[action])
    grade, equity = grade_of(behind, floor, cursor.pot), cursor.equity[player]
    labels = [each.label(amount) for each in cursor.node.actions]
    return Verdict(
        action=cursor.actions[action],
        grade=grade,
        ev_loss=0.0 if grade in RIGHT else behind,
        noise_floor=floor,
        frequency=float(strategy[action]),
        options=list(map(Option, cursor.actions, strategy.tolist(), evs.tolist())),
        labels=dict(zip(cursor.actions, labels, strict=True)),
        hand_class=str(classify(cursor.board)[combo]),
        equity=float(equity[combo]),
        standing=cursor.mean(player, equity > equity[combo] + 1e-9),
        off_path=off_path,
        headline=headline_of(grade, labels[action], amount(behind)),
        why=explain(cursor, combo, action, floor, amount, off_path=off_path),
    )


def right_actions(cursor: Cursor, combo: int, accuracy: float) -> Flags:
    """By action: the very ones that ``judge`` finds right."""
    evs = cursor.action_evs[:, combo]
    return np.asarray(evs.max() - evs <= noise_floor(cursor, accuracy))


def actions_in_words(cursor: Cursor, chosen: Flags, amount: Callable[[float], str]) -> str:
    """Such as ``check or any bet from 2 to 5``. ``chosen`` is by action."""
    actions = cursor.node.actions
    bets = [at for at, each in enumerate(actions) if chosen[at] and each.word == "bet" and not each.all_in]
    labels = [action.label(amount) for action, fits in zip(actions, chosen, strict=True) if fits]
    if len(bets) > 2 and bets[-1] - bets[0] == len(bets) - 1:
        sizes = " to ".join(amount(actions[at].total) for at in (bets[0], bets[-1]))
        labels[int(chosen[0]) : int(chosen[0]) + len(bets)] = [f"any bet from {sizes}"]
    return " or ".join(labels)


def beside_equilibrium(
    usual: Cursor,
    now: Cursor,
    combo: int,
    whom: str,
    accuracy: float,
    amount: Callable[[float], str] = in_hundredths,
    best: str = "",
) -> str:
    """'Against this pool the best is fold, by 2 bb over ...'. ``best`` says so where the EVs alone do not."""
    if not best:
        evs, right = now.action_evs[:, combo], right_actions(now, combo, accuracy)
        best, second = actions_in_words(now, right, amount), int(np.where(right, -np.inf, evs).argmax())
        if not right.all():
            best += f", by {amount(evs.max() - evs[second])} over {now.node.actions[second].label(amount)}"
    otherwise = actions_in_words(usual, right_actions(usual, combo, accuracy), amount)
    return f"Against {whom} the best is {best}; at equilibrium, {otherwise}."
