"""The hand most like a given one that plays the other way, and what sets the two apart."""

from collections.abc import Iterable

import numpy as np

from overfold.cards.classes import DRAWS, MADE, classify
from overfold.cards.deck import COMBO_NAMES, COMBOS
from overfold.game.tree import is_all_in
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import OFTEN, noise_floor, settled
from overfold.strategy.opposition import blocked, parts_of_bet
from overfold.strategy.purpose import VALUE, reception
from overfold.strategy.scale import as_known
from overfold.text.display import chips, in_hundredths, listed, percent

_OTHER_CARD, _ALL_EQUITY, _FARTHEST = 0.4, 10.0, 6.0  # In steps of rank.
_OTHER_WAY, _MOSTLY = 0.4, 0.9


def neighbour(cursor: Cursor, combo: int, accuracy: float = 0.0) -> int | None:
    """The nearest hand that often goes on where this one folds or checks, or the reverse, and clearly gains by it."""
    player, gain = cursor.node.player, cursor.action_evs[1:].max(axis=0) - cursor.action_evs[0]
    floor = noise_floor(cursor, accuracy)
    goes_on = gain[combo] > 0 if abs(gain[combo]) > floor else cursor.strategy[0, combo] < 0.5
    other_way = cursor.strategy[0] if goes_on else 1 - cursor.strategy[0]
    more = gain[combo] - gain if goes_on else gain - gain[combo]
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
    """How the neighbour plays, at the action where the two hands' EVs differ most, and what makes them differ."""
    if (other := neighbour(cursor, combo, accuracy)) is None:
        return []
    evs, words = cursor.action_evs, [action.word for action in cursor.node.actions]
    gain = evs[1:].max(axis=0) - evs[0]
    other_goes_on, chances = bool(gain[other] > gain[combo]), cursor.strategy[:, other]
    keeps, gives_up = (other, combo) if other_goes_on else (combo, other)
    action = 1 + int(evs[1:, keeps].argmax())
    calls_better = evs[1, keeps] - evs[1, gives_up] > noise_floor(cursor, accuracy)
    if words[1] == "call" and calls_better and cursor.strategy[1, keeps] >= OFTEN:
        action = 1
    if evs[action, keeps] - evs[action, gives_up] >= evs[0, gives_up] - evs[0, keeps]:
        reasons = _advantages(cursor, keeps, gives_up, action, mine=not other_goes_on)
    else:
        action, reasons = 0, _advantages(cursor, gives_up, keeps, 0, mine=other_goes_on)
    word = words[1 + int(chances[1:].argmax())] if other_goes_on else words[0]
    chance = sum(each for each, name in zip(chances, words, strict=True) if name == word)
    does = f"{word}s {percent(chance, 0)} of the time" if chance < _MOSTLY else f"{word}s"
    if abs(gain[other]) <= noise_floor(cursor, accuracy):
        does += ", on the line"
    label = f"a {words[action]}"
    if total := cursor.node.actions[action].total:
        label += f" {'to' if words[action] == 'raise' else 'of'} {in_hundredths(total)}"
    floor = noise_floor(cursor, accuracy)
    its, yours = (chips(as_known(evs[action, hand], floor)) for hand in (other, combo))
    opening = (
        f"{COMBO_NAMES[other]} ({classify(cursor.board)[other]}) {does}: {label} is worth "
        f"{its} with it and {yours} with yours."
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
    if draws := [draw for draw in classes[better].draws if _is_better_draw(draw, classes[worse].draws)]:
        found.append(f"adds {listed([_with_article(draw) for draw in draws])}")
    if cursor.node.actions[action].total:
        met, other = reception(cursor, better, action), reception(cursor, worse, action)
        compare("has {} equity when called (against {})", met.called, other.called)
        if met.purpose != VALUE:
            compare("gets {} folds (against {})", met.folds, other.folds)
    else:
        compare("has {} equity (against {})", *cursor.equity[cursor.node.player, [better, worse]])
    if cursor.actions[action] == "call":
        value, _, bluffs = (
            [blocked(part, hand) for hand in (better, worse)] for part in parts_of_bet(cursor)
        )
        if value[0] - bluffs[0] > max(value[1] - bluffs[1], 0):
            compare("blocks {} of the value (against {})", value[0], value[1])
            compare("leaves {} of the bluffs (against {})", 1 - bluffs[0], 1 - bluffs[1])
    if not found:
        to_come = len(cursor.board) < 5 and not is_all_in(cursor.node.children[action], cursor.spot)
        return "The difference comes from how the two play later in the hand." if to_come else ""
    return f"{'Yours' if mine else 'That hand'} {listed(found)}."


def _is_better_draw(draw: str, others: Iterable[str]) -> bool:
    """Whether it beats every one of the others that draws to the same kind of hand."""
    return all(DRAWS.index(draw) < DRAWS.index(other) for other in others if _aim(other) == _aim(draw))


def _with_article(draw: str) -> str:
    if draw == "overcards":
        return draw
    return f"an {draw}" if draw.startswith("o") else f"a {draw}"


def _aim(draw: str) -> str:
    return "flush" if "flush" in draw else "pair" if draw == "overcards" else "straight"
