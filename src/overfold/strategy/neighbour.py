"""The hand most like a given one that plays the other way, and what sets the two apart."""

import numpy as np

from overfold.cards.classes import DRAWS, MADE, classify
from overfold.cards.deck import COMBO_NAMES, COMBOS
from overfold.game.tree import is_all_in
from overfold.strategy.cursor import Cursor
from overfold.strategy.explaining import reception
from overfold.strategy.grading import OFTEN, noise_floor, settled
from overfold.strategy.opposition import blocked, value_and_bluffs
from overfold.text.display import in_hundredths, listed, percent

_OTHER_CARD, _ALL_EQUITY, _FARTHEST = 0.4, 10.0, 6.0  # In steps of rank.
_OTHER_WAY, _MOSTLY = 0.4, 0.9


def neighbour(cursor: Cursor, combo: int, accuracy: float = 0.0) -> int | None:
    """One that often goes on where this hand folds or checks, or the reverse, and clearly gains more by it."""
    player, gain = cursor.node.player, cursor.action_evs[1:].max(axis=0) - cursor.action_evs[0]
    floor = noise_floor(cursor, accuracy)
    goes_on = gain[combo] > 0 if abs(gain[combo]) > floor else cursor.strategy[0, combo] < 0.5
    other_way, more = (
        (cursor.strategy[0], gain[combo] - gain) if goes_on else (1 - cursor.strategy[0], gain - gain[combo])
    )
    other = (other_way >= _OTHER_WAY) & (more > floor)
    distance = (
        (1 - other_way)
        + np.abs(COMBOS // 4 - COMBOS[combo] // 4).sum(axis=1)
        + _OTHER_CARD * (~np.isin(COMBOS, COMBOS[combo])).sum(axis=1)
        + _ALL_EQUITY * np.abs(cursor.equity[player] - cursor.equity[player, combo])
    )
    distance[~(other & cursor.present[player] & settled(cursor, accuracy))] = np.inf
    return int(distance.argmin()) if distance.min() <= _FARTHEST else None


def neighbour_in_words(cursor: Cursor, combo: int, accuracy: float = 0.0) -> list[str]:
    """The EVs say whether the difference lies in going on or in checking. Only what points the same way is a reason."""
    if (other := neighbour(cursor, combo, accuracy)) is None:
        return []
    evs, words = cursor.action_evs, [action.word for action in cursor.node.actions]
    gain = evs[1:].max(axis=0) - evs[0]
    other_goes_on, chances = bool(gain[other] > gain[combo]), cursor.strategy[:, other]
    keeps, gives_up = (other, combo) if other_goes_on else (combo, other)
    action = 1 + int(evs[1:, keeps].argmax())
    if (
        words[1] == "call"
        and evs[1, keeps] - evs[1, gives_up] > noise_floor(cursor, accuracy)
        and cursor.strategy[1, keeps] >= OFTEN
    ):
        action = 1
    if evs[action, keeps] - evs[action, gives_up] >= evs[0, gives_up] - evs[0, keeps]:
        reasons = _advantages(cursor, keeps, gives_up, action, mine=not other_goes_on)
    else:
        action, reasons = 0, _advantages(cursor, gives_up, keeps, 0, mine=other_goes_on)
    word = words[1 + int(chances[1:].argmax())] if other_goes_on else words[0]
    chance = sum(each for each, name in zip(chances, words, strict=True) if name == word)
    does = f"{word}s" + f" {percent(chance, 0)} of the time" * bool(chance < _MOSTLY)
    does += ", on the line" * bool(abs(gain[other]) <= noise_floor(cursor, accuracy))
    label = (
        "a "
        + words[action]
        + (
            f" {'to' if words[action] == 'raise' else 'of'} {in_hundredths(total)}"
            if (total := cursor.node.actions[action].total)
            else ""
        )
    )
    opening = (
        f"{COMBO_NAMES[other]} ({classify(cursor.board)[other]}) {does}: {label} is worth "
        f"{in_hundredths(evs[action, other])} with it and {in_hundredths(evs[action, combo])} with yours."
    )
    return [f"{opening} {reasons}".strip()]


def _advantages(cursor: Cursor, better: int, worse: int, action: int, *, mine: bool) -> str:
    """Why the action is worth more with the one hand, which is the player's if ``mine``."""
    found, classes = [], classify(cursor.board)

    def compare(wording: str, more: float, less: float) -> None:
        if round(more, 2) - round(less, 2) > 0.015:
            found.append(wording.format(percent(round(more, 2), 0), percent(round(less, 2), 0)))

    if MADE.index(classes[better].made) < min(MADE.index(classes[worse].made), MADE.index("no made hand")):
        found.append("is the better made hand")
    draws = [
        draw
        for draw in classes[better].draws
        if all(
            DRAWS.index(draw) < DRAWS.index(other)
            for other in classes[worse].draws
            if _aim(other) == _aim(draw)
        )
    ]
    if draws:
        found.append(
            "adds "
            + listed([draw if draw == "overcards" else f"a{'n' * (draw[0] == 'o')} {draw}" for draw in draws])
        )
    if cursor.node.actions[action].total:
        (folds, called), (other_folds, other_called) = (
            reception(cursor, hand, action) for hand in (better, worse)
        )
        compare("has {} equity when called (against {})", called, other_called)
        if called < 0.5:
            compare("gets {} folds (against {})", folds, other_folds)
    else:
        compare("has {} equity (against {})", *cursor.equity[cursor.node.player, [better, worse]])
    if cursor.actions[action] == "call":
        value, bluffs = value_and_bluffs(cursor)
        leans = [blocked(value, hand) - blocked(bluffs, hand) for hand in (better, worse)]
        if leans[0] > max(leans[1], 0):
            compare("blocks {} of the value (against {})", blocked(value, better), blocked(value, worse))
            compare(
                "leaves {} of the bluffs (against {})",
                1 - blocked(bluffs, better),
                1 - blocked(bluffs, worse),
            )
    if not found:
        to_come = len(cursor.board) < 5 and not is_all_in(cursor.node.children[action], cursor.spot)
        return "The difference comes from how the two play later in the hand." * to_come
    return f"{'Yours' if mine else 'That hand'} {listed(found)}."


def _aim(draw: str) -> str:
    return "flush" if "flush" in draw else "pair" if draw == "overcards" else "straight"
