"""Node locking: holding part of a strategy still, so that a new solve finds the exploit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from overfold.cards.deck import COMBOS
from overfold.cards.ranges import Range, as_range, weights_on
from overfold.equity.lineup import take_top
from overfold.errors import InputError, check_share, quoted, renaming
from overfold.game.spot import Spot
from overfold.game.tree import TreeNode, build_tree
from overfold.kernels.arrays import Floats, divide
from overfold.solver.protocol import HeldStrategy as HeldStrategy
from overfold.strategy.cursor import Cursor
from overfold.text.typed import read_share

MOST_LOCKS = 20
_NEVER = 1e-8  # A file holds a chance of 0 as 2e-10.
_TEXT = re.compile(
    r"(?P<line>[^:]*):\s*(?:(?P<plain>fold|check|call|all[ -]?in)s?|(?P<sized>(?:bet|raise|allin)[^:]*?))"
    r"(?:\s+(?(plain)(?:at\s+)?|at\s+)(?P<frequency>[\d.e-]+%?))?(?:\s+with\s+(?P<hands>.+))?",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Lock:
    """At the node after ``line``, take ``action``.

    With only a ``frequency``, that share of the range does: the weakest hands first for a fold or a check, and
    the strongest for anything else, though hands that raise call last. The other hands never do, and the player's
    earlier decisions on the line stay as in equilibrium, so that the range is the one meant.

    With ``hands``, those hands do, always or at ``frequency``, and all others stay free. This goes before
    a frequency at the same node.
    """

    line: str
    action: str
    frequency: float | None = None
    hands: Range | str | None = None

    def __post_init__(self) -> None:
        if self.frequency is not None:
            check_share("frequency", self.frequency)
        elif self.hands is None:
            raise InputError("frequency", "or hands must be given: which part of the range takes the action?")

    def __str__(self) -> str:
        frequency = 1.0 if self.frequency is None else self.frequency
        hands = "" if self.hands is None else f" with {as_range('hands', self.hands).text}"
        return f"{self.line}: {self.action} at {100 * frequency:.10g}%{hands}"


def read_lock(text: str) -> Lock:
    """Read ``LINE: ACTION [at FREQUENCY] [with HANDS]``. Only a bet or raise needs the ``at``.

    >>> read_lock("check, bet 33%: folds 60%")
    Lock(line='check, bet 33%', action='fold', frequency=0.6, hands=None)
    """
    found = _TEXT.fullmatch(" ".join(text.split()))
    if not found or not (found["frequency"] or found["hands"]):
        examples = "'check, bet: fold 60%', 'check: bet 75% at 40%' or 'check, bet: call with AK'"
        raise InputError("lock", f"cannot read {quoted(text)}; write it like {examples}")
    with renaming(frequency="lock", hands="lock"):
        frequency = read_share("lock", found["frequency"]) if found["frequency"] else None
        hands = as_range("lock", found["hands"]) if found["hands"] else None
        action = found["plain"] or re.sub(r"(?i)^(bet|raise)s\b", r"\1", found["sized"])
        return Lock(found["line"].strip(), action.strip(), frequency, hands)


def check_locks(spot: Spot, locks: Sequence[Lock]) -> None:
    """Find a lock's mistakes before anything is solved."""
    if not all(isinstance(lock, Lock) for lock in locks):
        raise InputError("locks", "must be a list of Lock")
    if locks:
        hold_strategies(Cursor.root(_Unsolved(spot)), locks)


class _Unsolved:
    """A tree in which every action is as likely as another."""

    exploitability, converged, locked = 1.0, False, False

    def __init__(self, spot: Spot) -> None:
        self.spot, self.start = spot, build_tree(spot)[0][0]

    def strategy(self, cursor: Cursor) -> Floats:
        return np.full((len(cursor.actions), len(COMBOS)), 1 / len(cursor.actions))

    def evs(self, cursor: Cursor, player: int, nodes: list[TreeNode], *, as_solved: bool = False) -> Floats:
        return np.zeros((len(nodes), len(COMBOS)))


def hold_strategies(root: Cursor, locks: Sequence[Lock]) -> list[HeldStrategy]:
    """Turn locks into strategies, starting from the equilibrium and from the top of the tree."""
    return list(_hold(root, locks).values())


