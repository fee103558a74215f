"""The chances that trackers count, as bits of a player's *marks*, and who had and took those before the flop."""

import functools

from overfold.game.line import Line, Step
from overfold.game.terms import Seat, Word
from overfold.histories.replay import Move

HABITS = (
    "vpip",
    "pfr",
    "three_bet",
    "continuation_bet",
    "turn_barrel",
    "river_barrel",
    "open",
    "limp",
    "limp_behind",
    "cold_call",
    "squeeze",
    "steal",
    "fold_to_steal",
    "fold_to_three_bet",
    "went_to_showdown",
    "won_at_showdown",
)
COULD = {habit: 1 << 2 * place for place, habit in enumerate(HABITS)}
"""The bit which says that the player had the chance."""
DID = {habit: bit << 1 for habit, bit in COULD.items()}
"""And that they took it."""
HABIT_BITS = 2 * len(HABITS)

_STEALING, _BLINDS = (Seat.CO, Seat.BTN, Seat.SB), (Seat.SB, Seat.BB)
_Choice = tuple[int, Seat, Word, bool, bool]
"""A player's number, their seat, what they did, whether they had anything to call, and whether chips to raise."""


def mark(habit: str, *, taken: bool) -> int:
    """The bits of one chance."""
    return COULD[habit] | DID[habit] if taken else COULD[habit]


def preflop_marks(moves: list[Move], seats: dict[str, Seat]) -> dict[str, int]:
    """Of everyone with a seat, from the moves before the flop."""
    numbers = {player: number for number, player in enumerate(seats)}
    choices = [
        (numbers[player], seats[player], word, wager < faced, wager + behind > faced)
        for _, player, word, _, wager, behind, faced, _, _, _ in moves
    ]
    return dict(zip(seats, _marks_by_number(tuple(choices), len(seats)), strict=True))


@functools.lru_cache(maxsize=1 << 12)
def _marks_by_number(choices: tuple[_Choice, ...], players: int) -> tuple[int, ...]:
    """Without names and sizes, most hands repeat a few hundred lines."""
    steps = (Step(str(who), seat, word, float(word in ("bet", "raise"))) for who, seat, word, *_ in choices)
    line, marks, steal = Line(tuple(steps)), [0] * players, False
    for (who, seat, word, owes, can_raise), (kind, *_) in zip(choices, line.facings(), strict=True):
        raises, calls, folds = word in ("bet", "raise"), word == "call", word == "fold"
        first_in, cold = kind == "unopened", kind in ("open", "open and call")
        for habit, chance, taken in (
            ("vpip", True, raises or calls),
            ("pfr", True, raises),
            ("open", first_in and can_raise, raises),
            ("steal", first_in and can_raise and seat in _STEALING, raises),
            ("limp", first_in and owes, calls),
            ("limp_behind", kind == "limped" and owes, calls),
            ("cold_call", cold, calls),
            ("three_bet", (cold or kind == "raise of own limp") and can_raise, raises),
            ("squeeze", kind == "open and call" and can_raise, raises),
            ("fold_to_steal", kind == "open" and steal and seat in _BLINDS, folds),
            ("fold_to_three_bet", kind == "3-bet", folds),
        ):
            if chance:
                marks[who] |= mark(habit, taken=taken)
        if first_in:
            steal = raises and seat in _STEALING
    return tuple(marks)
