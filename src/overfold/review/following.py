"""One street of a real hand as a spot, and its real moves followed through that spot's solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from overfold.cards.deck import read_board, read_combo, write_cards
from overfold.cards.ranges import Range, as_range, range_of, weights_of
from overfold.game.spot import Spot
from overfold.game.terms import POSITIONS, Street
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay
from overfold.review.story import Story
from overfold.review.trees import TreePlan, sizes_for
from overfold.strategy.cursor import Cursor
from overfold.strategy.next_street import TRACE, next_spot

RARE = 0.02
"""After an action that a range takes less often than this, the hands that took it are a guess."""


@dataclass(frozen=True)
class Followed:
    """A real move, at its place in a solved tree."""

    step: int
    move: Move
    cursor: Cursor
    action: int

    @property
    def rare(self) -> bool:
        return bool(self.cursor.frequencies[self.action] < RARE)


class HeadsUpHand:
    """A hand that can be solved, seen by the player under review: the hero."""

    def __init__(self, replay: Replay, story: Story) -> None:
        assert story.heads_up
        assert story.cards
        assert story.ranges
        self.replay, self.story, self.pair = replay, story, story.heads_up
        self.board, self.combo = read_board(story.board), read_combo("cards", story.cards)
        self.hero = self.pair.index(story.player)
        self.ranges = [
            as_range(f"{each}_range", text) for each, text in zip(POSITIONS, story.ranges, strict=True)
        ]
        self.outside_range = not weights_of(self.ranges[self.hero])[self.combo]
        if self.outside_range:
            self.ranges[self.hero] = _with_a_trace(self.ranges[self.hero], self.combo)

    def spot(self, street: Street, plan: TreePlan, before: Cursor | None) -> Spot:
        """``before`` is where the last street's betting ended."""
        moves = [move for move in self.replay.moves if move.street == street]
        sizes, raises = sizes_for(plan, moves, self.pair), sum(move.word == "raise" for move in moves) + 1
        if before:
            holding = [self.combo if player == self.hero else None for player in range(2)]
            return next_spot(before, self.board[street.cards - 1], sizes, holding, max_raises=raises)
        stack = min(next(move.behind for move in moves if move.player == player) for player in self.pair)
        pot = moves[0].pot / UNIT
        return Spot(
            write_cards(self.board[:3]), *self.ranges, pot=pot, stack=min(max(stack / UNIT, pot / 1000), pot * 1000),
            sizes=sizes, max_raises=raises, chip=min(0.01, self.story.big_blind / 2 or 1),
        )  # fmt: skip

    def follow(self, street: Street, cursor: Cursor) -> list[Followed]:
        """The street's moves from its start, as far as the tree has them and the hero's cards leave an opponent."""
        followed = []
        for step, move in enumerate(self.replay.moves):
            if move.street != street:
                continue
            if not cursor.to_act or self.pair[cursor.node.player] != move.player or self.blocks_all(cursor):
                break
            followed.append(Followed(step, move, cursor, _nearest(cursor, move)))
            cursor = cursor.play(followed[-1].action)
        return followed

    def own(self, followed: Sequence[Followed]) -> list[Followed]:
        """The hero's decisions among them."""
        return [each for each in followed if each.cursor.node.player == self.hero]

    def blocks_all(self, cursor: Cursor) -> bool:
        return not cursor.dealt[self.hero, self.combo]


def as_if_untold(end: Cursor, rare: Sequence[Followed]) -> Cursor:
    """The end of a street, where whoever made a ``rare`` move still has every hand that they had before it."""
    reach = end.reach.copy()
    for each in reversed(rare):
        reach[each.cursor.node.player] = each.cursor.reach[each.cursor.node.player]
    return replace(end, reach=reach)


def _with_a_trace(hands: Range, combo: int) -> Range:
    weights = weights_of(hands).copy()
    weights[combo] = TRACE
    return range_of(weights)


def _nearest(cursor: Cursor, move: Move) -> int:
    """The tree's action for a real one. A raise of an opponent who cannot match more is a call."""
    actions = cursor.node.actions
    if move.word in ("bet", "raise") and actions[-1].total:
        return min(
            (at for at, action in enumerate(actions) if action.total),
            key=lambda at: abs(actions[at].total - move.total / UNIT),
        )
    return int(actions[0].word == "fold" and move.word != "fold")
