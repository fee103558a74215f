"""Ignition, Bovada and Bodog. Players go by their position in the hand, and the hero is called Hero.

In files from 2012 a raise has one figure, its total, and the streets may not be marked at all.
"""

import re
from collections.abc import Iterator

from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb, street_numbered
from overfold.histories.readers.common import add_action, unreadable
from overfold.histories.readers.events import note_event
from overfold.histories.readers.ignition_streets import with_streets
from overfold.histories.text import CURRENCIES, amount, captured, cards, lines_of, moment

WHOLE_STARTS = [rf"{site}(?:\.[a-z]+| [A-Z][A-Za-z]+)? Hand #\d" for site in ("Ignition", "Bovada", "Bodog")]
START = "|".join(WHOLE_STARTS)
HERO = "Hero"

_SUM = r"[$€£¥]?\d[\d.,]*"
_PLAYER = r"(?P<position>Dealer|Small Blind|Big Blind|UTG(?:\+\d+)?) {0,20}(?P<me>\[ME\])?"
_POSITIONS = ("Dealer", "Small Blind", "Big Blind", "UTG")
"""Seats are numbered by these, because the numbers printed in a tournament are those of its entries."""
_START = re.compile(START)
_ID = re.compile(r"Hand #(\d+)")
_DATE = re.compile(r"(\d{4})-(\d+)-(\d+) ([\d:]+)")
_LEVEL = re.compile(rf"(?:Level \d+ \(|Stakes: ){_SUM}[/-]({_SUM}\b)")
_SEAT = re.compile(rf"Seat[ +]\d+: ?{_PLAYER} \((?P<sum>{_SUM}) in chips\)")
_STREET = re.compile(
    r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*.*(\[[^\[\]]+\])|Card (?:dealt )?to (?:the )?table (.+)"
)
_BOARD = re.compile(r"^[ \t]*Board (\[.*\])", re.MULTILINE)
_TOTAL = re.compile(rf"Total Pot ?\(({_SUM})\)(.*)")
_SAID = re.compile(rf"{_PLAYER} *: (?P<said>.+)")
_ACTION = re.compile(
    r"(?P<word>folds?|checks?|calls?|bets?|raises?|all-in ?\(raise|all-in|return|hand result|posts dead|posts"
    rf"|straddles?|(?:ante/)?small blind|big blind|ante)\b(?:[^\d\[]*?(?:{_SUM} to )?(?P<sum>{_SUM})$)?"
)
_NO_CHIPS = re.compile(r"table deposit|ranking|prize|bounty|re-?buy|add-?on|.*\[|\D*$")
_VERBS: dict[str, Verb] = {
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "raise",
    "raise": "raise to",
    "all-in(raise": "raise to",
    "all-in (raise": "raise to",
    "all-in": "put",
    "return": "return",
    "ante": "ante",
}


def identify(text: str) -> str:
    return captured(_ID, text)


def read(text: str) -> Hand:
    header, *lines = list(_lines(text)) or [""]
    hand, street = _begin(header), PREFLOP
    note_event(hand, text)
    stage = "antes" if ": Ante chip" in text else "blinds"
    names: dict[str, str] = {}
    for line in lines:
        if line == "*** SUMMARY ***":
            return _finish(hand, _START.split(text.partition(line)[2])[0])
        if _START.search(line):  # Another hand is joined on in mid-line.
            break
        if said := _SAID.fullmatch(line):
            name = names.get(said["position"], said["position"])
            if said["me"] and name != HERO and said["said"].startswith("Card dealt"):
                raise HandError("has a seat list that belongs to another hand")
            _hear(hand, street, name, said["said"], stage)
        elif seat := _SEAT.fullmatch(line):
            names[seat["position"]] = _seat(hand, seat)
        elif dealt := _STREET.fullmatch(line):
            street, hand.board = street_numbered(street + 1), hand.board + cards(dealt[1] or dealt[2])
        elif line == "*** HOLE CARDS ***":
            stage = "play"
    raise HandError("is cut short")


