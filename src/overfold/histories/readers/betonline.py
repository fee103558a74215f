"""What BetOnline and its skins do in their own way, within the PokerStars grammar."""

import re

from overfold.game.terms import PREFLOP
from overfold.histories.hand import Hand
from overfold.histories.readers.stars_header import MONEY
from overfold.histories.text import amount

SITES = ("betonlinepoker", "betonline", "paynorake")

_POT = re.compile(rf"^[ \t]*+Total pot ({MONEY})", re.MULTILINE)
_LEAVES = " has left the table"


def with_folds(text: str) -> str:
    """Whoever leaves in the middle of a hand is not printed as folding."""
    lines, in_play = text.split("\n"), set()
    for at, line in enumerate(map(str.strip, lines)):
        player, _, words = line.rpartition(": ")
        if line.startswith(("*** SHOW", "*** SUMMARY", "Uncalled bet")):
            break
        if words == "folds" or words.endswith("all in"):
            in_play.discard(player)
        elif player and not words.startswith("ante"):
            in_play.add(player)
        elif (player := line.removesuffix(_LEAVES)) in in_play:
            lines[at] = f"{player}: folds"
    return "\n".join(lines)


def mend(hand: Hand, text: str) -> None:
    """Each pot is printed apart and after its rake, and a player who wins several is told only the last."""
    pots = sum(set(map(amount, _POT.findall(text))))  # Older files print each twice.
    hand.pot = pots + (hand.rake or 0)
    winners = [player for player, chips in hand.won.items() if chips]
    if len(winners) == 1:
        hand.won = {winners[0]: pots}
    if hand.tournament:  # The first line may name an earlier level.
        posts = [blind.amount or 0 for blind in hand.with_verb("blind") if blind.street == PREFLOP]
        if len(posts) == 2:
            hand.big_blind = max(2 * posts[0], posts[1])
        elif posts and posts[0] > hand.big_blind:
            hand.big_blind = posts[0]
