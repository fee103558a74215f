"""PokerNow's game log. Players are ``nick @ id``, and calls, like raises, give the total for the street."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from overfold.errors import quoted
from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import Hand, HandError, Verb, street_numbered
from overfold.histories.readers.common import unreadable
from overfold.histories.readers.pokernow_log import (
    ENDING,
    HEADER,
    STACKS,
    STARTING,
    Row,
    logs,
    oldest_first,
    written,
)
from overfold.histories.text import amount, captured, cards, iso_moment

# What only the whole log shows is noted above each hand, in rows of our own.
_HERO_NOTE, _TOURNAMENT_NOTE = "Overfold: the log is kept by ", "Overfold: the log is of a tournament"
_BLIND_NOTE = "Overfold: the big blind is "

_CHIPS = r"(\d+(?:[.,]\d+)*)"
_ID = re.compile(r"-- starting hand #\d+ +\(id: (\w+)\)")
_GAME = re.compile(
    r"-- starting hand #\d+ ++(?:\(id: \w+\) ++)?\(?(.{0,200}?)\)? *+(?:\(dealer: |\(dead button|--$)"
)
_SEAT = re.compile(rf'#(\d+) "(.{{1,200}}?)" \({_CHIPS}\)(?= \| #|$)')
_DEALER = re.compile(r'\(dealer: "(.{0,200})"\) --$')
_SPEAKER = re.compile(r'"(.{0,200}? @ [\w-]+)" (.*)')
_BOARD = re.compile(r"(flop|turn|river)( \(.*?\))?:(.*)", re.IGNORECASE)
_RETURN = re.compile(rf'Uncalled bet of {_CHIPS} returned to "(.*)"')
_WIN = re.compile(rf"(?:collected|gained|wins) {_CHIPS}(?: from (?:the )?(?:\w+ )?pot\b.*| with .*)?")
_MOVE = re.compile(
    rf"([a-z ]+?)(?: (?:of |with )?{_CHIPS})?(?: and go all in)?( \(bomb pot.*?\))?(?: and go all in)?"
)
_BOUNTY = re.compile(rf'paid {_CHIPS} for the .{{1,20}} bounty to "(.*)"')
_BIG_BLIND = re.compile(rf"big blind (?:(?<=posts a big blind )of|was changed from \S+ to) {_CHIPS}\.?$")
_ASIDE = re.compile(r"will be playing|chooses to|.*\bbounty\b|\D*$")
_VERBS: dict[str, Verb] = {
    "posts an ante": "ante",
    "posts a missing small blind": "ante",
    "posts a small blind": "blind",
    "posts a big blind": "blind",
    "posts a missed big blind": "blind",
    "posts a straddle": "blind",
    "folds": "fold",
    "checks": "check",
    "calls": "call to",
    "bets": "raise to",
    "raises to": "put to",  # A raise over an all-in may be cut down to a call.
}


def openings(text: str) -> list[int]:
    return [found.start() for found in HEADER.finditer(text)] if "ntry" in text or "NTRY" in text else []


def split(text: str) -> Iterator[str]:
    for rows in logs(text):
        hands: list[list[Row]] = [[]]
        for row in oldest_first(rows):
            if row.entry.startswith(STARTING):
                hands.append([])
            hands[-1].append(row)
        blinds = [_big_blinds(hand) for hand in hands]
        in_force = next((each[0] for each in blinds if each), "")
        notes = [Row(_HERO_NOTE + name) for name in sorted(set(filter(None, map(_revealed_hero, hands))))]
        if any(" is in the tournament with " in row.entry or "table #" in row.entry for row in rows):
            notes.append(Row(_TOURNAMENT_NOTE))
        for hand, seen in zip(hands, blinds, strict=True):
            if hand is not hands[0] or _first(hand, ENDING):
                unposted = in_force and not any(
                    "posts a big blind" in row.entry and _BIG_BLIND.search(row.entry) for row in hand
                )
                yield written(notes + ([Row(_BLIND_NOTE + in_force)] if unposted else []) + hand)
            in_force = seen[-1] if seen else in_force


def identify(text: str) -> str:
    return _id(next(logs(text), []))


def read(text: str) -> Hand:
    rows = next(logs(text), [])
    start, seats = _first(rows, STARTING), _first(rows, STACKS)
    if not (start and seats and _first(rows, ENDING)):
        raise HandError("is cut short")
    if not start.entry.endswith("--") or len(start.at) < len(seats.at):  # A log's last line starts a hand.
        raise HandError("is cut short in its first line")
    game = found[1] if (found := _GAME.match(start.entry)) else start.entry
    if game.replace("\u2019", "'") not in ("", "No Limit Texas Hold'em", "Pot Limit Texas Hold'em"):
        raise HandError(f"is {quoted(game)}, not hold'em")
    hand = Hand(
        site="pokernow",
        id=_id(rows),
        played_at=iso_moment(start.at),
        limit="pot-limit" if game.startswith("Pot") else "no-limit",
        tournament=bool(_first(rows, _TOURNAMENT_NOTE)),
        currency="",
        big_blind=0,
        stacks={},
        rake=0,
    )
    for number, name, chips in _SEAT.findall(seats.entry):
        hand.seat(number, name, amount(chips))
    hand.button = hand.seat_numbers.get(captured(_DEALER, start.entry))
    for row in rows:
        _take(hand, row.entry)
    hand.big_blind = hand.big_blind or _unposted_big_blind(hand, rows)
    _find_hero(hand, rows)
    return hand


def _take(hand: Hand, entry: str) -> None:
    street = street_numbered(max(len(hand.board) // 2 - 2, PREFLOP))
    if spoken := _SPEAKER.fullmatch(entry):
        _act(hand, street, spoken[1], spoken[2])
    elif back := _RETURN.fullmatch(entry):
        hand.add(street, back[2], "return", amount(back[1]))
    elif dealt := _BOARD.match(entry):
        if not dealt[2]:
            hand.board = cards(dealt[3])
        elif "board" in dealt[2]:
            raise HandError("is played on two boards, not as hold'em")


def _act(hand: Hand, street: Street, name: str, words: str) -> None:
    if words.startswith("shows a "):
        hand.show(name, cards(words.removeprefix("shows a ")))
    elif win := _WIN.fullmatch(words):
        hand.pay(name, amount(win[1]))
    elif bounty := _BOUNTY.fullmatch(words):  # The winner's own line only repeats these.
        hand.pay_bonus(name, -amount(bounty[1]))
        hand.pay_bonus(bounty[2], amount(bounty[1]))
    elif (move := _MOVE.fullmatch(words)) and (move[3] or move[1] in _VERBS):
        verb, chips = "ante" if move[3] else _VERBS[move[1]], amount(move[2] or "0")
        post(hand, street, name, verb, chips)
        if move[1].endswith(" big blind") and "all in" not in words:
            hand.big_blind = chips
    elif not _ASIDE.match(words):
        raise unreadable(words)


def post(hand: Hand, street: Street, name: str, verb: Verb, chips: int) -> None:
    """Add an action. A live post gives the total, so a blind who straddles adds only the rest."""
    if verb == "blind":
        chips -= sum(each.amount or 0 for each in hand.with_verb("blind") if each.player == name)
    hand.add(street, name, verb, max(chips, 0))


def _unposted_big_blind(hand: Hand, rows: list[Row]) -> int:
    """Where nobody posts a whole one: that of the log's other hands, or else twice the small blind."""
    noted, posts = _first(rows, _BLIND_NOTE), [each.amount or 0 for each in hand.with_verb("blind")]
    if not noted and not posts:
        raise HandError("is a bomb pot in a log that does not give the blinds; import the whole log")
    if noted and (in_force := amount(noted.entry.removeprefix(_BLIND_NOTE))) >= max(posts, default=0):
        return in_force
    return max(2 * posts[0], *posts) if any("small blind" in row.entry for row in rows) else max(posts)


