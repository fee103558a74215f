"""What a hand's text says of its table, found by small patterns that owe nothing to the readers."""

import json
import re
from decimal import Decimal
from typing import NamedTuple


class Player(NamedTuple):
    number: int
    """Of their seat."""
    stack: Decimal
    known_as: str
    """From one hand to the next."""


class Table(NamedTuple):
    name: str | None
    players: dict[str, Player]
    button: str | int | None
    small_blind: bool
    big_blind: str | None
    """Who posts the first."""


def money(text):
    digits = re.sub(r"[^\d.,]", "", str(text).replace(r"\x80", "")).strip(".,")
    decimal_comma = re.search(r",\d\d?$", digits)
    return Decimal(digits.replace(".", "").replace(",", ".") if decimal_comma else digits.replace(",", ""))


def table_of(reader, text):
    formats = {"ignition": _ignition, "ipoker": _ipoker, "pokernow": _pokernow, "ohh": _ohh}
    return formats.get(reader, _lines)(text)


def _first(pattern, text):
    return found[1] if (found := re.search(pattern, text)) else None


def _players(rows):
    return {name: Player(int(number), money(stack), name) for number, name, stack in rows}


def _lines(text):
    text = re.split(r"(?i)\*\* ?summary", text)[0]
    rows = re.findall(
        r"(?m)^\s*[Ss]eat (\d+): +(.*?) ?\( ?(\D{0,3}\d[\d.,'’\s]*)[^()]*\)[^()\n]*(?:\(moved.*)?$", text
    )
    return Table(
        _first(r"(?m)^\s*(?:Table:?|Game ID: \d+ \S+|Tournament #.*?Table) ('.*'|.*?(?= ?\(|$))", text),
        _players(rows),
        _first(r"Seat #?(\d+) is the button", text),
        "small blind" in text or "big blind" not in text,  # Older PartyPoker tournaments print no posts.
        _first(r"(?m)^\s*(?:Player )?(.+?):? +(?:posts|has) (?:the )?big blind", text),
    )


def _ignition(text):
    """Its names are positions, and a tournament's numbers are entries. The list goes round the table."""
    players, positions = {}, {}
    rows = re.findall(r"Seat[ +](\d+): ?(.*?) *(\[ME\])? \((\S+) in chips", text)
    for place, (number, position, me, stack) in enumerate(rows):
        name = positions[position] = "Hero" if me else position
        players[name] = Player(place, money(stack), "Hero" if me else number)
    button = players[positions["Dealer"]].number if "Dealer" in positions else None
    name = "Zone" if "Zone" in text else _first(r"(TBL#\d+)", text)
    return Table(name, players, button, "Small Blind" in positions, positions.get("Big Blind"))


def _ipoker(text):
    def tags(name):
        found = re.findall(f"<{name} [^>]*>", text.replace("&amp;", "&"))
        return [dict(re.findall(r'(\w+)="([^"]*)"', tag)) for tag in found]

    big = [each for each in tags("action") if each["type"] == "2"]
    return Table(
        _first("<tablename>(.*?)<", text),
        _players((each["seat"], each["name"], each["chips"]) for each in tags("player")),
        next((each["seat"] for each in tags("player") if each.get("dealer") == "1"), None),
        'type="1"' in text or not big,
        min(big, key=lambda each: int(each["no"]))["player"] if big else None,
    )


def _pokernow(text):
    text = text.replace('""', '"')
    players = _players(re.findall(r'#(\d+) "(.*?)" \(([\d.]+)\)', text))
    dealer = players.get(_first(r'dealer: "(.*?)"\)', text))
    big = _first(r'""(.*)" posts a big blind', text)
    return Table("", players, dealer and dealer.number, "posts a small blind" in text or not big, big)


def _ohh(text):
    hand = json.JSONDecoder(parse_float=Decimal).raw_decode(text)[0]["ohh"]
    names = {each["id"]: each["name"] for each in hand["players"]}
    posts = [names[each["player_id"]] for each in hand["rounds"][0]["actions"] if each["action"] == "Post BB"]
    players = _players((each["seat"], each["name"], each["starting_stack"]) for each in hand["players"])
    return Table(
        hand["table_name"], players, hand["dealer_seat"], '"Post SB"' in text, next(iter(posts), None)
    )
