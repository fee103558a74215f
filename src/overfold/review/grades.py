"""Solving a real hand street by street, with the sizes that were used, and grading the player's decisions."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from overfold.cards.deck import read_board, read_combo, write_cards
from overfold.cards.ranges import Range, as_range, range_of, weights_of
from overfold.game.spot import Spot
from overfold.game.terms import FLOP, POSITIONS
from overfold.game.tree import is_all_in
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay
from overfold.review.story import Story, tell
from overfold.solver.solution import root_of
from overfold.solver.solving import solve
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import Option, judge
from overfold.strategy.next_street import TRACE, next_spot
from overfold.strategy.scale import Grade
from overfold.text.display import chips, percent

_TARGETS = {"flop": 0.01, "turn": 0.003, "river": 0.001}
_SECONDS = {"flop": 40, "turn": 10, "river": 5}  # A slow machine gets a wider noise floor, not a longer wait.
_PROGRESS = {"flop": (0.0, 0.85), "turn": (0.85, 0.13), "river": (0.98, 0.02)}
_OTHER_BETS = {"flop": (0.5,), "turn": (0.33, 0.75), "river": (0.33, 0.75, 1.5)}
_COARSE = {"bet": "66%", "raise": "none"}
_RARE = 0.02


@dataclass(frozen=True)
class Decision:
    """One of the player's decisions after the flop. Where the hand cannot be solved, it has no grade."""

    street: str
    action: str
    step: int
    """Its place in the review's steps."""
    ev_loss: float | None = None
    """In the hand's own money."""
    grade: Grade | None = None
    headline: str | None = None
    why: str | None = None
    options: list[Option] | None = None
    noise_floor: float | None = None
    spot: dict[str, Any] | None = None
    """The spot that was solved, as a spot file has it, and the line to this decision."""
    line: str | None = None


@dataclass(frozen=True)
class Review(Story):
    decisions: list[Decision]
    notes: list[str]

    def in_blinds(self, amount: float) -> str:
        return f"{chips(round(amount / (self.big_blind or 1), 2))} bb"

    @property
    def lost(self) -> float:
        return sum(decision.ev_loss or 0.0 for decision in self.decisions)