def _find_hero(hand: Hand, rows: list[Row]) -> None:
    noted = [name for name in hand.stacks if Row(_HERO_NOTE + name) in rows]
    hand.hero = _revealed_hero(rows) or (noted[0] if len(noted) == 1 else None)
    if hand.hero and (held := _own_cards(rows)):
        hand.cards.setdefault(hand.hero, held)


def _revealed_hero(rows: list[Row]) -> str | None:
    """A log never names its keeper, but gives their cards: whoever shows those is the hero."""
    held = _own_cards(rows)
    for row in rows:
        name, shows, shown = row.entry.rpartition('" shows a ')
        if held and shows and cards(shown) in (held, held[2:] + held[:2]):
            return name[1:]
    return None


def _big_blinds(rows: list[Row]) -> list[str]:
    """Those that are posted or announced."""
    return [found[1] for row in rows if (found := _BIG_BLIND.search(row.entry))]


def _own_cards(rows: list[Row]) -> str:
    return cards(row.entry.removeprefix("Your hand is")) if (row := _first(rows, "Your hand is")) else ""


def _id(rows: list[Row]) -> str:
    """Older logs give no id, and number each game's hands from 1: there, the moment and the seats tell."""
    if not (start := _first(rows, STARTING)):
        return ""
    if found := _ID.match(start.entry):
        return found[1]
    facts = (_as_logged(start.at), start.entry, (_first(rows, STACKS) or start).entry)
    return hashlib.blake2b(ascii(facts).encode(), digest_size=10).hexdigest()


def _as_logged(at: str) -> str:
    """A moment as the site writes it, after another program has saved it in its own way."""
    try:
        when = datetime.fromisoformat(at.removesuffix(" UTC"))
        when = (when - (when.utcoffset() or timedelta())).replace(tzinfo=None)
        return when.isoformat(timespec="milliseconds") + "Z"
    except ValueError:
        return at


def _first(rows: list[Row], opening: str) -> Row | None:
    return next((row for row in rows if row.entry.startswith(opening)), None)
