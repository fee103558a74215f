"""PokerStars, and any room or converter that prints its grammar under its own name."""

import re

from overfold.game.terms import PREFLOP
from overfold.histories.hand import RAISING, Hand, HandError
from overfold.histories.readers import betonline, stars_header
from overfold.histories.readers.readings import Doubt, settled
from overfold.histories.readers.stars_grammar import parse
from overfold.histories.readers.stars_header import REST_OF_HEADER
from overfold.histories.readers.stars_languages import LANGUAGES, in_english, language_of
from overfold.histories.replay import replay
from overfold.histories.unknown import in_english_please

__all__ = ["START", "WHOLE_STARTS", "identify", "openings", "read"]

_SITES = {
    "PokerStars": "pokerstars",
    "POKERSTARS": "pokerstars",
    "Full Tilt": "fulltilt",
    "Run It Once Poker": "runitonce",
}
"""These are known even in the middle of a line, or in a first line that is cut short."""
_KIND = r"(?: Zoom| Rush| Home Game| Home)? (?:Hand|Game|HAND|GAME) #"
_ENGLISH = [site + _KIND for site in _SITES]
_TRANSLATED = [start for language in LANGUAGES for start in language.starts]

START = "|".join(_ENGLISH + _TRANSLATED)
WHOLE_STARTS = [each + REST_OF_HEADER for each in _ENGLISH] + [each + r"(?=\d{9})" for each in _TRANSLATED]

_LONGEST_BRAND = 60
_BRAND = re.compile(rf"[ \t]*((?!Poker Hand|CoinPoker)[A-Z\d][\w.'!&-]*(?: [\w.'!&-]+){{0,3}}?){_KIND}")
_NUMBER_SIGN = re.compile(rf"#(?!\d is )(?<!PokerStars (?:Hand|Game) #){REST_OF_HEADER}")
_IS_GG = re.compile(r"Poker Hand #[A-Z]")
_POSITIONS = frozenset(("Dealer", "Small Blind", "Big Blind", "UTG"))


def openings(text: str) -> list[int]:
    """Of hands under any other brand, which must begin its line."""
    found = []
    for sign in _NUMBER_SIGN.finditer(text):
        line = text.rfind("\n", max(sign.start() - _LONGEST_BRAND, 0), sign.start()) + 1
        brand = _BRAND.fullmatch(text, line, sign.end()) if line else None
        if (
            brand
            and not any(known in brand[1] for known in (*_SITES, "CoinPoker"))
            and (brand[1] == "GGPoker" or not _IS_GG.match(text, sign.start() - 11))
        ):
            found.append(brand.start(1))
    return found


def identify(text: str) -> str:
    text = text.lstrip()
    language = language_of(text)
    return stars_header.identify(in_english(text[:1000], language) if language else text)


def read(text: str) -> Hand:
    if not (language := None if text.startswith("PokerStars") else language_of(text.lstrip())):
        return _read_english(text)
    try:
        replay(hand := _read_english(in_english(text, language)))
    except HandError as error:
        if "hold'em" in str(error) and "known" not in str(error):
            raise
        raise HandError(f"{error}. {in_english_please(language.name)}") from None
    return hand


def _read_english(text: str) -> Hand:
    if not (brand := _BRAND.match(text.lstrip())):
        raise HandError("does not begin like a PokerStars hand")
    site = _SITES.get(brand[1]) or re.sub(r"\W", "", brand[1].lower())
    hand, doubts = parse(betonline.with_folds(text) if site in betonline.SITES else text, site)
    if site in betonline.SITES:
        betonline.mend(hand, text)
    if site == "runitonce":
        _run_it_once(hand)
    else:
        # Hands converted from an anonymous site have positions for names.
        hand.anonymous = len(_POSITIONS.intersection(hand.stacks)) > 1 or hand.site == "ggpoker"
        if "Uncalled bet" in text:
            _converted_walk(hand)
        else:  # Old files and some converters print no return, and may leave the bet in the pot.
            hand.totals_hold_uncalled = None
    if "ante" in text and "posts the ante" not in text and "all-in" in text:  # A converter's antes.
        doubts += _all_ins_with_antes(hand, doubts, text) + _calls(hand)
    elif _calls_by_total(hand):
        doubts += _calls(hand)
    return settled(hand, doubts)


def _calls_by_total(hand: Hand) -> bool:
    """Whether someone who has chips in seems to call the whole bet, or more."""
    street, highest, bettors = PREFLOP, 0, set[str]()
    for on, player, verb, chips in hand.actions:
        if chips and verb != "ante":
            if on != street:
                street, highest, bettors = on, 0, set()
            if chips >= highest:
                if verb == "call" and player in bettors:
                    return True
                highest = chips
            bettors.add(player)
    return False


def _calls(hand: Hand) -> list[Doubt]:
    """A converter may print a call as the player's total, or as more than was owed or left."""
    return [
        Doubt(at, "call", [action, action._replace(verb="call to"), action._replace(amount=None)])
        for at, action in enumerate(hand.actions)
        if action.verb == "call" and action.amount
    ]


def _all_ins_with_antes(hand: Hand, doubts: list[Doubt], text: str) -> list[Doubt]:
    """A converter may forget that the ante has left the stack. All-in is a player's last action, but for a return."""
    antes = {ante.player: ante.amount or 0 for ante in hand.with_verb("ante")}
    last = {action.player: at for at, action in enumerate(hand.actions) if action.verb != "return"}
    all_in = {line.rpartition(": ")[0].strip() for line in text.split("\n") if "all-in" in line}
    found = []
    for player in sorted(all_in & antes.keys()):
        action = hand.actions[at := last[player]]
        if action.verb in RAISING and all(doubt.at != at for doubt in doubts):
            less = action._replace(amount=(action.amount or 0) - antes[player])
            found.append(Doubt(at, "all-in with the ante", [action, less], all_in=True))
    return found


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
