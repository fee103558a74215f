"""GGPoker and ClubGG, which print the PokerStars grammar and give everyone but the hero a throw-away name."""

import re

from overfold.histories.hand import Hand
from overfold.histories.readers import pokerstars
from overfold.histories.readers.readings import settled
from overfold.histories.readers.stars_grammar import parse
from overfold.histories.readers.stars_header import MONEY, REST_OF_HEADER, identify
from overfold.histories.text import amount

__all__ = ["START", "WHOLE_STARTS", "identify", "read"]

START = r"Poker Hand #(?:tour_|ring_|[A-Z]*)\d"
WHOLE_STARTS = [rf"Poker(?<!GGPoker)(?<!Run It Once Poker) Hand #(?=[A-Z]|tour_|ring_){REST_OF_HEADER}"]
"""Its numbers begin with letters. Other brands end in Poker too."""

_CLUB = ("Poker Hand #tour_", "Poker Hand #ring_")
_BEHEADED = re.compile(r"Poker Hand #\d+:")
_TAX = re.compile(rf"\| Tax ({MONEY})")


def read(text: str) -> Hand:
    if _BEHEADED.match(text) and ": Hero (" not in text:
        # Release 0.1 took the start off brands such as PPPoker. The next hand's was left at the end of the text.
        rest, _, start = text.rpartition("\n")
        return pokerstars.read(start + rest if start.isalpha() else "PP" + text)
    hand, doubts = parse(text, "clubgg" if text.lstrip().startswith(_CLUB) else "ggpoker")
    hand.anonymous = True
    if "Hero" in hand.stacks:
        hand.hero = "Hero"
    if hand.tournament:
        _follow_blinds(hand)
    if tax := _TAX.search(text, text.rfind("Total pot")):
        _add_tax(hand, amount(tax[1]))
    return settled(hand, doubts)


def _add_tax(hand: Hand, tax: int) -> None:
    """A printed tax is usually taken from the pot, but now and then the winner is paid as if there were none."""
    if hand.rake is not None and sum(hand.won.values()) + hand.rake != hand.pot:
        hand.rake += tax


def _follow_blinds(hand: Hand) -> None:
    """The header of a level's last hand names the next level, so two whole blinds are the better witness."""
    blinds = [blind.amount for blind in hand.with_verb("blind") if blind.amount]
    if len(blinds) == 2 and blinds[1] == 2 * blinds[0]:
        hand.big_blind = blinds[1]
