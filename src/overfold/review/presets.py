"""Which preset stands for a player's range, given how they came to the flop."""

from overfold.game.line import Line, Role
from overfold.game.terms import Seat

_ANY_SEAT: dict[Role, str] = {
    "no choice": "random",
    "check": "bb_check_vs_limp",
    "raise limpers": "raise_vs_limp",
    "4-bet": "any_4bet",
    "call 4-bet": "call_vs_4bet",
}
_CALLS_OF_A_THREE_BET = {
    Seat.UTG: "utg_call_vs_3bet",
    Seat.HJ: "utg_call_vs_3bet",
    Seat.CO: "co_call_vs_3bet",
    Seat.BTN: "btn_call_vs_sb_3bet",
    Seat.SB: "sb_call_vs_bb_3bet",
    Seat.BB: "co_call_vs_3bet",
}
# Equilibrium raises or folds many of the hands with which real players make these moves.
_PASSIVE = ("sb_limp", "bb_check_vs_limp", "btn_call_vs_utg", "btn_call_vs_co", "call_vs_4bet")


def assumed_range(line: Line, player: str) -> str:
    """The name of the nearest preset, or of its model-written range where that is far truer of real players."""
    name = _nearest_preset(line, player)
    return f"written_{name}" if name in _PASSIVE else name


def _nearest_preset(line: Line, player: str) -> str:
    """It is ``random`` where the player had no choice."""
    role = line.role(player)
    if role in _ANY_SEAT:
        return _ANY_SEAT[role]
    seat = next(step.seat.six_max for step in line.steps if step.player == player)
    opener = next((step.seat.six_max for step in line.raises), None)
    early = opener in (Seat.UTG, Seat.HJ)
    match role, seat:
        case "limp", _:
            return "sb_limp" if seat == Seat.SB else "open_limp"
        case "open", _:
            return f"{seat}_open".lower()
        case "call", Seat.BB:
            return f"bb_call_vs_{opener}".lower()
        case "call", _:
            return "btn_call_vs_utg" if early else "btn_call_vs_co"
        case "3-bet", Seat.SB | Seat.BB if early:
            return "sb_3bet_vs_utg"
        case "3-bet", Seat.SB:
            return "sb_3bet_vs_btn"
        case "3-bet", Seat.BB:
            return "bb_3bet_vs_sb" if opener == Seat.SB else "bb_3bet_vs_btn"
        case "3-bet", _:
            return "btn_3bet_vs_utg" if early else "btn_3bet_vs_co"
    return _CALLS_OF_A_THREE_BET[seat]
