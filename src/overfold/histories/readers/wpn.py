"""The Winning Poker Network (Americas Cardroom and its sister rooms), in the format used since 2019.

"Total pot" is after rake, and only the summary names every winner. The earlier format is in ``wpn_classic``.
"""

import re

from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers import wpn_classic
from overfold.histories.readers.common import (
    VERBS,
    add_action,
    button_in,
    limit_named,
    note_cards,
    unreadable,
)
from overfold.histories.readers.events import note_event
from overfold.histories.text import amount, captured, cards, moment

_TITLE = r" #\d+ - (?:[^\n]{0,200} - )?[^\n(]{1,40}\((?:No|Pot|Fixed) Limit\)"
WHOLE_STARTS = [f"Game Hand{_TITLE}", f"Hand(?<!Game Hand){_TITLE}", wpn_classic.START]
START = "|".join(WHOLE_STARTS)

_SUM = r"\$?\d[\d.,]*"
_ID = re.compile(r"Hand #(\d+) - ")
_HEADER = re.compile(
    r"(?:Game )?Hand #\d+ - (?>(?P<event>.* - )?(?P<game>[^(]{1,100}?) ?\((?P<limit>No|Pot|Fixed) Limit\) - )"
    rf"(?>.{{0,100}}?{_SUM}/(?P<blind>{_SUM}))(?>.*- (?P<date>\d+/\d+/\d+) (?P<clock>[\d:]+)).*"
)
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_SUM})\)[a-z ]*")
_STREET = re.compile(r"\*\*\* (?:[A-Z]+ )?(FLOP|TURN|RIVER)(?: \d)? \*\*\*(.*)")
_RETURN = re.compile(rf"Uncalled bet \(({_SUM})\) returned to (.+)")
_TOTAL = re.compile(rf"Total pot ({_SUM})((?: \| [A-Za-z ]+ {_SUM})*)")
_WON = re.compile(rf" and won ({_SUM})")
_ACTION = re.compile(
    r"(?P<name>.+) (?P<word>folds|checks|calls|bets|raises|caps|straddles"
    r"|posts(?: the \w+ blind| ante| dead| straddle)?)"
    rf"(?: (?:{_SUM} to )?(?P<sum>{_SUM}))?(?: and is all-in)?"
)
_VERBS: dict[str, Verb] = {**VERBS, "raises": "raise to", "caps": "put", "posts dead": "ante"}


def identify(text: str) -> str:
    return captured(_ID, text.lstrip().partition("\n")[0]) or wpn_classic.identify(text)


def read(text: str) -> Hand:
    header, *lines = (line.strip() for line in text.strip().split("\n"))
    if header.startswith(wpn_classic.START):
        return wpn_classic.read(header, lines)
    hand, street = _begin(header), PREFLOP
    note_event(hand, text)
    hand.button = button_in(text)
    for at, line in enumerate(lines):
        if total := _TOTAL.fullmatch(line):
            return _finish(hand, total, lines[at + 1 :])
        if _ID.search(line):  # Another hand is joined on in mid-line.
            break
        if not hand.actions and (seat := _SEAT.fullmatch(line)):
            hand.seat(seat[1], seat[2], amount(seat[3]))
        elif dealt := _STREET.fullmatch(line):
            if Street.named(dealt[1]) > street:  # Otherwise it belongs to a second board.
                street, hand.board = Street.named(dealt[1]), cards(dealt[2])
        elif (action := _ACTION.fullmatch(line)) and action["name"] in hand.stacks:
            _act(hand, street, action)
        elif back := _RETURN.fullmatch(line):
            hand.add(street, back[2], "return", amount(back[1]))
        elif not note_cards(hand, line) and _is_about_chips(hand, line):
            raise unreadable(line)
    raise HandError("is cut short")


def _begin(header: str) -> Hand:
    found = _HEADER.fullmatch(header)
    if not found:
        raise HandError("has a first line that cannot be read")
    if found["game"] not in ("Holdem", "Hold'em"):
        raise HandError(f"is {found['game']}, not hold'em")
    year, month, day = found["date"].split("/")
    return Hand(
        site="wpn",
        id=identify(header),
        played_at=moment(year, month, day, found["clock"]),
        limit=limit_named(found["limit"]),
        tournament="Tournament #" in (found["event"] or ""),
        currency="USD" if found["blind"].startswith("$") else "",
        big_blind=amount(found["blind"]),
        stacks={},
        totals_hold_uncalled=None,  # A big blind who wins unopposed gets nothing returned.
    )


def _act(hand: Hand, street: Street, action: re.Match[str]) -> None:
    name, word = action["name"], action["word"]
    if word == "posts dead" and (chips := amount(action["sum"] or "")) > hand.big_blind:
        hand.add(street, name, "ante", chips - hand.big_blind)  # One figure for a dead and a live blind.
        hand.add(street, name, "blind", hand.big_blind)
    else:
        add_action(hand, street, name, _VERBS.get(word, "blind"), action["sum"])


def _is_about_chips(hand: Hand, line: str) -> bool:
    name = _named(hand, line)
    return bool(name and re.match(r" (?!collected)[a-z][a-z -]*\$\d", line[len(name) :]))


def _finish(hand: Hand, total: re.Match[str], summary: list[str]) -> Hand:
    hand.rake = sum(map(amount, re.findall(_SUM, total[2])))
    hand.pot = amount(total[1]) + hand.rake
    for line in summary:
        if _ID.search(line):
            break
        result = line.partition(": ")[2]
        if line.startswith("Seat ") and (name := _named(hand, result)):
            for prize in _WON.findall(result, len(name)):
                hand.pay(name, amount(prize))
    return hand


def _named(hand: Hand, line: str) -> str:
    """The seated player with whose name a line begins."""
    return max((name for name in hand.stacks if line.startswith(f"{name} ")), key=len, default="")