def _lines(text: str) -> Iterator[str]:
    """The lines without their echoes. Only a side pot, or a check where streets are unmarked, truly repeats."""
    previous, marked = "", "*** FLOP" in text
    for line in lines_of(text):
        if line != previous or "-Side" in line or (": Check" in line and not marked):
            yield line
        previous = line


def _begin(header: str) -> Hand:
    if not re.search(r" HOLDEM(?:ZonePoker)?\b", header):
        game = re.search(r"OMAHA|7CARD", header)
        raise HandError(f"is {game[0] if game else 'another game'}, not hold'em")
    date, level = _DATE.search(header), _LEVEL.search(header)
    return Hand(
        site="ignition",
        id=identify(header),
        played_at=moment(*date.groups()) if date else None,
        limit="limit" if "Fixed Limit" in header else "pot-limit" if "Pot Limit" in header else "no-limit",
        tournament="Tournament #" in header,
        currency="",
        big_blind=amount(level[1]) if level else 0,
        stacks={},
        anonymous=True,
        button=0,
    )


def _seat(hand: Hand, seat: re.Match[str]) -> str:
    name = HERO if seat["me"] else seat["position"]
    if name in hand.stacks:
        raise HandError(f"has two players called {name}")
    position, _, later = seat["position"].partition("+")
    hand.seat(_POSITIONS.index(position) + int(later or 0), name, amount(seat["sum"]))
    hand.currency = CURRENCIES.get(seat["sum"][0], "")
    if seat["me"]:
        hand.hero = HERO
    return name


def _hear(hand: Hand, street: Street, name: str, said: str, stage: str) -> None:
    if said.startswith("Card dealt to a spot"):
        hand.cards[name] = cards(said.partition("[")[2])
    elif action := _ACTION.match(said.lower()):
        word = action["word"].removesuffix("s")
        if word == "hand result":
            hand.pay(name, amount(action["sum"] or ""))
        elif stage == "play" or word in ("fold", "check"):
            add_action(hand, street, name, _VERBS.get(word, "blind"), action["sum"])
        else:
            _post(hand, name, word, amount(action["sum"] or ""), antes=stage == "antes")
    elif not _NO_CHIPS.match(said.lower()):
        raise unreadable(said)


def _post(hand: Hand, name: str, word: str, chips: int, *, antes: bool) -> None:
    """Chips put in before the deal. A post that takes a whole stack is only called "All-in"."""
    if word == "big blind":
        paid = sum(ante.amount or 0 for ante in hand.with_verb("ante") if ante.player == name)
        if paid + chips < (hand.stacks.get(name) or 0):  # One that is all-in may be short.
            hand.big_blind = chips
    elif word == "all-in":
        anted = {ante.player for ante in hand.with_verb("ante")}
        word = "ante" if antes and name not in anted else "blind"
    elif word == "posts dead":  # One figure for a dead small blind and a live big one.
        live = hand.big_blind if chips > hand.big_blind else 0
        hand.add(PREFLOP, name, "ante", chips - live)
        chips = live
    hand.add(PREFLOP, name, _VERBS.get(word, "blind"), chips)


def _finish(hand: Hand, summary: str) -> Hand:
    if total := _TOTAL.search(summary):  # Zone Poker often leaves its summary empty.
        fees = re.findall(rf"\(({_SUM})\)", total[2])
        hand.pot, hand.rake = amount(total[1]), sum(map(amount, fees)) if fees else None
    if not hand.board:
        board = _BOARD.search(summary)
        hand.board, hand.actions = cards(board[1]) if board else "", with_streets(hand.actions)
    if not hand.with_verb("return"):  # An unopposed big blind stays in the pot.
        hand.totals_hold_uncalled = None
    hand.big_blind = hand.big_blind or _price_of_entry(hand)
    return hand


def _price_of_entry(hand: Hand) -> int:
    """The big blind of a cash hand in which it was posted all-in: the most put in before any raise."""
    prices = [0]
    for street, _, verb, chips in hand.actions:
        if street != PREFLOP or verb in ("raise to", "put"):
            break
        if verb in ("blind", "call"):
            prices.append(chips or 0)
    return max(prices)
