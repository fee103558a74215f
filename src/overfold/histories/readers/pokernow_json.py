"""PokerNow's JSON export. Its ids and names are those of the CSV log, so a hand in both counts once."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from overfold.errors import quoted
from overfold.game.terms import PREFLOP
from overfold.histories.hand import Hand, HandError, Verb, street_numbered
from overfold.histories.readers.pokernow import post
from overfold.histories.text import captured, cards, exact

_OPENING = re.compile(r'\{\s*"(?:generatedAt|playerId|gameId|hands)"\s*:')
_HANDS, _KEEPER = re.compile(r'"hands"\s*:\s*\['), re.compile(r'"playerId"\s*:\s*"([\w-]*)"')
_NEXT, _ID = re.compile(r"\s*,?\s*"), re.compile(r'"id": "(\w+)"')
_JSON = json.JSONDecoder()
_BOARD, _WIN, _SHOW, _RETURN = 9, 10, 12, 16
_VERBS: dict[int, Verb] = {
    0: "check",
    1: "ante",
    2: "blind",
    3: "blind",
    4: "blind",  # A missed big blind.
    5: "ante",  # A missed small blind.
    6: "blind",  # A straddle.
    7: "put to",
    8: "put to",
    11: "fold",
}


def openings(text: str) -> list[int]:
    return [found.start() for found in _OPENING.finditer(text)] if '"handVersion"' in text else []


def split(text: str) -> Iterator[str]:
    """Hand by hand, so that a file that is cut short loses only its last."""
    for document in _OPENING.sub(lambda found: "\0" + found[0], text).split("\0"):
        if not (hands := _HANDS.search(document)):
            continue
        keeper, at = _KEEPER.search(document), hands.end()
        while (gap := _NEXT.match(document, at)) and document[gap.end() : gap.end() + 1] != "]":
            try:
                hand, at = _JSON.raw_decode(document, gap.end())
            except json.JSONDecodeError:
                yield document[gap.end() :]
                break
            yield json.dumps({"id": hand["id"], "playerId": keeper and keeper[1], **hand}, ensure_ascii=False)


def identify(text: str) -> str:
    return captured(_ID, text[:100])


def read(text: str) -> Hand:
    try:
        fields = json.loads(text, parse_float=Decimal)
    except json.JSONDecodeError:
        raise HandError("is cut short, or is not valid JSON") from None
    if fields["gameType"] != "th":
        raise HandError(f"is {quoted(fields['gameType'])}, not hold'em")
    if fields.get("doubleBoard"):
        raise HandError("is played on two boards, not as hold'em")

    def chips(value: Any) -> int:
        return exact(Decimal(value or 0) / (100 if fields.get("cents") else 1))

    names = {player["seat"]: f"{player['name']} @ {player['id']}" for player in fields["players"]}
    hand = Hand(
        site="pokernow",
        id=fields["id"],
        played_at=f"{datetime.fromtimestamp(fields['startedAt'] // 1000, UTC):%Y-%m-%d %H:%M:%S}",
        limit="no-limit",
        tournament=False,
        currency="",
        big_blind=chips(fields["bigBlind"]),
        stacks={names[player["seat"]]: chips(player["stack"]) for player in fields["players"]},
        seat_numbers={name: int(seat) for seat, name in names.items()},
        button=None if fields.get("dealerSeat") is None else int(fields["dealerSeat"]),
    )
    for player in fields["players"]:
        hand.show(names[player["seat"]], _cards(player.get("hand")))
        if player["id"] == fields["playerId"]:
            hand.hero = hand.hero or names[player["seat"]]
    for event in (each["payload"] for each in fields["events"]):
        kind, street = event["type"], street_numbered(max(len(hand.board) // 2 - 2, PREFLOP))
        if kind == _BOARD:
            hand.board += _cards(event["cards"]) if int(event.get("run", 1)) == 1 else ""
        elif kind in (_WIN, _SHOW):
            hand.show(names[event["seat"]], _cards(event.get("cards")))
            if kind == _WIN:
                hand.pay(names[event["seat"]], chips(event["value"]))
        elif kind == _RETURN:
            hand.add(street, names[event["seat"]], "return", chips(event["value"]))
        elif kind in _VERBS:
            verb = "ante" if event.get("bombPot") and street == PREFLOP else _VERBS[kind]
            post(hand, street, names[event["seat"]], verb, chips(event.get("value")))
    if fields.get("sevenDeuceBounty") and any(
        sorted(hand.cards.get(name, "")[::2]) == ["2", "7"] for name in hand.won
    ):
        raise HandError("has a 7-2 bounty, whose payments are read only from the CSV log; import that too")
    return hand


def _cards(held: list[str | None] | None) -> str:
    return cards("".join(filter(None, held or ())))
