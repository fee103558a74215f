"""Which presets stand for the two players' ranges, given what happened before the flop."""

from overfold.histories.bets import seats_of
from overfold.histories.hand import PREFLOP
from overfold.histories.replay import Replay

_EARLY = ("UTG", "HJ")


def assumed_range(replay: Replay, player: str) -> str:
    """The name of the nearest preset, or ``random`` where nobody had a choice."""
    seats = seats_of(replay)
    moves = [move for move in replay.moves if move.street == PREFLOP]
    raisers = [move.player for move in moves if move.word in ("bet", "raise")]
    own = [move.word for move in moves if move.player == player]
    if not own:
        return "random"
    seat, limp = seats.get(player, "UTG"), "sb_limp" if seats.get(player) == "SB" else "open_limp"
    if not raisers:
        return "bb_check_vs_limp" if own == ["check"] else limp
    opener, raised_last = seats.get(raisers[0], "UTG"), raisers[-1] == player
    if len(raisers) > 2:
        return "any_4bet" if raised_last else "call_vs_4bet"
    if len(raisers) == 2:
        return _three_bet(seat, opener) if raised_last else _call_of_three_bet(seat)
    if raised_last:
        limped = next(move for move in moves if move.word != "fold").word == "call"
        return "raise_vs_limp" if limped or seat == "BB" else f"{seat.lower()}_open"
    if len(own) > 1:
        return limp
    if seat == "BB":
        return f"bb_call_vs_{opener.lower()}"
    return "btn_call_vs_utg" if opener in _EARLY else "btn_call_vs_co"


def _three_bet(seat: str, opener: str) -> str:
    if seat not in ("SB", "BB"):
        return "btn_3bet_vs_utg" if opener in _EARLY else "btn_3bet_vs_co"
    if opener in _EARLY:
        return "sb_3bet_vs_utg"
    return "sb_3bet_vs_btn" if seat == "SB" else "bb_3bet_vs_sb" if opener == "SB" else "bb_3bet_vs_btn"


def _call_of_three_bet(seat: str) -> str:
    late = {
        "CO": "co_call_vs_3bet",
        "BTN": "btn_call_vs_sb_3bet",
        "SB": "sb_call_vs_bb_3bet",
        "BB": "co_call_vs_3bet",
    }
    return late.get(seat, "utg_call_vs_3bet")
