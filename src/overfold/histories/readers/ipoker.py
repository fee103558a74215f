"""iPoker's XML: a session whose header names the game, then one ``game`` element for each hand."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, RIVER
from overfold.histories.hand import Hand, HandError, Verb, street_numbered
from overfold.histories.readers.common import limit_named
from overfold.histories.readers.events import event_named
from overfold.histories.text import amount, captured, cards, currency_by_sign, moment

_OPENING = re.compile(r"<(?:\?xml |session[\s>])")
_PARTS = re.compile(r"(?=<(?:session|game)[\s>])")
_HEADER = re.compile(r"<general>.{0,8000}?</general>", re.DOTALL)
_CODE = re.compile(r"""gamecode=["']([^"'<>]*)""")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_GAME = re.compile(
    r"(?:(?:Texas )?Hold'?em|LH \S+ x\d) (NL|SL|БЛ|No Limit|PL|ПЛ|Pot Limit|L|FL|LZ|Л|Limit)\b(.*)", re.I
)
_DATE = re.compile(r"(\d{1,4})[-/.](\d\d?|[A-Za-z]{3})[-/.](\d{1,4}) +(\d\d?:\d\d(?::\d\d)?)")
_TOURNAMENT_IN_TABLE = re.compile(r"(?:, |#)(\d{6,20})\b")
_ALIAS = re.compile(r"Player ?\d+|P\d+-\d+[A-Z]{2}")
_SMALL_BLIND, _BIG_BLIND, _SITTING_OUT = "1", "2", ("8", "9")
_VERBS: dict[str, Verb] = {
    "0": "fold",
    _SMALL_BLIND: "blind",
    _BIG_BLIND: "blind",
    "3": "call",
    "4": "check",
    "5": "raise",
    "6": "raise",
    "7": "put",
    "15": "ante",
    "23": "raise to",
}


def openings(text: str) -> list[int]:
    return [found.start() for found in _OPENING.finditer(text)]


def split(text: str) -> Iterator[str]:
    """Each game under its session's header. The file is cut as text, as it is often not one whole document."""
    header = ""
    for part in _PARTS.split(text):
        if part.startswith("<session"):
            header = found[0] if (found := _HEADER.search(part, 0, 10_000)) else ""
        elif _PARTS.match(part):
            game = part.partition("</game>")[0].partition("</session>")[0].rstrip()
            yield f"<session>\n{header}\n{game}\n</game>\n</session>"  # The replay notices missing rounds.


def identify(text: str) -> str:
    return captured(_CODE, text)


def read(text: str) -> Hand:
    session = _parse(text)
    kind = " ".join(session.findtext("general/gametype", "").split())
    if not (game := _GAME.match(kind)):
        raise HandError(f"is {quoted(kind)}, not hold'em" if kind else "does not say which game it is")
    if not identify(text):
        raise HandError("has no number")
    players = {player.get("name", ""): player for player in session.iterfind("game/general/players/player")}
    hero = session.findtext("general/nickname")
    tournament = any(session.findtext(f"general/{tag}") for tag in ("tournamentname", "tournamentcode"))
    hand = Hand(
        site="ipoker",
        id=identify(text),
        played_at=_date(session.findtext("game/general/startdate", "")),
        limit=limit_named(game[1]),
        tournament=tournament,
        currency="" if tournament else _currency(session, game[2]),
        big_blind=0,
        stacks={name: _amount(player, "chips") for name, player in players.items()},
        hero=hero if hero in players else None,
        anonymous=all(name == hero or _ALIAS.fullmatch(name) for name in players),
        # In tournaments the bets are often misprinted by an ante, and the winnings alone are an exact check.
        pot=None if tournament else sum(_amount(player, "bet") for player in players.values()),
        won={name: won for name, player in players.items() if (won := _amount(player, "win"))},
        totals_hold_uncalled=None,
    )
    if tournament:
        table = session.findtext("general/tablename", "")
        number = session.findtext("general/tournamentcode") or captured(_TOURNAMENT_IN_TABLE, table)
        hand.event = event_named(number, session.findtext("general/tournamentname", ""))
    _number_seats(hand, players)
    actions = _actions(session)
    hand.big_blind = _big_blind(session, "" if tournament or hand.limit == "limit" else game[2], actions)
    _play(hand, actions)
    _deal(hand, session)
    return hand


