"""Holding a decision before the flop still, such as "the button opens 60%", to find the best reply to it."""

import re
from collections.abc import Sequence

import numpy as np

from overfold.cards.grid import CELL_OF
from overfold.cards.ranges import as_range
from overfold.equity.lineup import take_top
from overfold.errors import InputError, quoted
from overfold.kernels.arrays import Floats, divide
from overfold.preflop.classes import CLASSES, COMBOS_OF
from overfold.preflop.node import PreflopNode
from overfold.solver.locks import MOST_LOCKS, Lock, read_lock
from overfold.strategy.scale import SELDOM

_SPOKEN = re.compile(
    r"(?:the )?(?P<seat>[a-z+\d ]+?) (?P<verb>open|raise|3-?bet|limp|call|fold|shove|jam|push)e?s? (?P<rest>[^:]+?)"
    r"(?: (?:to|against|vs\.?) (?:the )?(?P<opener>[a-z+\d ]+))?",
    re.IGNORECASE,
)
_EXAMPLES = "'BTN opens 60%', 'BB folds 70% to BTN' or 'fold, raise: call with 22+'"
_SEAT_WORDS = {
    "button": "BTN",
    "cutoff": "CO",
    "hijack": "HJ",
    "lojack": "LJ",
    "small blind": "SB",
    "big blind": "BB",
}
_TRACE = 1e-6  # Of each action, so that every line still has a range.


def read_table_lock(root: PreflopNode, text: str) -> Lock:
    """As after the flop, or as spoken of a seat that is first in or faces an open: ``BB folds 70% to BTN``."""
    if not (found := _SPOKEN.fullmatch(" ".join(text.split()))):
        if ":" not in text:
            raise InputError("lock", f"cannot read {quoted(text)}; write it like {_EXAMPLES}")
        return read_lock(text)
    node, place = root, "be first in"
    if found["opener"]:
        opener = _folded_to(root, found["opener"], place)
        node, place = opener.child(opener.find_action("raise", "lock")), "face that open"
    node = _folded_to(node, found["seat"], place)
    rest = found["rest"] if found["rest"].lower().startswith(("with ", "at ")) else f"at {found['rest']}"
    return read_lock(f"{node.line}: {node.actions[node.find_action(found['verb'], 'lock')]} {rest}")


def _folded_to(node: PreflopNode, seat: str, place: str) -> PreflopNode:
    name = _SEAT_WORDS.get(seat.lower(), seat.upper())
    while node.seat is not None and node.table.seats[node.seat] != name and "fold" in node.actions:
        node = node.child(node.actions.index("fold"))
    if node.seat is None or node.table.seats[node.seat] != name:
        reason = f"names {quoted(seat)}, which is not a seat that can {place} here"
        raise InputError("lock", f"{reason}; write it like {_EXAMPLES}")
    return node


def held_frequencies(root: PreflopNode, locks: Sequence[Lock]) -> tuple[list[Lock], dict[str, Floats]]:
    """The locks with their lines and actions written out, and by line what they make of the equilibrium's play."""
    if len(locks) > MOST_LOCKS:
        raise InputError("lock", f"can be given {MOST_LOCKS} times at most")
    written, held = [], dict[str, Floats]()
    nodes = [root.after(lock.line, "lock") for lock in locks]
    for node, lock in sorted(zip(nodes, locks, strict=True), key=lambda each: len(each[0].path)):
        if not node.play:
            raise InputError("lock", f"is at {node.moment.place}, where the betting is over")
        if node.line in held:
            raise InputError("lock", f"is given twice at {node.moment.place}; keep one")
        action = node.find_action(lock.action, "lock")
        held[node.line] = _locked(node, action, lock, _hold_earlier(node, held))
        written.append(Lock(node.line, node.actions[action], lock.frequency, lock.hands))
    return written, held


def first_to_adapt(locked: PreflopNode) -> PreflopNode:
    """The decision that made the raise which this one faces, or else itself. Earlier play stays as it is."""
    raising = [
        step.parent for step in locked.path if step.parent and step.parent.moves[step.chosen].word == "raise"
    ]
    return raising[-1] if raising else locked


def _hold_earlier(node: PreflopNode, held: dict[str, Floats]) -> Floats:
    """The range of the player to act. Their earlier decisions are held too, so that it stays the range meant."""
    weights = np.ones(CLASSES)
    for step in node.path[1:]:
        if (before := step.parent) and before.play and before.seat == node.seat:
            weights *= held.setdefault(before.line, before.play.frequencies)[step.chosen]
    return np.asarray(weights / weights.max())


def _locked(node: PreflopNode, action: int, lock: Lock, weights: Floats) -> Floats:
    """Other hands take the best of the other actions that equilibrium uses, but no other size of a locked raise."""
    assert node.play is not None
    evs, words = node.play.evs.astype(float), [move.word for move in node.moves]
    others = [each for each in range(len(words)) if each != action]
    if not others:
        raise InputError("lock", f"is at {node.moment.place}, where there is only one action")
    shares = list(node.frequencies.values())
    sized = [move.word == "raise" and move.total < node.moment.deepest for move in node.moves]
    used = [each for each in others if shares[each] >= SELDOM or words[each] in ("fold", "check")]
    used = [each for each in used if not (sized[each] and sized[action])] or others
    instead = np.zeros_like(evs)
    instead[np.array(used)[evs[used].argmax(axis=0)], np.arange(CLASSES)] = 1
    kept = node.play.frequencies * np.isin(np.arange(len(words)), used)[:, None]
    instead = np.where(kept.sum(axis=0) > SELDOM, divide(kept, kept.sum(axis=0)), instead)
    if lock.hands is not None:
        taking = np.bincount(CELL_OF, as_range("lock", lock.hands).array) / COMBOS_OF
        taking *= 1.0 if lock.frequency is None else lock.frequency
    else:
        assert lock.frequency is not None
        if words[action] in ("fold", "check"):
            first = -evs[others].max(axis=0)
        else:  # The best hands first, though those that raise are the last to call.
            raising = node.play.frequencies[[word == "raise" for word in words]].sum(axis=0) > 0.5
            first = evs[action] - np.ptp(evs) * (raising & (words[action] == "call"))
        taking = take_top(first, weights * COMBOS_OF, lock.frequency * float(weights @ COMBOS_OF))
    frequencies = instead * (1 - taking) + _TRACE
    frequencies[action] += taking
    return np.asarray(frequencies / frequencies.sum(axis=0), np.float32)
