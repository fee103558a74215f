"""Winamax. It prints no uncalled bets, so its totals hold them, and its "Total pot" is after rake."""

import re

from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers.common import (
    VERBS,
    add_action,
    button_in,
    limit_named,
    note_cards,
    unreadable,
)
from overfold.histories.readers.events import note_event
from overfold.histories.text import amount, captured, cards, currency_by_sign, moment

START = r"Winamax Poker - "

_SUM = r"[$€£]?\d[\d.,\xa0 ]*[^\s\w]?"
_ID = re.compile(r"HandId: #([\d-]*\d)")
_HEADER = re.compile(
    r"Winamax Poker - (?>(?P<kind>.*) - HandId: #[\d-]+ - )(?P<game>.{1,100}?) (?P<limit>no|pot|fixed) limit"
    r" \((?P<stakes>[^()]+)\) - (?P<date>\d+/\d+/\d+) (?P<clock>[\d:]++).*"
)
_SEAT = re.compile(rf"Seat (\d+): (.+) \(({_SUM})(?:, [^()]*)?\)")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*(.*)")
_DROP = re.compile(rf"[\w -]+ to Pot: total ({_SUM})")
_TOTAL = re.compile(r"Total pot (.+?) \| (?:No rake|Rake (.+))")
_ACTION = re.compile(
    r"(?P<name>.+) (?P<word>folds|checks|calls|bets|raises|collected|posts (?:ante|straddle|\w+ blind))"
    rf"(?: (?:{_SUM} to )?(?P<sum>{_SUM}))?(?: from (?:main |side )?pot(?: \d+)?)?"
    r"(?P<late> out of position)?(?: and is all-in)?"
)
_WITH_CHIPS = re.compile(rf"(.+) [a-z]+ {_SUM}(?: and is all-in)?")
_VERBS: dict[str, Verb] = {**VERBS, "raises": "raise to"}


def identify(text: str) -> str:
    return captured(_ID, text)


def read(text: str) -> Hand:
    header, *lines = (line.strip() for line in text.strip().split("\n"))
    hand, street = _begin(header), PREFLOP
    note_event(hand, text)
    hand.button = button_in(text)
    for line in lines:
        if total := _TOTAL.fullmatch(line):
            return _finish(hand, total[1], total[2])
        if _ID.search(line) and START in line:  # Another hand is joined on in mid-line.
            break
        if not hand.actions and (seat := _SEAT.fullmatch(line)):
            hand.seat(seat[1], seat[2], amount(seat[3]))
        elif dealt := _STREET.fullmatch(line):
            street, hand.board = Street.named(dealt[1]), cards(dealt[2])
        elif (action := _ACTION.fullmatch(line)) and action["name"] in hand.stacks:
            _act(hand, street, action)
        elif not note_cards(hand, line):
            _note(hand, line)
    raise HandError("is cut short")


def _begin(header: str) -> Hand:
    if header.startswith(f"{START}Tournament summary"):
        raise HandError("is a tournament summary, not a hand")
    found = _HEADER.fullmatch(header)
    if not found:
        raise HandError("has a first line that cannot be read")
    if found["game"] != "Holdem":
        raise HandError(f"is {found['game']}, not hold'em")
    year, month, day = found["date"].split("/")
    return Hand(
        site="winamax",
        id=identify(header),
        played_at=moment(year, month, day, found["clock"]),
        limit=limit_named(found["limit"]),
        tournament=found["kind"].startswith("Tournament"),
        currency=currency_by_sign(found["stakes"]),
        big_blind=amount(found["stakes"].split("/")[-1]),
        stacks={},
        totals_hold_uncalled=True,
    )


def _act(hand: Hand, street: Street, action: re.Match[str]) -> None:
    name, word = action["name"], action["word"]
    if word == "collected":
        hand.pay(name, amount(action["sum"] or ""))
    else:
        dead = word == "posts small blind" and action["late"]
        add_action(hand, street, name, "ante" if dead else _VERBS.get(word, "blind"), action["sum"])


def _note(hand: Hand, line: str) -> None:
    """A line that is neither an action nor cards: a promotion, or something that does not matter."""
    if drop := _DROP.fullmatch(line):
        hand.dropped += amount(drop[1])
    elif line.startswith("Table: ") and "(play money)" in line:
        hand.currency = ""
    elif (unknown := _WITH_CHIPS.fullmatch(line)) and unknown[1] in hand.stacks:
        raise unreadable(line)


def _finish(hand: Hand, paid: str, rake: str | None) -> Hand:
    hand.rake = amount(rake) if rake else 0
    if not paid.endswith(("k", "M")):  # "6.02k" is rounded, which leaves the winnings to check against.
        hand.pot = amount(paid) + hand.rake
    hand.anonymous = any(re.fullmatch(r"Incognito[ -]\w+", name) for name in hand.stacks)
    return hand
