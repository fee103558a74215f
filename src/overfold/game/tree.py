"""The betting tree, with each deal counted once. It knows nothing of cards.

A *node* is a decision, a *deal* of the next card, or a *terminal*: a fold or a showdown. A player's *wager* is their
total on the present street, and what both of two players have put in is *matched*. Stacks are equal, so there is
never a side pot.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.terms import Word
from overfold.text.display import chips

MOST_NODES = 100_000

NodeKind = Literal["decision", "fold", "showdown", "deal"]


class Action(NamedTuple):
    word: Word
    total: float = 0.0
    """What a bet or raise brings the player's total on this street to."""
    all_in: bool = False

    def __str__(self) -> str:
        return f"{'allin' if self.all_in else self.word} {self.total:.12g}" if self.total else self.word

    def label(self, amount: Callable[[float], str] = chips) -> str:
        """In a player's words, with ``amount`` to write the chips.

        >>> Action("raise", 9.5).label(), Action("bet", 1200, all_in=True).label()
        ('raise to 9.5', 'all-in for 1,200')
        """
        if not self.total:
            return self.word
        verb = "all-in for" if self.all_in else "raise to" if self.word == "raise" else "bet"
        return f"{verb} {amount(self.total)}"


@dataclass(eq=False, slots=True)
class TreeNode:
    kind: NodeKind
    player: int
    """Who decides, or who has folded."""
    before: float
    """What each player put in on earlier streets."""
    wagers: tuple[float, ...] = (0.0, 0.0)
    """What each has put in on this one."""
    raises: int = 0
    out: tuple[int, ...] = ()
    """Who has folded."""
    number: int = 0
    """Its place in its street's list."""
    actions: list[Action] = field(default_factory=list)
    children: list["TreeNode"] = field(default_factory=list)
    """One for each action. A deal has one: the start of the next street."""

    @property
    def matched(self) -> float:
        return self.before + min(self.wagers)

    def pot_after_calling(self, start: float) -> float:
        """If the player to act called, where the spot began with a pot of ``start``."""
        faced = max(self.wagers)
        others = sum(wager for player, wager in enumerate(self.wagers) if player != self.player)
        return start + 2 * (self.before + faced) + (others - faced)


StreetTree = list[TreeNode]
"""All of one street's lines. Parents come before children, and a node's children are side by side."""


def build_tree(spot: Spot) -> list[StreetTree]:
    streets: list[StreetTree] = []
    starts = [TreeNode("decision", 0, 0.0, (0.0,) * len(spot.setup.positions))]
    room = MOST_NODES
    for name in spot.setup.choices:
        street: StreetTree = []
        for start in starts:
            queue = deque([start])
            while queue:
                node = queue.popleft()
                node.number = len(street)
                street.append(node)
                if node.kind == "decision":
                    _branch(node, spot, name)
                    queue.extend(node.children)
                if (room := room - 1) < 0:
                    raise InputError(
                        "sizes", f"make a tree of over {MOST_NODES:,} nodes; use fewer, or set max_raises"
                    )
        streets.append(street)
        deals = [node for node in street if node.kind == "deal"]
        for deal in deals:
            # Once the players are all-in, the later streets hold nothing but the deal.
            kind: NodeKind = "showdown" if name == "turn" else "deal"
            deal.children = [TreeNode(kind if is_all_in(deal, spot) else "decision", 0, deal.matched)]
        starts = [deal.children[0] for deal in deals]
    return streets


def is_all_in(node: TreeNode, spot: Spot) -> bool:
    return node.matched >= spot.stack * (1 - 1e-9)


def count_nodes(streets: list[StreetTree]) -> tuple[int, int]:
    """Decisions and terminals. A called all-in is one terminal, on whichever street."""
    kinds = [node.kind for street in streets for node in street]
    return kinds.count("decision"), kinds.count("fold") + kinds.count("showdown")


def _branch(node: TreeNode, spot: Spot, street: str) -> None:
    player, wagers = node.player, node.wagers
    mine, faced = wagers[player], max(wagers)
    others = [each for each in (*range(player + 1, len(wagers)), *range(player)) if each not in node.out]
    going_on: tuple[NodeKind, int] = "decision", others[0]
    closed: tuple[NodeKind, int] = "showdown" if street == "river" else "deal", 0
    passive = closed if (wagers[others[0]] == faced if faced else player == len(wagers) - 1) else going_on

    def add(action: Action, kind: NodeKind, actor: int, wager: float) -> None:
        after = (*wagers[:player], wager, *wagers[player + 1 :])
        raises, out = node.raises + (action.word == "raise"), node.out + (player,) * (action.word == "fold")
        node.actions.append(action)
        node.children.append(TreeNode(kind, actor, node.before, after, raises, out))

    if faced and len(others) == 1:
        add(Action("fold"), "fold", player, mine)
    elif faced:
        add(Action("fold"), *passive, mine)
    add(Action("call" if faced else "check"), *passive, faced)

    choices, behind = spot.setup.choices[street][player], _tidy(spot.stack - node.before)
    if faced >= behind or (faced and spot.max_raises is not None and node.raises >= spot.max_raises):
        return
    last_raise = faced - max((wager for wager in wagers if wager < faced), default=0.0)
    pot, least = node.pot_after_calling(spot.pot), max(faced + last_raise, spot.chip)
    totals = set()
    for size in choices.raises if faced else choices.bets:
        total = size.total(pot, faced)
        rounded = behind if total >= behind else math.floor(total / spot.chip + 0.5 + 1e-9) * spot.chip
        totals.add(min(_tidy(max(rounded, least)), behind))
    for total in sorted(totals):
        add(Action("raise" if faced else "bet", total, total == behind), *going_on, total)


def _tidy(amount: float) -> float:
    """Drop the dust that binary fractions leave, so that equal amounts are equal."""
    return float(f"{amount:.12g}")
