"""The first line of a hand in the PokerStars grammar: its number, game, stakes and date."""

import functools
import re

from overfold.histories.hand import Hand, HandError, Limit
from overfold.histories.readers.common import limit_named
from overfold.histories.text import amount, captured, currency_by_sign, moment

MONEY = r"[^\d\s()/-]{0,3}\d[\d.,]*(?: ?[$€£])?"

REST_OF_HEADER = r"(?=\w{1,40}: [^\n]{0,300}? [-\u2013\u2014] \d{4}[/-]\d)"
"""What follows the ``#`` of a first line, up to its date."""

_ID = re.compile(r"#(\w+)")
_HEADER = re.compile(r"[^#]*#(\w+):(.*?[)\d]) ++- ++(\d{4})[/-](\d\d?)[/-](\d\d?)[ T-]+([\d:]+)")
# Club and tournament names are free text, so the game is what stands directly before the level and stakes.
_HOLDEM = re.compile(
    r"hold['’]?em +(?:pot limit pre-flop, )?(no |pot |)(?:fixed )?limit(?: post-flop)?\)?"
    rf" *(?:-[\w ,]*)?\(({MONEY})/({MONEY})(.{{0,200}})\)$",
    re.IGNORECASE,
)
_LIMIT_FIRST = re.compile(r"((?:no |pot |fixed )?limit) (?:texas )?hold['’]?em", re.IGNORECASE)
_SHORT_NAME = re.compile(r"\b[NPF]LHE?(?= (?:no |pot |fixed )?limit)", re.IGNORECASE)
_CODE_ALONE = re.compile(r"\bNLHE?(?= \(| - )")
_BARE_STAKES = re.compile(rf"Hold['’]?em ({MONEY}/{MONEY})$")
"""BetOnline's tournaments name no limit."""
_VARIANT = re.compile(r"(6\+|short ?deck|split|swap) $", re.IGNORECASE)
_OTHER_GAME = re.compile(r"omaha|stud|razz|draw|badugi|courchevel|fusion|short ?deck", re.IGNORECASE)
_CODE = re.compile(r"\b([A-Z]{3})\b")


def identify(text: str) -> str:
    return captured(_ID, text.lstrip().partition("\n")[0])


def begin(line: str, site: str) -> Hand:
    """A hand with all that its first line tells, and nobody seated yet."""
    found = _HEADER.match(line.replace("\u2013", "-").replace("\u2014", "-"))  # As a word processor saves it.
    if not found:
        raise HandError("is cut short, or its first line cannot be read")
    number, game, year, month, day, clock = found.groups()
    return Hand(site, number, moment(year, month, day, clock), *terms_of(game), stacks={})


@functools.lru_cache(maxsize=1 << 10)
def terms_of(game: str) -> tuple[Limit, bool, str, int]:
    """The limit, whether it is a tournament, the currency and the big blind."""
    game = _CODE_ALONE.sub("Hold'em No Limit", _SHORT_NAME.sub("Hold'em", game))
    game = _BARE_STAKES.sub(r"Hold'em No Limit (\1)", _LIMIT_FIRST.sub(r"Hold'em \1", game))
    found = _HOLDEM.search(game)
    if not found:
        others = _OTHER_GAME.findall(game.replace("PLO", "Omaha"))
        raise HandError(
            f"is {others[-1].title()}, not hold'em" if others else "is not a known kind of hold'em"
        )
    if variant := _VARIANT.search(game, 0, found.start()):
        raise HandError(f"is {variant[1]} hold'em, which has other rules")
    kind, low, high, note = found.groups()
    limit = limit_named(kind)
    tournament = "tournament #" in game.lower()
    big_blind = amount(low if limit == "limit" else high)  # Limit stakes name the bets, not the blinds.
    currency = captured(_CODE, note) or currency_by_sign(low + high)
    return limit, tournament, "" if tournament else currency, big_blind