def review(
    replay: Replay,
    player: str = "",
    ranges: Sequence[str] = ("", ""),
    *,
    progress: Callable[[float, str], None] = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """``ranges`` replace the presets, out of position first."""
    story = tell(replay, player)
    own = [
        at for at, step in enumerate(story.steps) if step.player == story.player and step.street != "preflop"
    ]
    decisions = {at: Decision(story.steps[at].street, story.steps[at].action, at) for at in own}
    notes = [story.reason] if story.reason else []
    if story.ranges:
        story = replace(story, ranges=(ranges[0] or story.ranges[0], ranges[1] or story.ranges[1]))
        grader = _Grader(replay, story, notes, progress, stop)
        decisions |= grader.grade(last=own[-1])
    return Review(**vars(story), decisions=list(decisions.values()), notes=list(dict.fromkeys(notes)))


class _Grader:
    def __init__(
        self,
        replay: Replay,
        story: Story,
        notes: list[str],
        progress: Callable[[float, str], None],
        stop: Callable[[], bool],
    ) -> None:
        assert story.heads_up
        assert story.cards
        self.replay, self.story, self.notes, self.progress, self.stop = replay, story, notes, progress, stop
        self.pair, self.board = story.heads_up, read_board(story.board)
        self.hero, self.combo = self.pair.index(story.player), read_combo("cards", story.cards)
        if len(replay.hand.with_verb("blind")) > 2:
            notes.append(
                "The presets know nothing of the straddle or posted blind in this hand; check the ranges."
            )
        if replay.hand.tournament:
            notes.append("This is a tournament hand, graded in chips and with cash-game ranges.")

    def grade(self, last: int) -> dict[int, Decision]:
        decisions: dict[int, Decision] = {}
        cursor, street = None, None
        for at, move in enumerate(self.replay.moves[: last + 1]):
            if move.street < FLOP:
                continue
            if cursor is None or move.street != street:
                if cursor and (
                    cursor.node.kind != "deal" or is_all_in(cursor.node, cursor.spot) or self.stop()
                ):
                    break
                street, cursor = move.street, self._solve(move, cursor)
                if self.stop():
                    self.notes.append(f"Stopped before the {street} was solved.")
                    break
            if not cursor.dealt[self.hero, self.combo]:
                self.notes.append("These cards leave the opponent's range no hand, so the rest has no grade.")
                break
            if cursor.node.kind != "decision" or self.pair[cursor.node.player] != move.player:
                break
            action = _nearest(cursor, move)
            if move.player == self.story.player:
                decisions[at] = self._judge(cursor, action, at)
            elif cursor.frequencies[action] < _RARE:
                self.notes.append(
                    f"Equilibrium hardly ever plays their {move.street} {move.word}, "
                    "so their range after it is a guess, and the later grades are rough."
                )
            cursor = cursor.play(action)
        return decisions

    def _judge(self, cursor: Cursor, action: int, at: int) -> Decision:
        verdict, step = judge(cursor, self.combo, action), self.story.steps[at]
        return Decision(
            step.street, step.action, at, verdict.ev_loss, verdict.grade, verdict.headline, verdict.why,
            verdict.options, verdict.noise_floor, cursor.spot.as_dict(), cursor.line,
        )  # fmt: skip

    def _solve(self, first: Move, before: Cursor | None) -> Cursor:
        name = str(first.street)
        moves = [move for move in self.replay.moves if move.street == first.street]
        sizes = {"turn": _COARSE, "river": _COARSE} | {name: self._sizes(name, moves)}
        raises = max(1, sum(move.word == "raise" for move in moves))
        if before:
            holding = [self.combo if player == self.hero else None for player in range(2)]
            spot = next_spot(before, self.board[first.street + 1], sizes, holding, max_raises=raises)
        else:
            stack = min(next(move.behind for move in moves if move.player == player) for player in self.pair)
            pot = first.pot / UNIT
            spot = Spot(
                write_cards(self.board[:3]), *self._ranges(), pot=pot,
                stack=min(max(stack / UNIT, pot / 1000), pot * 1000),
                sizes=sizes, max_raises=raises, chip=min(0.01, self.story.big_blind / 2 or 1),
            )  # fmt: skip
        deadline, (start, share) = time.monotonic() + _SECONDS[name], _PROGRESS[name]
        solution = solve(
            spot,
            target=_TARGETS[name],
            progress=lambda state: self.progress(
                start + share * state.share_done, f"Solving the {name}. {state}"
            ),
            stop=lambda: self.stop() or time.monotonic() > deadline,
        )
        if not solution.converged:
            self.notes.append(
                f"The {name} was solved only to {percent(solution.exploitability)}, so its grades are lenient."
            )
        return root_of(solution)

    def _ranges(self) -> tuple[Range, Range]:
        assert self.story.ranges
        ranges = [
            as_range(f"{player}_range", text)
            for player, text in zip(POSITIONS, self.story.ranges, strict=True)
        ]
        weights = weights_of(ranges[self.hero]).copy()
        if not weights[self.combo]:
            self.notes.append(
                f"{self.story.cards} is outside the range assumed for {self.story.player}. It is graded "
                "against an opponent who does not expect it."
            )
            weights[self.combo] = TRACE
            ranges[self.hero] = range_of(weights)
        return ranges[0], ranges[1]

    def _sizes(self, name: str, moves: list[Move]) -> dict[str, Any]:
        """Each player's real sizes, and others that are not too like them. The flop has room for only one."""
        sizes = {}
        for player, key in zip(self.pair, POSITIONS, strict=True):
            bets, raises = (
                [move for move in moves if (move.player, move.word) == (player, word)]
                for word in ("bet", "raise")
            )
            others = [
                f"{size}x"
                for size in _OTHER_BETS[name]
                if not any(name == "flop" or 0.7 < move.total / move.pot / size < 1.4 for move in bets)
            ]
            sizes[key] = {"bet": _amounts(bets) + others, "raise": _amounts(raises)[:8] or ["60%"]}
        return sizes


def _amounts(moves: list[Move]) -> list[str]:
    return [f"{move.total / UNIT:.4f} chips" for move in moves]


def _nearest(cursor: Cursor, move: Move) -> int:
    """The tree's action for a real one. A raise of an opponent who cannot match more is a call."""
    actions = cursor.node.actions
    if move.word in ("bet", "raise") and actions[-1].total:
        return min(
            (at for at, action in enumerate(actions) if action.total),
            key=lambda at: abs(actions[at].total - move.total / UNIT),
        )
    return int(actions[0].word == "fold" and move.word != "fold")
