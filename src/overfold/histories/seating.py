"""Each player's seat, from the button and the seats' numbers.

The order of action is no guide: a straddle changes it, and a player who is all-in by a post never acts. It is used
only for what a hand does not print.
"""

import bisect

from overfold.game.terms import Seat, seats_for
from overfold.histories.replay import Replay

_Blinds = dict[str, int]
"""Each player's first live post, in the order printed."""


def seats_of(replay: Replay) -> dict[str, Seat]:
    """Of everyone who was dealt in, clockwise from the button's left."""
    players, blinds = _from_the_button(replay), _blinds(replay)
    pair, small_blind = _plain_blinds(replay, players, blinds), True
    if len(players) == 2:
        return _heads_up(replay, players, blinds, pair[0] if pair else None)
    if pair:
        # Whoever sat down just past the button acts last, and so has it.
        if pair != (players[0], players[1]):
            players = [*pair, *(player for player in _starting_at(pair[0], players) if player not in pair)]
    elif len(players) > 2:
        if replay.hand.button is None:
            players = _starting_at(_first_seat(replay, players, blinds), players)
        small_blind = not _small_blind_is_missing(replay, players, blinds)
    return dict(zip(players, seats_for(len(players), small_blind=small_blind), strict=False))


def _starting_at(player: str, players: list[str]) -> list[str]:
    start = players.index(player)
    return players[start:] + players[:start]


def _from_the_button(replay: Replay) -> list[str]:
    """Where its seat is empty, the last player before it comes last."""
    numbers, button = replay.hand.seat_numbers, replay.hand.button or 0
    players = sorted([player for player in numbers if player in replay.paid], key=numbers.__getitem__)
    start = bisect.bisect(players, button, key=numbers.__getitem__)
    players = players[start:] + players[:start]
    if len(players) < len(replay.paid):
        _place_latecomers(players, _turns(replay))
    return players


def _place_latecomers(players: list[str], turns: list[str]) -> None:
    """Someone who sat down after the seats were listed is on the left of whoever acts before them."""
    for player in turns:
        if player not in players:
            right = next((each for each in reversed(_starting_at(player, turns)) if each in players), None)
            players.insert(players.index(right) + 1 if right in players[:-1] else 0, player)


def _blinds(replay: Replay) -> _Blinds:
    blinds: _Blinds = {}
    for _, player, verb, chips in replay.hand.actions:
        if verb == "blind":
            blinds.setdefault(player, chips or 0)
        elif len(blinds) > 1 and verb != "ante":
            break
    return blinds


def _plain_blinds(replay: Replay, players: list[str], blinds: _Blinds) -> tuple[str, str] | None:
    """The small blind and the big, where the first two posts can only be those. Either may be printed first."""
    if len(blinds) < 2:
        return None
    small, big, *_ = blinds
    if blinds[big] < blinds[small]:
        small, big = big, small
    if blinds[small] >= min(replay.hand.big_blind, blinds[big]):
        return None
    ring = _starting_at(small, players)
    if blinds.get(ring[1], 0) >= replay.hand.big_blind:  # A newcomer's post may be printed before it.
        return small, ring[1]
    # The big blind may pass over someone who sits out. A player who never acts may be all-in by it.
    if ring[1] != big and any(_never_acts(replay, player) for player in ring[: ring.index(big)]):
        return None
    return small, big


def _heads_up(replay: Replay, players: list[str], blinds: _Blinds, small: str | None) -> dict[str, Seat]:
    """The button posts the small blind, but for some sites' early years, when it posted the big one."""
    other, button = players
    if small and _never_acts(replay, small):  # It may as well be a big blind that is all-in for less.
        small = None
    if replay.hand.button is not None and replay.hand.seat_numbers.get(button) == replay.hand.button:
        return {other: Seat.SB if other == small else Seat.BB, button: Seat.BTN}
    # Nobody has a printed button. In a bomb pot it acts second.
    if other == (small or next(iter(blinds), None) or _turns(replay)[1]):
        other, button = button, other
    return {other: Seat.BB, button: Seat.BTN}


def _first_seat(replay: Replay, players: list[str], blinds: _Blinds) -> str:
    """Where no button is printed: the first to post, or in a bomb pot, the first to act."""
    if not blinds:
        return _turns(replay)[0]
    first = next(iter(blinds))
    right = players[players.index(first) - 1]
    if blinds[first] >= replay.hand.big_blind and right not in blinds and _never_acts(replay, right):
        return right  # The ante took all that the small blind had.
    return first


def _small_blind_is_missing(replay: Replay, players: list[str], blinds: _Blinds) -> bool:
    """Whether the player on the button's left is the big blind, as when last hand's big blind has left."""
    first, second = players[:2]
    if first not in blinds:
        return False
    whole = blinds[first] >= replay.hand.big_blind
    if second not in blinds:  # Unless the ante took all that the big blind had.
        return whole or not _never_acts(replay, second)
    if blinds[second] != blinds[first]:  # The second is a straddle, or a big blind that is all-in for less.
        return whole and blinds[second] > blinds[first]
    turns = _turns(replay)  # The second is a newcomer under the gun, or the game has equal blinds.
    all_in = _never_acts(replay, first) and replay.paid[first] == replay.hand.stacks[first]
    return whole and not all_in and turns.index(second) < turns.index(first)


def _turns(replay: Replay) -> list[str]:
    """Everyone, in the order of their first decisions, and then those who had none."""
    acting = [move.player for move in replay.moves]
    return list(dict.fromkeys(acting + [action.player for action in replay.hand.actions]))


def _never_acts(replay: Replay, player: str) -> bool:
    return all(move.player != player for move in replay.moves)
