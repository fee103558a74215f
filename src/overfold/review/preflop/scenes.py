"""A real hand before the flop, as the solver's tables have it: in big blinds, and seat by seat."""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from overfold.errors import InputError
from overfold.game.terms import PREFLOP, Seat
from overfold.histories.replay import Move, Replay
from overfold.histories.seating import seats_of
from overfold.preflop.moments import Moment, PreflopMove
from overfold.preflop.table import DEEPEST, MOST_SEATS, PreflopTable
from overfold.theory.bet import NO_RAKE, Rake

FOLD, CALL, ALL_IN = -1.0, 0.0, math.inf
"""A scene's moves. Any other is the total of a raise."""
_UNKNOWN_STACK = 100.0
_MOST_DEAD = 3.0  # Big blinds. More, as in a cash drop, brings in more players than the trees allow for.
_POT_SLACK = 0.3  # Big blinds, for an ante that a short stack could not pay.


class House(NamedTuple):
    """All that makes a table, but for the stacks."""

    small_blind: float = 0.5
    """At 0 that seat is empty."""
    ante: float = 0.0
    dead: float = 0.0
    """A big-blind ante, a dead blind or the site's promotional money."""
    straddle: float = 0.0
    rake: Rake = NO_RAKE
    rake_without_flop: bool = False
    prizes: tuple[float, ...] = ()
    bounties: tuple[float, ...] = ()
    bounty_paid: float = 0.5


class Scene(NamedTuple):
    house: House
    stacks: tuple[float, ...]
    """By seat, after antes."""
    moves: tuple[float, ...] = ()

    @property
    def table(self) -> PreflopTable:
        return _table(self.house, self.stacks)

    @property
    def moment(self) -> Moment:
        return _moment(self)

    def after(self, move: float) -> Self:
        return self._replace(moves=(*self.moves, move))

    def history(self) -> Iterator[tuple[Self, float]]:
        """Each earlier scene, and the move that was made in it."""
        return ((self._replace(moves=self.moves[:count]), move) for count, move in enumerate(self.moves))


def move_at(moment: Moment, move: float) -> PreflopMove:
    """The nearest that is legal."""
    if move == FOLD:
        return moment.giving_up
    if move == CALL or not moment.state.can_bet_or_raise:
        return moment.passive
    return moment.raise_to(max(move, moment.state.min_raise_to))


def scene_at(
    replay: Replay, step: int, house: House, bounties: Mapping[str, float]
) -> tuple[Scene, float] | None:
    """Before a move, and that move. ``house`` gives the rake or the prizes.

    There is none where the posts or the order of play are not those of a solver's table.
    """
    hand, moves = replay.hand, replay.moves[: step + 1]
    seated = _seated(replay, moves)
    if not hand.big_blind or moves[-1].street != PREFLOP or len(seated) > MOST_SEATS:
        return None
    if house.prizes and set(seated) != replay.paid.keys():  # Every stack counts, and none may be made up.
        return None
    house, stacks = _posted(replay, seated, house)
    if house.dead + house.ante * len(seated) > _MOST_DEAD:
        return None
    if bounties:
        house = house._replace(bounties=tuple(bounties.get(player, 0.0) for player in seated))
    scene = Scene(house, stacks)
    try:
        for move in moves:
            if move.player not in seated:
                continue
            if not scene.moment.is_ending and not seated[scene.table.seat(scene.moment.player)]:
                scene = scene.after(FOLD)
            if not _fits(scene, move, seated, hand.big_blind):
                return None
            before, scene = scene, scene.after(_made(move, hand.big_blind))
    except InputError:
        return None
    return before, scene.moves[-1]


def _seated(replay: Replay, moves: Sequence[Move]) -> list[str]:
    """In the order of a table's stacks. An empty name stands for a small blind that is missing."""
    seats = seats_of(replay)
    players = list(seats)
    if len(players) == 2:
        return players[::-1]
    if Seat.SB not in seats.values():
        players.insert(0, "")
    players = players[2:] + players[:2]
    involved = {move.player for move in moves if move.word != "fold"} | {moves[-1].player}
    spare = [player for player in players[:-2] if player not in involved]
    return [player for player in players if player not in spare[: max(len(players) - MOST_SEATS, 0)]]


def _posted(replay: Replay, seated: Sequence[str], house: House) -> tuple[House, tuple[float, ...]]:
    """With the hand's blinds and antes, and the stacks that the antes leave."""
    hand, blind = replay.hand, replay.hand.big_blind
    antes, blinds = (dict.fromkeys([*replay.paid, ""], 0) for _ in range(2))
    for verb, posts in (("ante", antes), ("blind", blinds)):
        for action in hand.actions:
            if action.verb == verb:
                posts[action.player] += action.amount or 0
    paid = sorted(antes[player] for player in seated)
    ante = paid[len(paid) // 2] if paid[0] else 0
    dead = max(hand.dropped + sum(antes.values()) - ante * len(seated), 0)
    straddle = blinds[seated[0]] / blind if len(seated) > 2 else 0.0
    stacks = [
        _UNKNOWN_STACK if (stack := hand.stacks.get(player)) is None else (stack - antes[player]) / blind
        for player in seated
    ]
    small = blinds[seated[-2]] / blind or 0.5 * bool(seated[-2])  # The ante may have taken it all.
    house = house._replace(small_blind=small, ante=ante / blind, dead=dead / blind, straddle=straddle)
    return house, tuple(min(round(stack, 4), DEEPEST / 2) for stack in stacks)


def _fits(scene: Scene, move: Move, seated: Sequence[str], blind: int) -> bool:
    moment = scene.moment
    if moment.is_ending or seated[scene.table.seat(moment.player)] != move.player:
        return False
    owed = min(moment.state.faced, moment.deepest) - moment.state.wagers[moment.player]
    # The posts show before any raise. One that covers everyone is all-in here, so later pots may differ.
    same_pot = bool(moment.raisers) or abs(moment.state.pot - (move.pot + move.middle) / blind) < _POT_SLACK
    return same_pot and (move.word != "check" or owed <= 0)


def _made(move: Move, blind: int) -> float:
    if move.word in ("bet", "raise"):
        return ALL_IN if move.total - move.wager == move.behind else round(move.total / blind, 4)
    return FOLD if move.word == "fold" else CALL


@functools.lru_cache(maxsize=4096)
def _table(house: House, stacks: tuple[float, ...]) -> PreflopTable:
    whole = [stack + house.ante for stack in stacks]
    whole[-1] += house.dead
    return PreflopTable(
        whole,
        blinds=(house.small_blind, 1.0),
        ante=house.ante,
        big_blind_ante=house.dead,
        straddle=house.straddle,
        rake=house.rake,
        rake_without_flop=house.rake_without_flop,
        prizes=house.prizes,
        bounties=house.bounties,
        bounty_paid=house.bounty_paid,
    )


@functools.lru_cache(maxsize=16384)
def _moment(scene: Scene) -> Moment:
    if not scene.moves:
        return Moment(scene.table.start)
    before = _moment(scene._replace(moves=scene.moves[:-1]))
    return before.after(move_at(before, scene.moves[-1]))
