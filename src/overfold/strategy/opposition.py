"""What one hand is up against, in sentences: the parts of the other range, and which it beats and blocks.

Facing a bet, the parts are its value, its thin bets and its bluffs. Making one, they are the hands that continue and
those that fold.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from overfold.cards.classes import GROUPS, groups_of
from overfold.cards.deck import COMBOS, unblocked
from overfold.kernels.arrays import Floats, divide
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.grading import OFTEN
from overfold.strategy.purpose import (
    BLUFF,
    THIN,
    VALUE,
    levels_on,
    purposes_faced,
)
from overfold.text.display import in_hundredths, listed, percent

_NAMED, _WORTH_NAMING, _HARDLY = 3, 0.03, 0.005
_PURPOSES = {VALUE: "value", THIN: "thin bets", BLUFF: "bluffs"}
_NEAR = 0.06  # Of the pot. Further from the line, blockers decide nothing.
_TELLING = 0.04  # The least difference in what is blocked of the first and last parts that favours an action.


class Part(NamedTuple):
    name: str
    reach: Floats


def opposition_in_words(cursor: Cursor, combo: int, usual: Cursor | None = None) -> list[str]:
    """Against a read, the opponent's bluffs are the hands that are bluffs in the ``usual`` solution."""
    if cursor.actions[0] == "fold":
        verb = "raise" if cursor.node.raises else "bet"
        parts = parts_of_bet(cursor, usual)
        held = _make_up(cursor, 1 - cursor.node.player, parts)
        return [f"The {verb} is {held}.", *_compared(cursor, combo, parts, "calling")]
    action = usual_bet(cursor, combo)
    if cursor.frequencies[action] < RARE:  # The answer to it is not trained.
        return []
    faced, label = cursor.play(action), in_hundredths(cursor.node.actions[action].total)
    theirs, folds = faced.reach[faced.node.player], faced.strategy[0]
    parts = [
        Part("the hands that continue", theirs * (1 - folds)),
        Part("the hands that fold", theirs * folds),
    ]
    own = _make_up(faced, cursor.node.player, parts_of_bet(faced))
    return [f"When your range bets {label}, it holds {own}.", *_compared(cursor, combo, parts, "bluffing")]


def usual_bet(cursor: Cursor, combo: int) -> int:
    """The size that this hand bets most often, or if it hardly bets, the one that would earn it the most."""
    chances = cursor.strategy[1:, combo]
    return 1 + int((chances if chances.sum() >= OFTEN else cursor.action_evs[1:, combo]).argmax())


def parts_of_bet(faced: Cursor, usual: Cursor | None = None) -> list[Part]:
    """The value, the thin bets and the bluffs."""
    bets, purpose = faced.reach[1 - faced.node.player], purposes_faced(usual or faced)
    return [Part(f"the {name}", bets * (purpose == each)) for each, name in _PURPOSES.items()]


def blocked(part: Part, combo: int) -> float:
    """The share of the part that holds one of this hand's cards."""
    return float(divide(part.reach @ ~unblocked(COMBOS[combo]), part.reach.sum()))


def _make_up(faced: Cursor, bettor: int, parts: Sequence[Part]) -> str:
    """The parts of a bet in words, each with its largest groups, as shares of all the bets that are dealt."""
    words, dealt = [], divide(faced.dealt[bettor], faced.dealt[bettor].sum())
    for part, name in zip(parts, _PURPOSES.values(), strict=True):
        shares = np.bincount(groups_of(faced.board), dealt * (part.reach > 0), len(GROUPS))
        largest = [at for at in np.argsort(-shares)[:_NAMED] if shares[at] >= _WORTH_NAMING]
        named = ", ".join(f"{GROUPS[at]} {percent(shares[at], 0)}" for at in largest)
        if shares.sum() >= _HARDLY:
            words.append(f"{percent(round(shares.sum(), 2), 0)} {name}" + (f" ({named})" if named else ""))
    return listed(words)


def _compared(cursor: Cursor, combo: int, parts: Sequence[Part], doing: str) -> list[str]:
    """What the hand beats and blocks of each part. Blocking the first helps in ``doing``, and the last hurts."""
    whole, live = sum(part.reach for part in parts), unblocked(COMBOS[combo])
    there = [part for part in parts if part.reach @ live >= _HARDLY * (whole @ live)]
    levels, groups = levels_on(cursor.board), groups_of(cursor.board)

    def commonest(reach: Floats) -> str:
        return GROUPS[int(np.bincount(groups, reach).argmax())]

    beats = []
    for part in there:
        met = part.reach * live / (part.reach @ live)
        worse = met * (levels < levels[combo])
        tied = met * (levels == levels[combo])
        better = met * (levels > levels[combo])
        more = []
        if min(worse.sum(), better.sum()) >= _WORTH_NAMING:  # The smaller side is the one to know.
            more.append(
                f"most often {commonest(worse)}"
                if worse.sum() < better.sum()
                else f"you lose most often to {commonest(better)}"
            )
        if tied.sum() >= _WORTH_NAMING:
            more.append(f"you tie {percent(tied.sum(), 0)}")
        beats.append(
            f"{percent(round(worse.sum(), 2), 0)} of {part.name}" + (f" ({'; '.join(more)})" if more else "")
        )

    shares = [round(blocked(part, combo), 2) for part in there]
    blocks = [
        f"{percent(share, 0)} of {part.name}"
        + (f" (most often {commonest(part.reach * ~live)})" if share >= 0.1 else "")
        for part, share in zip(there, shares, strict=True)
    ]
    lean, effect = round(shares[0] - shares[-1], 2), ""
    gains = cursor.action_evs[1:, combo] - cursor.action_evs[0, combo]
    near = abs(gains[0] if doing == "calling" else gains.max()) <= _NEAR * cursor.pot
    blockers_matter = near and (doing == "calling" or cursor.equity[cursor.node.player, combo] < 0.5)
    if blockers_matter and abs(lean) >= _TELLING:
        effect = f", which {'helps' if lean > 0 else 'hurts'} in {doing}"
    now = "You beat" if len(cursor.board) == 5 else "As the cards lie, you beat"
    blocking = f"{listed(blocks)}{effect}" if max(shares) >= _WORTH_NAMING else "next to nothing"
    return [f"{now} {listed(beats)}.", f"Your cards block {blocking}."]
