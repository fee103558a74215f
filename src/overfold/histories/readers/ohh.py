"""The Open Hand History format: one JSON object for each hand, with the chips added as every amount."""

import json
import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Any

from overfold.errors import quoted
from overfold.game.terms import FLOP, PREFLOP, RIVER, TURN, Street
from overfold.histories.hand import Hand, HandError, Verb
from overfold.histories.readers.common import LIMIT_CODES
from overfold.histories.readers.events import event_named
from overfold.histories.sites import site_named
from overfold.histories.text import captured, cards, exact, iso_moment
from overfold.system.files import MALFORMED

Fields = dict[str, Any]

_START = re.compile(r'\{(?:\s*+"\w{1,40}"\s*+:\s*+(?:"[^"\n]{0,200}"|[\w.-]{1,40})\s*+,){0,9}\s*+"ohh"\s*+:')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",}\s]+)')
_JSON = json.JSONDecoder(parse_float=Decimal)
_STREETS = {"preflop": PREFLOP, "flop": FLOP, "turn": TURN, "river": RIVER, "showdown": RIVER}
_VERBS: dict[str, Verb] = {
    "post ante": "ante",
    "post dead": "ante",
    "post sb": "blind",
    "post bb": "blind",
    "post extra blind": "blind",
    "straddle": "blind",
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "raise",
    "raise": "put",  # One that only matches an all-in is a call.
}
_ASIDES = {"dealt cards", "shows cards", "mucks cards", "added chips", "sits down", "stands up", "payout"}
_NO_MONEY = {"CHIPS", "PLAY", "PM", "T$", "XXX", "PPC"}


def openings(text: str) -> list[int]:
    return [found.start() for found in _START.finditer(text)] if '"ohh"' in text else []


def split(text: str) -> Iterator[str]:
    for start, end in pairwise([*openings(text), len(text)]):
        yield text[start:end].strip()


def identify(text: str) -> str:
    return captured(_NUMBER, text)


def read(text: str) -> Hand:
    try:
        return _hand(_JSON.raw_decode(text.lstrip())[0]["ohh"])
    except json.JSONDecodeError:
        raise HandError("is cut short, or is not valid JSON") from None
    except KeyError as error:
        raise HandError(f"refers to {quoted(error.args[0])}, which is missing or unknown") from None
    except MALFORMED:
        raise HandError("has a field of the wrong kind") from None


def _hand(fields: Fields) -> Hand:
    if fields["game_type"].lower() != "holdem":
        raise HandError(f"is {quoted(fields['game_type'])}, not hold'em")
    if fields["game_number"] in ("", None):
        raise HandError("has no number")
    names = {player["id"]: str(player["name"]) for player in fields["players"]}
    if len(set(names.values())) != len(fields["players"]):
        raise HandError("has two players with one name or id")
    site = site_named(fields.get("site_name") or "", fields.get("network_name") or "") or "ohh"
    tournament = bool(fields.get("tournament"))
    currency = (fields.get("currency") or "").upper()
    cap = _amount(fields["bet_limit"].get("bet_cap")) or sys.maxsize  # The most that a player can lose.
    hand = Hand(
        site=site,
        id=str(fields["game_number"]),
        played_at=iso_moment(fields.get("start_date_utc") or ""),
        limit=LIMIT_CODES[fields["bet_limit"]["bet_type"]],
        tournament=tournament,
        currency="" if tournament or currency in _NO_MONEY else currency,
        big_blind=_amount(fields["big_blind_amount"]),
        stacks={
            names[player["id"]]: min(_amount(player["starting_stack"]), cap) for player in fields["players"]
        },
        hero=names.get(fields.get("hero_player_id")),
        anonymous="Anonymous" in (fields.get("flags") or ()) or site in ("ggpoker", "ignition"),
        totals_hold_uncalled=None,
    )
    if tournament and (info := fields.get("tournament_info")):
        name = f"{info.get('name')} {info.get('flags')}"
        hand.event = event_named(str(info.get("tournament_number") or ""), name)
    if all(player.get("seat") is not None for player in fields["players"]):
        hand.seat_numbers = {names[player["id"]]: int(player["seat"]) for player in fields["players"]}
        hand.button = None if fields.get("dealer_seat") is None else int(fields["dealer_seat"])
    boards: dict[int, str] = {}
    for part in fields["rounds"]:
        street = _STREETS[part["street"].lower()]
        if dealt := _cards(part):
            boards.setdefault(street, dealt)  # A street that comes again is a second run.
        for action in part.get("actions") or ():
            _act(hand, street, action, names)
    hand.board = "".join(boards.values())
    _pay(hand, fields["pots"], names)
    return hand


def _act(hand: Hand, street: Street, action: Fields, names: dict[Any, str]) -> None:
    kind = action["action"].lower()
    if kind == "added to pot":
        hand.dropped += _amount(action["amount"])
    elif kind in _VERBS:
        hand.add(street, names[action["player_id"]], _VERBS[kind], _amount(action.get("amount")))
    elif kind not in _ASIDES:
        raise HandError(f"has an action that cannot be read: {quoted(action['action'])}")
    if len(held := _cards(action)) > 2:
        hand.cards[names[action["player_id"]]] = held


def _pay(hand: Hand, pots: list[Fields], names: dict[Any, str]) -> None:
    hand.pot = sum(_amount(pot["amount"]) for pot in pots) if pots else None
    if any(pot.get("rake") is not None for pot in pots):
        hand.rake = sum(_amount(pot.get("rake")) + _amount(pot.get("jackpot")) for pot in pots)
    for win in (win for pot in pots for win in pot["player_wins"]):
        name = names[win["player_id"]]
        hand.pay(name, _amount(win["win_amount"]))
        if sold := _amount(win.get("cashout_amount")):
            hand.cashed_out = True
            hand.pay_apart(name, sold)
        if bonus := _amount(win.get("bonus_amount")):
            hand.pay_bonus(name, bonus)


def _amount(value: Decimal | int | str | None) -> int:
    return exact(Decimal(value) if isinstance(value, str) else value or 0)


def _cards(fields: Fields) -> str:
    return cards("".join(fields.get("cards") or ()))
