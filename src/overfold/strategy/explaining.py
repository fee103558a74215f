"""Why a hand plays as it does, in sentences that rest on the same EVs as its grade."""

from collections.abc import Sequence

import numpy as np

from overfold.cards.deck import COMBOS, opposing
from overfold.equity.showdown import equities
from overfold.kernels.arrays import divide
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.text.display import listed, percent

_AHEAD, _STRONG, _WEAK = 0.5, 0.75, 0.35  # Equities.
_HARDLY, _MOSTLY = 0.02, 0.85


def explain(
    cursor: Cursor, combo: int, chosen: int, floor: float, labels: Sequence[str], *, off_path: bool
) -> str:
    """One or two sentences, which recommend only the actions within ``floor`` of the best EV."""
    evs, words = cursor.action_evs[:, combo], [action.word for action in cursor.node.actions]
    frequencies = cursor.strategy[:, combo]
    best = int(evs.argmax())
    sound = [at for at in range(len(evs)) if evs[best] - evs[at] <= floor]
    equity = float(cursor.equity[cursor.node.player, combo])
    has = f"With {percent(equity, 0)} equity"
    if chosen not in sound and words[chosen] == words[best]:
        size = "bigger" if best > chosen else "smaller"
        return f"{has} this hand does {words[best]}, but {size}: {labels[best]} earns the most."
    if len({words[at] for at in sound}) > 1:
        choices = listed([labels[at] for at in sound])
        usual = max(sound, key=lambda at: frequencies[at])
        has_habit = not off_path and frequencies[usual] >= _MOSTLY
        habit = f" The solver mostly picks {labels[usual]}." if has_habit else ""
        return f"{has} the best plays are close: {choices} are too near in EV to tell apart.{habit}"
    if words[best] in ("bet", "raise"):
        purpose = _purpose(cursor, combo, chosen if chosen in sound else best)
        return f"{has} this hand {words[best]}s {purpose}."
    if words[best] == "check":
        if equity >= _STRONG and cursor.node.children[best].kind != "showdown":
            return f"{has} this hand checks: letting the opponent put the chips in earns more than any size here."
        if equity >= _WEAK:
            return f"{has} this hand checks: no size here gets enough worse hands to call, or better ones to fold."
        return f"{has} this hand checks: no size here wins enough folds to be worth more."
    return _against_the_price(cursor, equity, calls=words[best] == "call")


def reception(cursor: Cursor, combo: int, action: int) -> tuple[float, float]:
    """What a bet or raise meets, from this hand's side: the share that folds, and its equity against the rest."""
    faced = cursor.play(action)
    theirs = faced.reach[faced.node.player]
    continuing = theirs * faced.strategy[1:].sum(axis=0)
    folds = 1 - float(divide(opposing(continuing), opposing(theirs))[combo])
    return folds, float(equities(cursor.board, np.arange(len(COMBOS)) == combo, continuing)[combo])


def _purpose(cursor: Cursor, combo: int, action: int) -> str:
    folds, called = reception(cursor, combo, action)
    if folds > 1 - _HARDLY:
        return "to take the pot now: hardly a hand continues"
    figures = f"{percent(round(folds, 2), 0)} fold, and it has {percent(called, 0)} against the rest"
    if called > _AHEAD:
        return f"for value: {figures}"
    if cursor.equity[cursor.node.player, combo] > _AHEAD:
        return f"thinly, though it is behind when called: {figures}"
    semi = len(cursor.board) < 5 and called > 0.2
    return f"as a {'semi-bluff' if semi else 'bluff'}: {figures}"


def _against_the_price(cursor: Cursor, equity: float, *, calls: bool) -> str:
    bet = bet_faced(cursor)
    assert bet is not None
    places = 1 if percent(equity, 0) == percent(bet.price, 0) else 0
    has, price = f"With {percent(equity, places)} equity", percent(bet.price, places)
    if calls and equity >= bet.price:
        raising = ", and a raise earns less" if len(cursor.actions) > 2 else ""
        return f"{has} this hand calls: the price is {price}{raising}."
    if calls:
        return f"{has} this hand calls: it is short of the {price} price, but makes that up on later streets."
    if equity >= bet.price:
        return f"{has} this hand folds: it has the {price} price on paper, but with bets to come it keeps too little."
    return f"{has} this hand folds: a call needs {price}."
