"""The Poker Hand History format: TOML, with one hand in a .phh file and a table for each in a .phhs file."""

import hashlib
import re
import tomllib
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, RIVER
from overfold.histories.hand import Hand, HandError, Limit, street_numbered
from overfold.histories.readers.phh_result import settle, stakes
from overfold.histories.sites import site_named
from overfold.histories.text import CURRENCIES, cards, exact, moment
from overfold.system.files import MALFORMED
from overfold.theory.bet import Rake

Fields = dict[str, Any]

_LIMITS: dict[str, Limit] = {"NT": "no-limit", "FT": "limit"}
_VARIANT = re.compile(r"""^[ \t]*variant[ \t]*=[ \t]*['"]""", re.MULTILINE)
_OPENING = re.compile(r"""variant[ \t]*=[ \t]*['"][\w/]+['"][ \t]*(?:#|$)""", re.MULTILINE)
_TABLE = re.compile(r"^[ \t]*\[(?!_)[^\[\],\n]+\][ \t]*(?:#.*)?$", re.MULTILINE)
_KEY = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_ACTIONS = re.compile(r"""(?s)(?>.*?actions\s*=\s*\[)(?:'[^']*'|"[^"]*"|[^\]'"])*+\]""")
_IDENTITY = ("variant", "players", "hand", "table", "year", "month", "day", "time")


def openings(text: str) -> list[int]:
    return [found.start() for found in _OPENING.finditer(text)]


def split(text: str) -> Iterator[str]:
    """Each table is parsed by itself later, so that a broken one costs only its own hand."""
    for table in _TABLE.split(text):
        cuts = [found.start() for found in _VARIANT.finditer(table)][1:]  # Files that were joined.
        for start, end in zip([0, *cuts], [*cuts, len(table)], strict=True):
            if _KEY.search(piece := table[start:end]):
                yield piece.strip()


def identify(text: str) -> str:
    try:
        return _id(tomllib.loads(text, parse_float=Decimal))
    except (HandError, *MALFORMED):
        return _digest(text.strip())


def stem(text: str) -> str:
    """All that the format requires. The fields that may follow it are part of the id."""
    return _digest(re.sub(r"\s", "", text[: found.end()] if (found := _ACTIONS.match(text)) else text))


def read(text: str) -> Hand:
    try:
        return _hand(tomllib.loads(text, parse_float=Decimal))
    except tomllib.TOMLDecodeError as error:
        raise HandError(f"is cut short, or is not valid TOML: {error}") from None
    except KeyError as error:
        raise HandError(f"is cut short, or lacks {quoted(error.args[0])}") from None
    except MALFORMED:
        raise HandError("has a field of the wrong kind or length") from None


def _hand(fields: Fields) -> Hand:
    if fields["variant"] not in _LIMITS:
        raise HandError(f"is the variant {quoted(fields['variant'])}, not hold'em")
    stacks = _stacks(fields["starting_stacks"])
    seats = [f"p{number + 1}" for number in range(len(stacks))]
    given = fields["players"] if any(fields.get("players", ())) else seats
    # An empty name is someone unknown, who is not the unknown one of another hand.
    names = [str(name) or f"{seat} in {_id(fields)[:8]}" for name, seat in zip(given, seats, strict=True)]
    if len(set(names)) < max(len(names), 2):
        raise HandError("does not have two or more players with different names")
    currency = str(fields.get("currency") or CURRENCIES.get(fields.get("currency_symbol", ""), ""))
    clock = str(fields.get("time", "0:0:0")).partition(".")[0]
    hand = Hand(
        site=site_named(str(fields.get("venue", ""))) or "phh",
        id=_id(fields),
        played_at=moment(fields.get("year", 0), fields.get("month", 0), fields.get("day", 0), clock),
        limit=_LIMITS[fields["variant"]],
        tournament="level" in fields,
        currency=currency,
        big_blind=exact(max(fields["blinds_or_straddles"][:2]) or fields.get("min_bet", 0)),
        stacks=dict(zip(names, stacks, strict=True)),
        anonymous=names == seats,
        seat_numbers={name: number for number, name in enumerate(names, 1)},
        button=len(names),  # The format lists the players from the button's left.
    )
    if "_rake_rule" in fields:  # The format leaves names with an underscore to whoever writes it.
        hand.rake_rule = _rake_rule(fields["_rake_rule"])
    _post(hand, fields)
    mucked = _play(hand, _steps(fields), dict(zip(seats, names, strict=True)))
    _pay(hand, fields, mucked)
    return hand


