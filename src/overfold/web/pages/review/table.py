"""A real hand on the table, as it stood before each move and at its end.

It is read from the replay, since sites print hands that the rules of ``TableState`` refuse.
"""

from collections import Counter
from dataclasses import dataclass

from overfold.game.terms import PREFLOP, Seat
from overfold.histories.hand import UNIT
from overfold.histories.replay import Replay
from overfold.histories.seating import seats_of
from overfold.review.story import Story
from overfold.web.seating import SeatedPlayer, Seating, places_around


@dataclass(frozen=True)
class TableAtStep:
    seating: Seating
    caption: str
    """The move that led here."""


def tables_of(played: Replay, story: Story) -> list[TableAtStep]:
    """By step, in big blinds. A player who has folded shows no chips."""
    hand, seats = played.hand, seats_of(played)
    names, blind = list(seats), story.blind * UNIT
    behind = {name: (hand.stacks[name] or 0) - played.paid[name] for name in names}
    behind |= {move.player: move.behind for move in reversed(played.moves)}
    wagers, folded, checked, street = Counter[str](), set[str](), set[str](), PREFLOP
    for post in hand.with_verb("blind"):
        wagers[post.player] += post.amount or 0

    def seating(board: str, pot: int, acting: str | None) -> Seating:
        players = []
        for at, across, down in places_around(len(names), names.index(story.player)):
            name = names[at]
            is_shown = name == story.player or (not acting and name in played.left and len(played.left) > 1)
            wins = not acting and played.won.get(name, 0) > 0
            players.append(
                SeatedPlayer(
                    name=str(seats[name]),
                    note="wins" if wins else "checks" if name in checked - {acting} else "",
                    cards=hand.cards.get(name, "") if is_shown else "",
                    behind=None
                    if hand.stacks[name] is None or name in folded
                    else _tenths(behind[name] / blind),
                    wager=0 if name in folded else round(wagers[name] / blind, 2),
                    folded=name in folded,
                    acts=name == acting,
                    is_hero=name == story.player,
                    has_button=seats[name] == Seat.BTN,
                    across=across,
                    down=down,
                )
            )
        return Seating(players, board, round(pot / blind, 2))

    tables, caption = [], "The cards are dealt."
    for move, step in zip(played.moves, story.steps, strict=True):
        if move.street != street:
            street, wagers, checked = move.street, Counter(), set()
        tables.append(
            TableAtStep(seating(story.boards[step.street], move.pot + move.middle, move.player), caption)
        )
        behind[move.player], wagers[move.player] = move.behind - (move.total - move.wager), move.total
        checked = checked | {move.player} if move.word == "check" else checked - {move.player}
        folded |= {move.player} if move.word == "fold" else set()
        caption = f"{'You' if move.player == story.player else step.seat} {story.told(step, past=True)}."
    behind = {name: (hand.stacks[name] or 0) - played.paid[name] for name in names}
    wagers, checked = Counter(), set()
    return [*tables, TableAtStep(seating(hand.board, played.pot, None), caption)]


def _tenths(stack: float) -> float:
    """A stack that is nearly all-in does not read as all-in."""
    return round(stack, 1) or stack
