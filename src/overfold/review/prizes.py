"""The prizes that a tournament hand is played for. The player gives them once, on a hand of the last table."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from overfold.errors import InputError, quoted
from overfold.histories.hand import UNIT, Hand, HandError
from overfold.histories.replay import Replay
from overfold.review.field import (
    are_same,
    chips_at,
    is_surely_whole,
    table_in_words,
    why_larger,
    why_not_priced,
)
from overfold.store import prizes as store
from overfold.store.database import Database
from overfold.store.plays import TAG_MARK, read_numbered
from overfold.store.prizes import PrizeAnswer
from overfold.text.display import chips, listed, rough, rounded, upper_first
from overfold.text.lists import split_list
from overfold.text.typed import Amounts
from overfold.theory.icm import MOST_SEATS, check_table

PERCENT = "%"
IN_CHIPS = (
    "Tournament hands are graded in chips until you give the prizes. Near the money, call all-ins tighter."
)
_PROGRESSIVE = (
    0.5  # Sites print bounties beside the stacks where they grow, and then pay half of one at once.
)
_MOST_PERCENT = 100.5  # Shares that were rounded may add up to a little over.


@dataclass(frozen=True)
class Prizes:
    """For one hand.

    >>> Prizes((50, 30, 20), unit="$").words(3.2), Prizes((65, 35), unit="%").words(0.456)
    ('$3.20 of prize money', '0.46% of the prize pool')
    """

    places: tuple[float, ...]
    """From first down, and no more than the players who are dealt in."""
    bounties: dict[str, float] = field(default_factory=dict)
    """Each player's whole bounty, for all of them or for none."""
    bounty_paid: float = _PROGRESSIVE
    """The share of a bounty that is paid at once."""
    unit: str = ""
    """A currency's sign, ``%`` or nothing."""
    knockout: bool = False
    """Whether there are bounties, printed or not."""

    def short(self, amount: float) -> str:
        """To the cent, and to two digits at least.

        >>> [Prizes((9, 1), unit="€").short(each) for each in (1200, -3.2, 0.0042, 1e-7)]
        ['€1,200', '−€3.20', '€0.0042', '€0']
        """
        size = round(abs(amount), 5)
        number = rounded(size, 2).removesuffix(".00") if size >= 0.1 else chips(float(f"{size:.2g}"))
        sign = "−" if amount < 0 and size else ""
        if self.unit == PERCENT:
            return f"{sign}{number.removesuffix('0') if '.' in number else number}%"
        return f"{sign}{self.unit}{number}"

    def estimate(self, amount: float) -> str:
        """An EV, which is known to two digits at best.

        >>> [Prizes((9, 1), unit="$").estimate(each) for each in (31.47, 3.147, 0.00423)]
        ['$31', '$3.10', '$0.0042']
        """
        return self.short(rough(amount) if abs(amount) >= 0.1 else amount)

    def words(self, amount: float) -> str:
        return self.between(amount, amount)

    def between(self, least: float, most: float) -> str:
        """
        >>> Prizes((9, 1), unit="$").between(0, 1.5)
        '$0 to $1.50 of prize money'
        """
        amounts = " to ".join(dict.fromkeys(map(self.estimate, (least, most))))
        return f"{amounts} of {'the prize pool' if self.unit == PERCENT else 'prize money'}"

    @property
    def summary(self) -> str:
        """
        >>> Prizes((65, 35), unit="%", knockout=True).summary
        'Graded for prizes of 65% and 35%. The hand does not show the bounties, so they are left out.'
        """
        paid = listed([self.short(prize) for prize in self.places])
        text = f"Graded for {'prizes' if len(self.places) > 1 else 'one prize'} of {paid}."
        if self.bounties:
            return f"{text} Bounties count before the flop, half of each paid at once; after it they are left out."
        if self.knockout:
            return f"{text} The hand does not show the bounties, so they are left out."
        return text


@dataclass(frozen=True)
class PrizeStanding:
    """Where a hand stands: in prize money, in chips for a reason, or still to be asked about."""

    prizes: Prizes | None
    answered: bool
    """Whether an answer is kept that bears on it."""
    ask: bool
    """Whether it has none, and could be of the whole field."""
    note: str | None
    """None for a cash hand."""

    def other_notes(self, notes: list[str]) -> list[str]:
        """Of a review's notes, those that this one does not include."""
        return [each for each in notes if each not in (self.note or "")]


def in_chips_note(hand: Hand) -> str:
    return f"This is a tournament hand, graded in chips{', without its bounties' if hand.event.knockout else ''}."


def prizes_for(database: Database, replay: Replay) -> Prizes | None:
    return _prizes(_kept(database, replay.hand), replay)


def standing_of(database: Database, replay: Replay) -> PrizeStanding:
    hand, answer = replay.hand, _kept(database, replay.hand)
    if not answer or not (answer.places or are_same(answer.chips, chips_at(hand))):
        note = in_chips_note(hand) if hand.tournament else None
        return PrizeStanding(None, answered=False, ask=not why_not_priced(replay), note=note)
    if prizes := _prizes(answer, replay):
        alone = "" if hand.event.id else " The hand names no tournament, so they hold for it alone."
        return PrizeStanding(prizes, answered=True, ask=False, note=prizes.summary + alone)
    reason = str(_why_not(answer, replay))
    note = f"{in_chips_note(hand)} {upper_first(reason)}."
    return PrizeStanding(None, answered=True, ask=False, note=note)


