"""PokerStars, and the rooms and converters that print its grammar under their own names."""

import re

from overfold.histories.hand import Hand, HandError
from overfold.histories.readers.stars_grammar import parse
from overfold.histories.readers.stars_header import REST_OF_HEADER, identify

__all__ = ["START", "WHOLE_START", "identify", "read"]

_SITES = {
    "PokerStars": "pokerstars",
    "POKERSTARS": "pokerstars",
    "Full Tilt": "fulltilt",
    "PokerMaster": "pokermaster",
    "Run It Once Poker": "runitonce",
}
_KIND = r"(?: Zoom| Rush| Home Game| Home)? (?:Hand|Game|HAND|GAME) #"

START = f"(?:{'|'.join(_SITES)}){_KIND}"
WHOLE_START = START + REST_OF_HEADER

_BRAND = re.compile(rf"\s*({'|'.join(_SITES)}){_KIND}")
_POSITIONS = frozenset(("Dealer", "Small Blind", "Big Blind", "UTG"))


def read(text: str) -> Hand:
    brand = _BRAND.match(text)
    if not brand:
        raise HandError("does not begin like a PokerStars hand")
    hand = parse(text, _SITES[brand[1]])
    if hand.site == "runitonce":
        _run_it_once(hand)
    else:
        # Hands converted from an anonymous site have positions for names.
        hand.anonymous = len(_POSITIONS.intersection(hand.stacks)) > 1
        if "Uncalled bet" in text:
            _converted_walk(hand)
        else:  # Old files and some converters print no return, and may leave the bet in the pot.
            hand.totals_hold_uncalled = None
    return hand


def _run_it_once(hand: Hand) -> None:
    """Names change at every table, a walk's pot holds the whole blind, and early raises are the chips added."""
    hand.anonymous, hand.totals_hold_uncalled = True, None
    if hand.played_at and hand.played_at < "2019-06":
        hand.actions = [
            action._replace(verb="raise") if action.verb == "raise to" else action for action in hand.actions
        ]


def _converted_walk(hand: Hand) -> None:
    """Some converters return a walk's whole big blind and leave it out of the totals, so it is added back."""
    if hand.pot is None or len(hand.won) != 1 or hand.board:
        return
    (winner,) = hand.won
    own = [(verb, chips) for _, player, verb, chips in hand.actions if player == winner and verb != "ante"]
    if own == [("blind", hand.big_blind), ("return", hand.big_blind)]:
        hand.pot += hand.big_blind
        hand.won[winner] += hand.big_blind
        hand.totals_hold_uncalled = True
