"""The betting tree: the sizes that a spot offers, played out by the rules of the table. Each deal is counted once.

A *node* is a decision, a *deal* of the next card, or a *terminal*: a fold or a showdown. What both of two players have
put in is *matched*. A spot's stacks are equal, so there is never a side pot.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.table import TableState, chips_left, tidy
from overfold.game.terms import RIVER, Street, Word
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


_NO_WAGERS = TableState.postflop(RIVER, (1.0, 1.0), pot=0.0, min_bet=1.0)


@dataclass(eq=False, slots=True)
class TreeNode:
    kind: NodeKind
    player: int
    """Who decides, or who has folded."""
    before: float
    """What each player put in on earlier streets."""
    table: TableState = _NO_WAGERS
    """Left out only by a node that is made up to ask what a fold pays."""
    raises: int = 0
    """On this street."""
    number: int = 0
    """Its place in its street's list."""
    actions: list[Action] = field(default_factory=list)
    children: list["TreeNode"] = field(default_factory=list)
    """One for each action. A deal has one: the start of the next street."""

    @property
    def wagers(self) -> tuple[float, ...]:
        return self.table.wagers

    @property
    def out(self) -> tuple[int, ...]:
        return self.table.folded

    @property
    def matched(self) -> float:
        return self.before + min(self.wagers)


StreetTree = list[TreeNode]
"""All of one street's lines. Parents come before children, and a node's children are side by side."""


def build_tree(spot: Spot) -> list[StreetTree]:
    return list(streets_of(spot))


def streets_of(spot: Spot) -> Iterator[StreetTree]:
    """Each is built only when it is asked for. Until then its first nodes have no actions."""
    stacks = [spot.stack] * len(spot.setup.positions)
    starts = [_node_at(TableState.postflop(Street.named(spot.street), stacks, spot.pot, spot.chip))]
    room = MOST_NODES
    while starts:
        street: StreetTree = []
        for start in starts:
            queue = deque([start])
            while queue:
                node = queue.popleft()
                node.number = len(street)
                street.append(node)
                if node.kind == "decision":
                    _add_actions(node, spot)
                    queue.extend(node.children)
                if (room := room - 1) < 0:
                    raise InputError(
                        "sizes", f"make a tree of over {MOST_NODES:,} nodes; use fewer, or set max_raises"
                    )
        deals = [node for node in street if node.kind == "deal"]
        for deal in deals:
            deal.children = [_node_at(deal.table.next_street())]
        starts = [deal.children[0] for deal in deals]
        yield street


def is_all_in(node: TreeNode, spot: Spot) -> bool:
    return not chips_left(spot.stack, node.matched)


def count_nodes(streets: list[StreetTree]) -> tuple[int, int]:
    """Decisions and terminals. A called all-in is one terminal, on whichever street."""
    kinds = [node.kind for street in streets for node in street]
    return kinds.count("decision"), kinds.count("fold") + kinds.count("showdown")


def _node_at(table: TableState, raises: int = 0) -> TreeNode:
    """Once the players are all-in, the later streets hold nothing but the deal."""
    before = table.paid[0]
    if table.waiting:
        return TreeNode("decision", table.waiting[0], before, table, raises)
    if table.is_uncontested:
        return TreeNode("fold", table.folded[-1], before, table, raises)
    return TreeNode("showdown" if table.street == RIVER else "deal", 0, before, table, raises)


def _add_actions(node: TreeNode, spot: Spot) -> None:
    table = node.table

    def add(action: Action, after: TableState) -> None:
        node.actions.append(action)
        node.children.append(_node_at(after, node.raises + 1 if action.word == "raise" else node.raises))

    if table.can_fold:
        add(Action("fold"), table.fold())
    add(Action("call" if table.faced else "check"), table.check_or_call())
    for total in _totals_offered(node, spot):
        action = Action("raise" if table.faced else "bet", total, all_in=total == table.max_raise_to)
        add(action, table.bet_or_raise_to(total))


def _totals_offered(node: TreeNode, spot: Spot) -> list[float]:
    """The spot's sizes as wagers, rounded to its chip and brought within the rules, from the smallest."""
    table = node.table
    choices = spot.setup.choices[str(table.street)][node.player]
    sizes = choices.raises if table.faced else choices.bets
    if not sizes or not table.can_bet_or_raise or (table.faced and node.raises == spot.max_raises):
        return []
    least, most = table.min_raise_to, table.max_raise_to
    totals = set()
    for size in sizes:
        if not size.is_offered(table):
            continue
        total = size.total(table)
        if total < most:
            total = tidy(math.floor(total / spot.chip + 0.5 + 1e-9) * spot.chip)
        totals.add(min(max(total, least), most))
    return sorted(totals)
