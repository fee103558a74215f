"""PartyPoker's blinds. Older tournament hands do not print who posts, and cash hands may leave out a late post."""

import re

from overfold.game.terms import PREFLOP
from overfold.histories.hand import Hand, HandError, PrintedAction
from overfold.histories.readers.dealing import SeatLine
from overfold.histories.text import amount

_NUMBER = r"[^\s\d(/]?\d(?:[\d.,'’\xa0]| (?=\d{3}))*"
_LEVEL = re.compile(rf"(?:Blinds|Blinds-Antes|Stakes) ?\(({_NUMBER})/({_NUMBER})")
_STAKES = re.compile(rf"({_NUMBER})/({_NUMBER})")


def printed(lines: list[str], *, fixed_limit: bool) -> tuple[int, int]:
    """The small and the big blind, or zeros where the heading gives only a buy-in."""
    # The level under the seats is the one in force: the heading's may be the one before.
    level = next(filter(None, map(_LEVEL.match, lines)), None)
    if not (found := level or _LEVEL.search(lines[1]) or _STAKES.match(lines[1])):
        return 0, 0
    low, high = amount(found[1]), amount(found[2])
    if fixed_limit and not found[0].startswith("Blinds"):  # These are the small and the big bet.
        return low // 2, low
    return low, high


def post(hand: Hand, seats: list[SeatLine], small_blind: int) -> None:
    """Put in the posts that follow from the button. The replay holds them to the printed calls and winnings."""
    if (button := hand.button) is None or len(seats) < 2:
        raise HandError("does not say who posts the blinds")
    from_button = sorted(seats, key=lambda seat: (seat.number <= button, seat.number))
    order = [seat.player for seat in from_button]
    opener = next((action.player for action in hand.actions if action.verb != "ante"), None)
    if len(order) == 2:
        due = {order[1]: small_blind, order[0]: hand.big_blind}
    elif opener == order[1]:  # The small blind has just been knocked out.
        due = {order[0]: hand.big_blind}
    else:
        due = {order[0]: small_blind, order[1]: hand.big_blind}
    antes = {ante.player: ante.amount or 0 for ante in hand.with_verb("ante")}
    posts = [
        PrintedAction(PREFLOP, player, "blind", min(blind, (hand.stacks[player] or 0) - antes.get(player, 0)))
        for player, blind in due.items()
    ]
    hand.actions[len(antes) : len(antes)] = posts


def post_unprinted(hand: Hand, small_blind: int) -> None:
    """Whoever checks before the flop without a post has posted a big blind, and perhaps a dead small blind.

    The rake is not printed and could hide the dead one, so it is put in only where the winnings prove it.
    """
    posted = {blind.player: blind.amount for blind in hand.with_verb("blind")}
    checked = [check.player for check in hand.with_verb("check") if check.street == PREFLOP]
    silent = [player for player in checked if player not in posted]
    if not (silent and posted and hand.won):
        return
    small_blind = next((chips for chips in posted.values() if chips and chips < hand.big_blind), small_blind)
    live = hand.big_blind + sum(action.amount or 0 for action in hand.actions)
    if len(silent) > 1 or not small_blind or sum(hand.won.values()) <= live:
        raise HandError(f"does not say what {silent[0]} posted")
    hand.actions[len(posted) : len(posted)] = [
        PrintedAction(PREFLOP, silent[0], "ante", small_blind),
        PrintedAction(PREFLOP, silent[0], "blind", hand.big_blind),
    ]