def _rake_rule(given: Sequence[float]) -> Rake:
    """A rate, a cap or -1, a fee, and the pot that it is taken from."""
    try:
        rate, cap, fee, fee_from = map(float, given)
        return Rake(rate, None if cap < 0 else cap, fee=fee, fee_from=fee_from)
    except (TypeError, ValueError):
        raise HandError("has a _rake_rule that cannot be read") from None


def _post(hand: Hand, fields: Fields) -> None:
    """The forced bets, which a short stack pays as far as it can. Heads-up, they are listed in reverse."""
    order = -1 if len(hand.stacks) == 2 else 1
    antes = _affordable(hand, [exact(ante) for ante in fields["antes"][::order]])
    if fields.get("ante_trimming_status"):
        antes = [min(ante, sorted(antes)[-2]) for ante in antes]
    blinds = [exact(abs(blind)) for blind in fields["blinds_or_straddles"][::order]]  # Negative: a late post.
    totals = _affordable(hand, [ante + blind for ante, blind in zip(antes, blinds, strict=True)])
    for name, ante, total in zip(hand.stacks, antes, totals, strict=True):
        if ante:
            hand.add(PREFLOP, name, "ante", ante)
        if total > ante:
            hand.add(PREFLOP, name, "blind", total - ante)


def _affordable(hand: Hand, dues: list[int]) -> list[int]:
    pairs = zip(dues, hand.stacks.values(), strict=True)
    return [due if stack is None else min(due, stack) for due, stack in pairs]


def _play(hand: Hand, steps: list[list[str]], names: dict[str, str]) -> set[str]:
    """Fill in the actions and cards. Returns those who gave up at the showdown."""
    street, mucked = PREFLOP, set()
    for step in steps:
        match step:
            case [seat, "f"]:
                hand.add(street, names[seat], "fold")
            case [seat, "cc"]:
                hand.add(street, names[seat], "call", None)
            case [seat, "cbr", total]:
                hand.add(street, names[seat], "raise to", exact(Decimal(total)))
            case ["d", "db", dealt]:
                hand.board += cards(dealt)
                street = street_numbered(min(max(len(hand.board) // 2 - 2, PREFLOP), RIVER))
            case ["d", "dh", seat, held] | [seat, "sm", held]:
                if len(known := cards(held)) > 2:
                    hand.cards[names[seat]] = known
                elif step[1] == "sm" and names[seat] not in hand.cards and len(hand.board) == 2 * RIVER.cards:
                    mucked.add(names[seat])
            case [seat, "sm"]:
                mucked.add(names[seat])
            case _:
                raise HandError(f"has an action that cannot be read: {quoted(' '.join(step))}")
    return mucked


def _pay(hand: Hand, fields: Fields, mucked: set[str]) -> None:
    """The winnings: from the finishing stacks, or as listed, or failing both, from the cards."""
    finishing = _stacks(fields.get("finishing_stacks", []))
    if finishing and None not in (*finishing, *hand.stacks.values()):
        paid = stakes(hand)
        ends = zip(hand.stacks.items(), finishing, strict=True)
        won = {name: (end or 0) - (start or 0) + paid[name] for (name, start), end in ends}
        if min(won.values()) < 0:
            raise HandError(f"does not add up: {min(won, key=won.__getitem__)} loses more than was bet")
        hand.totals_hold_uncalled = True
    elif any(fields.get("winnings", ())):
        won = dict(zip(hand.stacks, map(exact, fields["winnings"]), strict=True))
        hand.totals_hold_uncalled = None
    else:
        won = settle(hand, mucked, trimmed=bool(fields.get("ante_trimming_status")))
        hand.totals_hold_uncalled = True
    hand.won = {name: prize for name, prize in won.items() if prize}
    hand.board = hand.board[:10]


def _stacks(values: list[Any]) -> list[int | None]:
    return [None if value == Decimal("inf") else exact(value) for value in values]


def _steps(fields: Fields) -> list[list[str]]:
    return [words for action in fields["actions"] if (words := action.partition("#")[0].split())]


def _id(fields: Fields) -> str:
    """Hand numbers repeat, so a hand is known by its content, whatever the layout and comments."""
    facts = [str(fields.get(key)) for key in _IDENTITY]
    return _digest(repr((facts, _stacks(fields["starting_stacks"]), _steps(fields))))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()
