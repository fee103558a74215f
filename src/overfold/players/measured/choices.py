"""The lines in a hand, and what it shows of the cards behind them."""

import bisect
from collections import Counter
from typing import NamedTuple

from overfold.game.terms import PREFLOP, Seat
from overfold.histories.description import describe
from overfold.histories.replay import Move, Replay

FOLD, CALL, RAISE = range(3)
"""A check counts as a call."""
SEATS = list(Seat)
NOBODY = len(SEATS)
KINDS = ("unopened", "limped", "open", "open and call", "raise of own limp", "3-bet", "cold 3-bet", "4-bet")
"""What a player faces."""
PRICE_STEPS = 40
_DEPTHS = (15, 30, 60, 150)  # Big blinds.
_RANKS = "23456789TJQKA"


class Situation(NamedTuple):
    """Small whole numbers, so that like situations are equal."""

    seat: int
    kind: int
    raiser: int
    """The last one's seat, or ``NOBODY``."""
    callers: int
    """Since that raise, up to 2."""
    in_position: int
    """On that raiser."""
    price: int
    """Of a call, in ``PRICE_STEPS``. It is 0 where the player may check."""
    all_in: int
    """Whether a call would leave one of the two without chips."""
    depth: int
    """The band of the effective stack."""
    early: int
    """How many more are still to act than under the gun at a table of six."""
    heads_up: int
    antes: int


class Choice(NamedTuple):
    situation: Situation
    action: int


Choices = tuple[Choice, ...]


class Observation(NamedTuple):
    """One player's part in one hand."""

    line: Choices
    cell: str = ""
    """Empty where the cards were not seen."""
    biased: bool = False
    """Whether they were seen only because the hand was played to a showdown."""
    by_all_in: bool = False
    """Whether they were seen only because of an all-in before the flop: always for this line, but never for a fold."""


Seen = Counter[Observation]


def lines_of(replay: Replay) -> dict[str, Choices]:
    """Of everyone who was dealt in."""
    hand, seats = replay.hand, describe(replay).seats
    lines: dict[str, Choices] = dict.fromkeys(replay.paid, ())
    stacks = {player: hand.stacks[player] or 100 * hand.big_blind for player in lines}
    heads_up, antes = len(lines) == 2, bool(hand.with_verb("ante"))
    # Heads-up, the button is the small blind, but has position.
    places = {
        player: SEATS.index(Seat.SB if heads_up and seat == Seat.BTN else seat)
        for player, seat in seats.items()
    }
    raises: list[Move] = []
    callers, put_in = 0, dict[str, str]()
    for acted, move in enumerate(replay.moves):
        player = move.player
        if move.street != PREFLOP:
            break
        if player not in places:
            continue
        call, last = min(move.faced - move.wager, move.behind), raises[-1] if raises else None
        others = (
            stacks[last.player] if last else max(stack for other, stack in stacks.items() if other != player)
        )
        raiser = places.get(last.player, NOBODY) if last else NOBODY
        situation = Situation(
            places[player],
            _kind(len(raises), callers, put_in.get(player)),
            raiser,
            min(callers, 2),
            int(bool(last) and ((places[player] + 2) % NOBODY > (raiser + 2) % NOBODY) != heads_up),
            max(round(PRICE_STEPS * call / (move.pot + move.middle + call)), 1) if call else 0,
            int(
                call == move.behind
                or bool(last and last.total - last.wager == last.behind and move.players == 2)
            ),
            bisect.bisect(_DEPTHS, min(stacks[player], others) / (hand.big_blind or 1)),
            min(max(len(lines) - 6 - acted, 0), 4),
            int(heads_up),
            int(antes),
        )
        action = RAISE if move.word in ("bet", "raise") else FOLD if move.word == "fold" and call else CALL
        lines[player] += (Choice(situation, CALL if action == RAISE and situation.all_in else action),)
        if action == RAISE:
            raises.append(move)
            callers, put_in[player] = 0, "raised"
        elif move.word == "call":
            callers += 1
            put_in.setdefault(player, "called")
    return lines


def observations_of(replay: Replay) -> dict[str, Observation]:
    """Cards that a player chose to show are left out, since who shows what cannot be known."""
    hand, lines = replay.hand, lines_of(replay)
    # Some sites and files give everyone's cards. An opponent's folded hand tells those from a showdown of all.
    all_known = lines.keys() <= hand.cards.keys() and bool(lines.keys() - replay.left - {hand.hero})
    played_on = bool(replay.moves) and replay.moves[-1].street != PREFLOP
    observations = {}
    for player, line in lines.items():
        always, showdown = all_known or player == hand.hero, len(replay.left) > 1 and player in replay.left
        if player in hand.cards and (always or showdown):
            cell = cell_named(hand.cards[player])
            observations[player] = Observation(
                line, cell, not always and played_on, not always and not played_on
            )
        else:
            observations[player] = Observation(line)
    return {player: observation for player, observation in observations.items() if observation.line}


def cell_named(cards: str) -> str:
    """
    >>> cell_named("9hAh"), cell_named("TcTd")
    ('A9s', 'TT')
    """
    high, low = sorted(cards[::2], key=_RANKS.index, reverse=True)
    return high + low + ("" if high == low else "s" if cards[1] == cards[3] else "o")


def outline(line: Choices) -> str:
    """What lines have in common that a player would call the same: seats, actions and kind of game, but not sizes."""
    steps = [f"{each.seat}{each.kind}{each.raiser}{action}" for each, action in line]
    for first, _ in line[:1]:
        game = {
            "short": first.depth < 2,
            "early": first.early,
            "heads-up": first.heads_up,
            "antes": first.antes,
        }
        steps[:0] = [name for name, applies in game.items() if applies]
    return " ".join(steps)


def _kind(raises: int, callers: int, before: str | None) -> int:
    if raises < 2:
        name = (
            ("unopened", "limped")[callers > 0]
            if not raises
            else "raise of own limp"
            if before
            else ("open", "open and call")[callers > 0]
        )
    else:
        name = "4-bet" if raises > 2 else "3-bet" if before == "raised" else "cold 3-bet"
    return KINDS.index(name)