def give_prizes(database: Database, replay: Replay, text: str, *, whole_field: bool = False) -> None:
    """Keep the prizes by place, as typed. With ``whole_field`` the player says that all who are left are here."""
    hand, (places, unit) = replay.hand, read_prizes(text)
    played = _hands_of_tournament(database, hand)
    others = [each.hand for each in played.values()]
    knockout = any(each.event.knockout for each in (hand, *others))
    answer = PrizeAnswer(chips_at(hand), places, unit, knockout)
    if reason := _why_not(answer, replay) or why_larger(hand, others):
        raise InputError("prizes", f"cannot be used: {reason}")
    if hand.event.bounties and unit == PERCENT:
        raise InputError("prizes", "must be in money, such as $50, $30, $20, since the bounties are")
    if not (whole_field or is_surely_whole(hand, others) or prizes_for(database, replay)):
        raise InputError(
            "whole_field",
            f"is needed: the hand does not show that these {table_in_words(hand)} are all who are left",
        )
    _keep(database, hand, answer, played)


def deny_whole_field(database: Database, replay: Replay) -> None:
    """Keep that others were still playing elsewhere, so that it is not asked again at this table."""
    hand = replay.hand
    if not hand.tournament:
        raise InputError("hand", "is not of a tournament")
    answer = _kept(database, hand)
    if not answer or not answer.places or are_same(answer.chips, chips_at(hand)):
        _keep(database, hand, PrizeAnswer(chips_at(hand), []), _hands_of_tournament(database, hand))


def remove_prizes(database: Database, replay: Replay) -> None:
    _keep(database, replay.hand, None, _hands_of_tournament(database, replay.hand))


def read_prizes(text: str) -> tuple[list[float], str]:
    """The places and their unit. Bare numbers that add up to 100 are percentages.

    >>> read_prizes("$50, $30, $20"), read_prizes("65/35"), read_prizes("1,200 800")
    (([50.0, 30.0, 20.0], '$'), ([65.0, 35.0], '%'), ([1200.0, 800.0], ''))
    """
    money = Amounts()
    items = split_list("prizes", re.sub(r" ?%", "", text))
    places = [money.chips("prizes", item) for item in items]
    in_play = places[:MOST_SEATS]  # Any lower places are paid before one table is left.
    check_table([1] * MOST_SEATS, in_play)
    paid = [prize for prize in in_play if prize]
    if money.unit == "bb" or (money.unit and PERCENT in text):
        raise InputError("prizes", f"must be all in money or all in percent, not {quoted(text)}")
    if PERCENT in text and sum(places) > _MOST_PERCENT:
        raise InputError("prizes", f"add up to {chips(sum(places))}%, which is more than the prize pool")
    if PERCENT in text or (not money.unit and round(sum(places), 6) == 100):
        return paid, PERCENT
    return paid, money.unit


def _prizes(answer: PrizeAnswer | None, replay: Replay) -> Prizes | None:
    if not answer or _why_not(answer, replay):
        return None
    printed, bounties = replay.hand.event.bounties, {}
    if printed.keys() >= replay.paid.keys() and answer.unit != PERCENT:
        bounties = {name: printed[name] / UNIT for name in sorted(replay.paid)}
    knockout = answer.knockout or replay.hand.event.knockout
    return Prizes(tuple(answer.places[: len(replay.paid)]), bounties, unit=answer.unit, knockout=knockout)


def _why_not(answer: PrizeAnswer, replay: Replay) -> str | None:
    if not answer.places:
        return "you said that others were still playing at another table"
    if not are_same(answer.chips, total := chips_at(replay.hand)):
        here, last = chips(total / UNIT), chips(answer.chips / UNIT)
        return f"this table has {here} chips, and the prizes hold only where all {last} are at one table"
    left = len(replay.paid)
    if len(answer.places) >= left and answer.places[0] == answer.places[left - 1]:
        return "everyone who is left is paid the same"
    return why_not_priced(replay)


def _name(hand: Hand) -> str:
    """What an answer is kept under. A hand that names no tournament has an answer of its own."""
    return hand.event.id or hand.id.partition(TAG_MARK)[0]


def _kept(database: Database, hand: Hand) -> PrizeAnswer | None:
    if not hand.tournament:
        return None
    with database.reading() as connection:
        return store.load(connection, hand.site, _name(hand))


def _hands_of_tournament(database: Database, hand: Hand) -> dict[int, Replay]:
    """Those that are imported, by their keys."""
    with database.reading() as connection:
        texts = store.hands_naming(connection, hand.site, _name(hand))
    found = {}
    for key, number, reader, text in texts:
        with suppress(HandError):
            found[key] = read_numbered(number, reader, text)
    return {key: each for key, each in found.items() if _name(each.hand) == _name(hand)}


def _keep(database: Database, hand: Hand, answer: PrizeAnswer | None, played: dict[int, Replay]) -> None:
    if (before := _kept(database, hand)) == answer:
        return
    changed = [key for key, each in played.items() if _prizes(before, each) != _prizes(answer, each)]
    with database.writing() as connection:
        store.save(connection, hand.site, _name(hand), answer, changed)