def _hold(root: Cursor, locks: Sequence[Lock]) -> dict[str, HeldStrategy]:
    """By line."""
    if len(locks) > MOST_LOCKS:
        raise InputError("lock", f"at most {MOST_LOCKS} locks can be set")
    with renaming(line="lock"):
        placed = [(root.follow(lock.line), lock) for lock in locks]
    by_frequency = [cursor.line for cursor, lock in placed if lock.hands is None]
    if len(set(by_frequency)) < len(by_frequency):
        raise InputError("lock", "only one frequency can be locked at a node; name hands for the others")
    fixed: dict[str, HeldStrategy] = {}
    for cursor, lock in sorted(placed, key=lambda pair: (len(pair[0].steps), pair[1].hands is not None)):
        if cursor.node.kind != "decision" or len(cursor.actions) < 2:
            raise InputError("lock", f"nobody has a choice after '{cursor.line}'")
        free = HeldStrategy(cursor.board, cursor.node, -np.ones_like(cursor.strategy))
        strategy = fixed.setdefault(cursor.line, free).strategy
        action = cursor.find_action("lock", lock.action)
        if lock.hands is None:
            strategy[:] = _by_frequency(cursor, action, lock.frequency or 0.0, _range_at(cursor, fixed))
            _hold_earlier(cursor, fixed)
            continue
        weights = weights_on("lock", as_range("lock", lock.hands), cursor.board)
        if not (weights * cursor.spot.setup.weights[cursor.node.player]).any():
            raise InputError("lock", f"none of those hands is in the range that acts after '{cursor.line}'")
        taking = weights * (1.0 if lock.frequency is None else lock.frequency)
        start = np.where(strategy < 0, cursor.strategy, strategy)
        strategy[:, weights > 0] = _with_action(cursor, start, action, taking)[:, weights > 0]
    return fixed


def held_in(root: Cursor, locks: Sequence[Lock]) -> list[HeldStrategy]:
    """What the locks hold in a solution that was solved with them. Its file has only their text and the strategy."""
    held = _hold(root, locks)
    for line, each in held.items():
        cursor = root.follow(line)
        # A hand that never comes here has no strategy in the file, so it keeps the one that its lock gives.
        solved = (each.strategy >= 0) & (cursor.path_chances[cursor.node.player] > _NEVER)
        each.strategy[solved] = cursor.strategy[solved]
    return list(held.values())


def earlier_decisions(cursor: Cursor) -> list[tuple[Cursor, int]]:
    """The same player's decisions on the way here, each with the action that was taken."""
    found, later = [], cursor
    while before := later.parent:
        if before.node.kind == "decision" and before.node.player == cursor.node.player:
            found.append((before, later.action_taken))
        later = before
    return found


def _range_at(cursor: Cursor, fixed: dict[str, HeldStrategy]) -> Floats:
    """How often each of the player's hands is here, after the locks that are set so far."""
    dealt = cursor.dealt[cursor.node.player]
    for before, action in earlier_decisions(cursor):
        if before.line in fixed:
            held = fixed[before.line].strategy[action]
            dealt = dealt * np.where(held < 0, 1.0, held / before.strategy[action])
    return np.asarray(dealt)


def _hold_earlier(cursor: Cursor, fixed: dict[str, HeldStrategy]) -> None:
    for before, _ in earlier_decisions(cursor):
        unchanged = HeldStrategy(before.board, before.node, before.strategy.copy())
        held = fixed.setdefault(before.line, unchanged).strategy
        held[:] = np.where(held < 0, before.strategy, held)


def _by_frequency(cursor: Cursor, action: int, frequency: float, dealt: Floats) -> Floats:
    equity, word = cursor.equity[cursor.node.player], cursor.node.actions[action].word
    scores, wanted = -equity if word in ("fold", "check") else equity, frequency * dealt.sum()

    def top(weights: Floats, amount: float) -> Floats:
        taken = take_top(scores, weights, amount)
        line = scores[taken > 0].min(initial=np.inf)
        return np.where(weights > 0, taken, scores >= line)  # A hand that is not here follows its neighbours.

    if word != "call":
        return _with_action(cursor, cursor.strategy, action, top(dealt, wanted))
    # The raises stay unless the calls need those hands too, and what neither calls nor raises folds.
    raising = cursor.strategy[2:].sum(axis=0).round(4)
    spill = float(np.clip(divide(wanted - dealt @ (1 - raising), dealt @ raising), 0, 1))
    calls = (1 - raising) * top(dealt * (1 - raising), wanted) + spill * raising
    raises = divide(cursor.strategy[2:], cursor.strategy[2:].sum(axis=0)) * raising * (1 - spill)
    return np.asarray(np.vstack([1 - calls - raises.sum(axis=0), calls, raises]).clip(0).round(7))


def _with_action(cursor: Cursor, strategy: Floats, action: int, taking: Floats) -> Floats:
    """Each hand takes the action as often as it is told, and keeps its own mix of the others."""
    others = strategy.copy()
    others[action] = 0
    passive = 1 if cursor.actions[0] == "fold" else 0
    others[passive if action != passive else 1 - passive] += 1e-3  # For a hand that never did anything else.
    result = divide(others, others.sum(axis=0)) * (1 - taking)
    result[action] = taking
    return np.asarray(result.round(7))