def _parse(text: str) -> Element:
    # The client leaves ampersands in names bare, and some copies spell out the euro sign's byte.
    text = _BARE_AMPERSAND.sub("&amp;", text).replace(r"\x80", "€")
    try:
        return fromstring(text, forbid_dtd=True)
    except (ParseError, ValueError):
        raise HandError("is cut short, or is not plain, valid XML") from None


def _number_seats(hand: Hand, players: dict[str, Element]) -> None:
    for name, player in players.items():
        if (number := player.get("seat", "")).isdecimal():
            hand.seat_numbers[name] = int(number)
            if player.get("dealer") == "1":
                hand.button = int(number)


def _actions(session: Element) -> list[tuple[int, Element]]:
    """Each action with its round, in the order played: the file groups them by player."""
    try:
        actions = [
            (int(part.attrib["no"]), act) for part in session.iter("round") for act in part.iter("action")
        ]
        return sorted(actions, key=lambda pair: (pair[0], int(pair[1].attrib["no"])))
    except (KeyError, ValueError):
        raise HandError("has a round or an action without a number") from None


def _big_blind(session: Element, stakes: str, actions: list[tuple[int, Element]]) -> int:
    if printed := session.findtext("game/general/bigblind") or stakes.partition("/")[2].partition("/")[0]:
        return amount(printed)
    small, big = (
        next((_amount(action, "sum") for _, action in actions if action.get("type") == kind), 0)
        for kind in (_SMALL_BLIND, _BIG_BLIND)
    )
    return big if big > small else 2 * small  # The big blind may be all in for less.


def _play(hand: Hand, actions: list[tuple[int, Element]]) -> None:
    posted = set()
    for number, action in actions:
        kind, name, chips = action.get("type", ""), action.get("player", ""), _amount(action, "sum")
        if kind in _SITTING_OUT and not chips:
            # One who has paid an ante is in the hand, until this.
            own = [each.verb for each in hand.actions if each.player == name]
            if own and "fold" not in own:
                hand.add(street_numbered(max(number - 1, PREFLOP)), name, "fold")
            continue
        if kind not in _VERBS or not 0 <= number <= RIVER + 1:
            raise HandError(f"has an action that cannot be read: type {quoted(kind)} in round {number}")
        verb = "blind" if number == 0 and _VERBS[kind] == "put" else _VERBS[kind]
        if kind == _SMALL_BLIND and kind in posted:
            verb = "ante"
        elif kind == _BIG_BLIND and hand.big_blind < chips < 2 * hand.big_blind:  # Both blinds in one post.
            hand.add(PREFLOP, name, "ante", chips - hand.big_blind)
            chips = hand.big_blind
        posted.add(kind)
        hand.add(street_numbered(max(number - 1, PREFLOP)), name, verb, chips)


def _deal(hand: Hand, session: Element) -> None:
    streets: dict[str, str] = {}
    for dealt in session.iter("cards"):
        known = cards(" ".join(card[1:] + card[0] for card in (dealt.text or "").split()))  # Suit first.
        if dealt.get("type") != "Pocket":
            streets.setdefault(dealt.get("type", ""), known)
        else:
            hand.show(dealt.get("player", ""), known)
    hand.board = "".join(streets.get(street, "") for street in ("Flop", "Turn", "River"))


def _amount(element: Element, key: str) -> int:
    return amount(element.get(key) or "0")


def _currency(session: Element, stakes: str) -> str:
    """The table's currency. The one called ``currency`` is the account's, and so the last resort."""
    if session.findtext("general/mode", "real") != "real":
        return ""
    signed = currency_by_sign(stakes)
    return session.findtext("general/tablecurrency") or signed or session.findtext("general/currency", "")


def _date(text: str) -> str | None:
    if not (found := _DATE.search(text)):
        return None
    first, month, last, clock = found.groups()
    year, day = (first, last) if len(first) == 4 else (last, first)
    return moment(year, month, day, clock)
