"""Who sat where, and how each player came to the flop. The audit and the review both go by this."""

import math
from typing import Literal, NamedTuple

from overfold.game.terms import PREFLOP, Matchup, PotType, Seat, Street
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay
from overfold.text.display import chips

Role = Literal[
    "no choice",  # All-in by a post, or in a bomb pot.
    "check",
    "limp",  # Also a limp and then a call of one raise.
    "open",
    "raise limpers",
    "call",
    "3-bet",
    "call 3-bet",
    "4-bet",  # Or any later raise.
    "call 4-bet",
]

_BY_RAISES = ("limped", str(PotType.OPEN), str(PotType.THREE_BET), "4-bet")
POTS = (*_BY_RAISES, "bomb")

_BLINDS, _LATE_SEATS = (Seat.BB, Seat.SB), (Seat.BTN, Seat.CO, Seat.HJ)
_POT_TYPES: dict[Role, PotType] = {"call": PotType.OPEN, "call 3-bet": PotType.THREE_BET}


class Description(NamedTuple):
    seats: dict[str, Seat]
    entered: list[Move]
    """Everything before the flop but the folds."""
    raisers: list[str]
    bomb: bool = False
    """Whether everyone saw the flop for an ante."""

    @property
    def pot_type(self) -> str:
        """By the number of raises before the flop: one of ``POTS``."""
        return POTS[-1] if self.bomb else _BY_RAISES[min(len(self.raisers), len(_BY_RAISES) - 1)]

    @property
    def opener(self) -> Seat | None:
        """Where the first raise came from."""
        return self.seats[self.raisers[0]] if self.raisers else None

    @property
    def matchup(self) -> Matchup | None:
        """Only where nobody limped, and the one call ended the betting."""
        raisers = self.raisers
        if not raisers or len(self.entered) != len(raisers) + 1 or self.entered[-1].word != "call":
            return None
        caller = self.entered[-1].player
        pot_type = _POT_TYPES.get(self.role(caller))
        return Matchup(self.seats[caller], self.seats[raisers[-1]], pot_type) if pot_type else None

    def role(self, player: str) -> Role:
        """Of a player who saw the flop."""
        own, raisers = [move.word for move in self.entered if move.player == player], self.raisers
        if not own:
            return "no choice"
        if not raisers:
            return "check" if own == ["check"] else "limp"
        raised_last = raisers[-1] == player
        if len(raisers) > 2:
            return "4-bet" if raised_last else "call 4-bet"
        if len(raisers) == 2:
            return "3-bet" if raised_last else "call 3-bet"
        if raised_last:
            limped = self.entered[0].word == "call" or self.seats[player] == Seat.BB
            return "raise limpers" if limped else "open"
        return "limp" if len(own) > 1 else "call"


def describe(replay: Replay) -> Description:
    preflop = [move for move in replay.moves if move.street == PREFLOP]
    entered = [move for move in preflop if move.word != "fold"]
    if not entered and not replay.hand.with_verb("blind"):
        return Description(_seats_by_the_flop(replay), [], [], bomb=True)
    return Description(
        _seats(replay, preflop), entered, [move.player for move in entered if move.word in ("bet", "raise")]
    )


def _seats(replay: Replay, preflop: list[Move]) -> dict[str, Seat]:
    """From the order of the blinds and of the first actions."""
    order = list(dict.fromkeys(move.player for move in preflop))
    posted = replay.hand.with_verb("blind")
    posts, sizes = [post.player for post in posted], [post.amount or 0 for post in posted]
    # Some sites print the big blind first. A second post that is smaller may also be a big blind that is all-in.
    if len(sizes) > 1 and sizes[1] < sizes[0] >= min(
        replay.hand.big_blind, replay.hand.stacks[posts[0]] or math.inf
    ):
        posts[:2] = posts[1::-1]
    blinds = posts[:1] if sizes[:1] and min(sizes[:2]) >= replay.hand.big_blind else posts[:2]
    seats = dict(zip(blinds[::-1], _BLINDS, strict=False))
    straddlers = [player for player in order if player in posts[len(blinds) :]]
    others = [player for player in order if player not in seats]
    if others and straddlers[-1:] == others[-1:]:  # A straddler acts last, but sits first.
        others.insert(0, others.pop())
    if not others and len(blinds) == 2:
        return {blinds[0]: Seat.BTN, blinds[1]: Seat.BB}
    return dict.fromkeys(others, Seat.UTG) | dict(zip(others[::-1], _LATE_SEATS, strict=False)) | seats


def _seats_by_the_flop(replay: Replay) -> dict[str, Seat]:
    order = list(dict.fromkeys(move.player for move in replay.moves if move.street != PREFLOP))
    blinds = dict(zip(order[:-1], _BLINDS[::-1] if order[2:] else _BLINDS, strict=False))
    return dict.fromkeys(order, Seat.UTG) | dict(zip(order[::-1], _LATE_SEATS, strict=False)) | blinds


def told(replay: Replay, *, until: Street | None = None, player: str = "") -> dict[str, list[str]]:
    """The moves by street, in big blinds, before ``until`` or up to a ``player``'s fold.

    Before the flop, others' folds are left out.
    """
    seats, blind, steps = describe(replay).seats, replay.hand.big_blind or UNIT, dict[str, list[str]]()
    for move in replay.moves:
        if move.street == until:
            break
        if move.street != PREFLOP or move.word != "fold" or move.player == player:
            amount = f" {'to ' * (move.word == 'raise')}{chips(round(move.total / blind, 1))}"
            words = f"{seats.get(move.player, '?')} {move.word}s{amount * (move.word in ('bet', 'raise'))}"
            steps.setdefault(str(move.street), []).append(words)
        if (move.player, move.word) == (player, "fold"):
            break
    return steps
