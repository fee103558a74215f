"""One street of a real hand as a spot, and its real moves followed through that spot's solution."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from overfold.cards.deck import read_board, read_combo, write_cards
from overfold.cards.ranges import Range, as_range, range_of
from overfold.game.sizes import BetSize
from overfold.game.spot import Spot
from overfold.game.terms import FLOP, POSITIONS, POSTFLOP, Street
from overfold.game.tree import build_tree
from overfold.histories.hand import UNIT
from overfold.histories.outcomes import heads_up_from
from overfold.histories.replay import Move, Replay
from overfold.review.money import scaled_for
from overfold.review.narrowing import narrowed
from overfold.review.story import Story
from overfold.review.trees import MOST_LINES, MOST_USUAL_RAISES, TreePlan, lean_sizes_for, sizes_for
from overfold.strategy.cursor import Cursor
from overfold.strategy.next_street import TRACE, next_spot
from overfold.strategy.scale import SELDOM
from overfold.theory.bet import Rake

_MOST_FOLLOWED = 19  # Raises on a street. A spot allows 20.


@dataclass(frozen=True)
class Followed:
    """A real move, at its place in a solved tree."""

    step: int
    move: Move
    cursor: Cursor
    action: int

    @property
    def rare(self) -> bool:
        return bool(self.cursor.frequencies[self.action] < SELDOM)


class HeadsUpPot:
    """The part of a hand that two players play alone. ``ranges`` are those with which they saw the flop."""

    holding: tuple[int | None, int | None] = (None, None)
    """Hands that must stay in their ranges, and be solved for themselves."""
    places: tuple[float, ...] = ()
    """The prizes, if it is not played for chips."""

    def __init__(self, replay: Replay, ranges: Sequence[str], rake: Rake) -> None:
        self.replay, self.rake, self.board = replay, rake, read_board(replay.hand.board)
        self.first, self.pair = heads_up_from(replay)
        self.ranges = [as_range(f"{each}_range", text) for each, text in zip(POSITIONS, ranges, strict=True)]

    def spot(self, street: Street, plan: TreePlan, before: Cursor | None) -> Spot:
        """``before`` is where the last street's betting ended, if that was solved.

        The tree allows one more raise than it follows. It follows all that were made, or as many as keep it small.
        """
        moves = [move for move in self.replay.moves if move.street == street]
        raises = [at for at, move in enumerate(moves) if move.word == "raise"]
        if not self.is_lean(street):
            return self.spot_with(street, sizes_for(plan, moves, self.pair), before, len(raises) + 1)

        def sizes_after(count: int) -> dict[str, Any]:
            return lean_sizes_for(moves[: raises[count - 1] + 1], self.pair)

        def fits(count: int) -> bool:
            alone = {each: {"bet": "none"} for each in POSTFLOP} | {
                str(street): sizes_after(count)[str(street)]
            }
            nodes = build_tree(self.spot_with(street, alone, before, count + 1))[0]
            return sum(node.kind in ("deal", "showdown") for node in nodes) <= MOST_LINES[street]

        usual = MOST_USUAL_RAISES[street]
        counts = range(usual + 2, min(len(raises), _MOST_FOLLOWED) + 1)
        count = max(takewhile(fits, counts), default=usual + 1)
        return self.spot_with(street, sizes_after(count), before, count + 1)

    def is_lean(self, street: Street) -> bool:
        """Whether the street had so many raises that its tree must do without other sizes."""
        raises = sum((move.street, move.word) == (street, "raise") for move in self.replay.moves)
        return raises > MOST_USUAL_RAISES[street]

    def spot_with(
        self, street: Street, sizes: dict[str, Any], before: Cursor | None, raises: int = 1
    ) -> Spot:
        if before:
            return next_spot(before, self.board[street.cards - 1], sizes, self.holding, max_raises=raises)
        moves = [move for move in self.replay.moves if move.street == street]
        pot = moves[0].pot / UNIT
        behind = [
            max(next(move.behind for move in moves if move.player == player) / UNIT, pot / 1000)
            for player in self.pair
        ]
        return Spot(
            write_cards(self.board[: street.cards]),
            *self.opening_ranges(street),
            pot=pot,
            stack=min(*behind, pot * 1000),
            sizes=sizes,
            max_raises=raises,
            rake=self.rake,
            chip=min(0.01, self.replay.hand.big_blind / UNIT / 2 or 1),
            icm={"stacks": behind + self.other_stacks(), "prizes": self.places} if self.places else None,
        )

    def other_stacks(self) -> list[float]:
        """What those who folded have left, the largest first."""
        stacks, paid = self.replay.hand.stacks, self.replay.paid
        left = [(stacks[name] or 0) - paid[name] for name in paid if name not in self.pair]
        return [stack / UNIT for stack in sorted(left, reverse=True)]

    def opening_ranges(self, street: Street) -> list[Range]:
        """At the start of the first street that is solved."""
        if street == FLOP:
            return self.ranges
        return [
            range_of(narrowed(self.replay, player, hands.array, self.board, street))
            for player, hands in zip(self.pair, self.ranges, strict=True)
        ]

    def follow(self, street: Street, cursor: Cursor) -> list[Followed]:
        """The street's moves from its start, as far as the tree has them and a known hand leaves an opponent."""
        followed = []
        for step, move in enumerate(self.replay.moves):
            if move.street != street:
                continue
            if not cursor.to_act or self.pair[cursor.node.player] != move.player or self.blocks_all(cursor):
                break
            if move.word == "raise" and is_last_raise(cursor):
                break
            followed.append(Followed(step, move, cursor, _nearest(cursor, move)))
            cursor = cursor.play(followed[-1].action)
        return followed

    def blocks_all(self, cursor: Cursor) -> bool:
        return any(
            combo is not None and not cursor.dealt[player, combo] for player, combo in enumerate(self.holding)
        )


