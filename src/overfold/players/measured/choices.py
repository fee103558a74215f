"""The lines in a hand, and what it shows of the cards behind them."""

import bisect
import math
from collections import Counter
from typing import NamedTuple

from overfold.game.line import KINDS, Line
from overfold.game.terms import PREFLOP, SIX_MAX, Seat, seats_for
from overfold.histories.description import describe
from overfold.histories.replay import Move, Replay

FOLD, CALL, RAISE = range(3)
"""A check counts as a call."""
SEATS = SIX_MAX
"""At a larger table ``early`` tells apart the seats that count as under the gun."""
NOBODY = len(SEATS)
_AFTER_THE_FLOP = {seat: turn for turn, seat in enumerate(seats_for(len(Seat)))}
PRICE_STEPS = 40
_DEPTHS = (15, 30, 60, 150)  # Big blinds.
_BANDS = (0.5, 0.9, 1.4, 2.5)  # Of a raise, in pots after calling.
OVERSIZED, SHOVE = len(_BANDS), len(_BANDS) + 1
"""The last two bands. A shove is any raise to half the effective stack or more."""
_RANKS = "23456789TJQKA"


class Situation(NamedTuple):
    """Small whole numbers, so that like situations are equal."""

    seat: int
    kind: int
    """What is faced, by its place in ``KINDS``."""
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


class RaiseSize(NamedTuple):
    band: int
    room: int
    """A raise all-in would be about 2 to this power, in pots."""


class Choice(NamedTuple):
    situation: Situation
    action: int
    size: RaiseSize | None = None
    """Of a raise. Without one, a raise of any size is meant."""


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
    hand, blind = replay.hand, replay.hand.big_blind or 1
    stacks = {player: (hand.stacks[player] or 100 * blind) / blind for player in replay.paid}
    return choices_in(describe(replay).line, replay.moves, stacks, blind, antes=bool(hand.with_verb("ante")))


def choices_in(
    line: Line, moves: list[Move], stacks: dict[str, float], blind: int, *, antes: bool
) -> dict[str, Choices]:
    """Each player's. The ``moves`` hold the chips at each step, and ``stacks`` are in big blinds of ``blind`` chips."""
    choices: dict[str, Choices] = dict.fromkeys(stacks, ())
    heads_up, left = len(stacks) == 2, dict(stacks)
    seats = [step.seat for step in line.steps]
    # Heads-up, the button is the small blind, but has position.
    places = [SEATS.index(Seat.SB if heads_up and seat == Seat.BTN else seat.six_max) for seat in seats]
    for acted, (move, place, facing) in enumerate(zip(moves, places, line.facings(), strict=False)):
        player, call = move.player, min(move.faced - move.wager, move.behind)
        raiser, in_position, all_in = NOBODY, False, call == move.behind
        if facing.last_raise is None:
            others = max(stack for other, stack in stacks.items() if other != player)
        else:
            last, raiser = moves[facing.last_raise], places[facing.last_raise]
            others = stacks[last.player]
            in_position = _AFTER_THE_FLOP[seats[acted]] > _AFTER_THE_FLOP[seats[facing.last_raise]]
            all_in |= last.total - last.wager == last.behind and move.players == 2
        situation = Situation(
            place,
            KINDS.index(facing.kind),
            raiser,
            min(facing.callers, 2),
            int(in_position),
            max(round(PRICE_STEPS * call / (move.pot + move.middle + call)), 1) if call else 0,
            int(all_in),
            bisect.bisect(_DEPTHS, min(stacks[player], others)),
            min(max(len(stacks) - 6 - acted, 0), 4),
            int(heads_up),
            int(antes),
        )
        if move.word in ("bet", "raise") and not all_in:
            deepest = max((stack for other, stack in left.items() if other != player), default=0)
            choice = Choice(situation, RAISE, _size_of(move, min(stacks[player], deepest) * blind))
        elif move.word == "fold" and call:
            choice = Choice(situation, FOLD)
            del left[player]
        else:
            choice = Choice(situation, CALL)
        choices[player] += (choice,)
    return choices


def _size_of(move: Move, effective: float) -> RaiseSize:
    pot = max(move.pot + move.middle + move.faced - move.wager, 1)
    room = min(round(math.log2(max((effective - move.faced) / pot, 1))), 6)
    if move.total >= effective / 2:
        return RaiseSize(SHOVE, room)
    return RaiseSize(bisect.bisect(_BANDS, (move.total - move.faced) / pot), room)


def any_size(line: Choices) -> Choices:
    return tuple(Choice(situation, action) for situation, action, _ in line)


def observations_of(replay: Replay) -> dict[str, Observation]:
    """Cards that a player chose to show are left out, since who shows what cannot be known."""
    hand, lines = replay.hand, lines_of(replay)
    # Some sites and files give everyone's cards. An opponent's folded hand tells those from a showdown of all.
    all_known = lines.keys() <= hand.cards.keys() and bool(lines.keys() - replay.left - {hand.hero})
    played_on = bool(replay.moves) and replay.moves[-1].street != PREFLOP
    observations = {}
    for player, line in lines.items():
        always, showdown = all_known or player == hand.hero, len(replay.left) > 1 and player in replay.left
        if line and player in hand.cards and (always or showdown):
            biased, by_all_in = not always and played_on, not always and not played_on
            observations[player] = Observation(line, cell_named(hand.cards[player]), biased, by_all_in)
        elif line:
            observations[player] = Observation(line)
    return observations


def cell_named(cards: str) -> str:
    """
    >>> cell_named("9hAh"), cell_named("TcTd")
    ('A9s', 'TT')
    """
    high, low = sorted(cards[::2], key=_RANKS.index, reverse=True)
    return high + low + ("" if high == low else "s" if cards[1] == cards[3] else "o")


def outline(line: Choices) -> str:
    """What lines have in common that a player would call the same: seats, actions and kind of game.

    Of sizes it has only a ``!`` after an oversized raise or a shove.
    """
    if not line:
        return ""
    first = line[0].situation
    game = {"short": first.depth < 2, "early": first.early, "heads-up": first.heads_up, "antes": first.antes}
    steps = [
        f"{each.seat}{each.kind}{each.raiser}{action}{'!' if size and size.band >= OVERSIZED else ''}"
        for each, action, size in line
    ]
    return " ".join([name for name, applies in game.items() if applies] + steps)