class HeadsUpHand(HeadsUpPot):
    """The same, seen by the player under review: the hero."""

    def __init__(self, replay: Replay, story: Story) -> None:
        assert story.cards
        assert story.ranges
        super().__init__(replay, story.ranges, story.rake)
        self.story, self.combo, self.hero = (
            story,
            read_combo("cards", story.cards),
            self.pair.index(story.player),
        )
        self.holding = (None, self.combo) if self.hero else (self.combo, None)
        self.places = story.prizes.places if story.prizes else ()
        self.outside_range = not self.ranges[self.hero].array[self.combo]
        if self.outside_range:
            self.ranges[self.hero] = _with_a_trace(self.ranges[self.hero], self.combo)

    def spot(self, street: Street, plan: TreePlan, before: Cursor | None) -> Spot:
        spot = super().spot(street, plan, before)
        return scaled_for(self.hero, spot) if self.places else spot

    def own(self, followed: Sequence[Followed]) -> list[Followed]:
        """The hero's decisions among them."""
        return [each for each in followed if each.cursor.node.player == self.hero]


def is_last_raise(cursor: Cursor) -> bool:
    """Whether a raise here is the one more that the tree allows, whose size is no real one."""
    return bool(cursor.node.table.faced) and cursor.node.raises + 1 == cursor.spot.max_raises


def end_of(start: Cursor, followed: Sequence[Followed]) -> Cursor:
    return followed[-1].cursor.play(followed[-1].action) if followed else start


def in_big_blinds(replay: Replay, rake: Rake) -> tuple[Replay, Rake]:
    """The same hand at stakes where a big blind is one chip. Only its moves are changed."""
    scale = UNIT / (replay.hand.big_blind or UNIT)
    amounts = ("pot", "wager", "behind", "faced", "total", "middle")
    moves = [
        move._replace(**{name: round(getattr(move, name) * scale) for name in amounts})
        for move in replay.moves
    ]
    return replace(replay, moves=moves, hand=replace(replay.hand, big_blind=UNIT)), rake.scaled(scale)


def spot_in_big_blinds(spot: Spot, blind: float) -> Spot:
    """The same tree, action for action."""

    def in_blinds(amount: float) -> float:
        return float(f"{amount / blind:.12g}")

    def scaled(size: BetSize) -> str:
        return str(replace(size, value=size.value / blind) if size.kind == "chips" else size)

    sizes = {
        street: {
            position: {"bet": list(map(scaled, own.bets)), "raise": list(map(scaled, own.raises))}
            for position, own in zip(POSITIONS, both, strict=True)
        }
        for street, both in spot.setup.choices.items()
    }
    pot, stack, chip = map(in_blinds, (spot.pot, spot.stack, spot.chip))
    icm = spot.icm and {name: list(map(in_blinds, amounts)) for name, amounts in spot.icm.items()}
    rake, raises = spot.rake.scaled(1 / blind), spot.max_raises
    hands = spot.oop_range, spot.ip_range
    return Spot(
        spot.board,
        *hands,
        pot=pot,
        stack=stack,
        sizes=sizes,
        max_raises=raises,
        rake=rake,
        chip=chip,
        icm=icm,
    )


def as_if_untold(end: Cursor, rare: Sequence[Followed]) -> Cursor:
    """The end of a street, where whoever made a ``rare`` move still has every hand that they had before it."""
    reach = end.reach.copy()
    for each in reversed(rare):
        reach[each.cursor.node.player] = each.cursor.reach[each.cursor.node.player]
    return replace(end, reach=reach)


def _with_a_trace(hands: Range, combo: int) -> Range:
    weights = hands.array.copy()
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
