"""Over every hand of the public corpora: seats follow from the printed button, and net is what the stack gained."""

import functools
import re
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise

import pytest
from pokerkit import HandHistory

from overfold.histories.hand import UNIT
from overfold.histories.parsing import Parsed, parse_blocks
from overfold.histories.sources import Sources
from tests.histories.printed import money, table_of

pytestmark = pytest.mark.slow

AFTER_THE_BLINDS = [
    "BTN",
    "CO BTN",
    "HJ CO BTN",
    "UTG HJ CO BTN",
    "UTG LJ HJ CO BTN",
    "UTG UTG+1 LJ HJ CO BTN",
    "UTG UTG+1 UTG+2 LJ HJ CO BTN",
    "UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN",
]
ODD_SEATS = {
    # Someone is dealt in between the button and the small blind. They act last, so they are BTN.
    *("14067958", "14019052", "143941885", "143944112", "1655601161132"),
    "2344646393",  # Heads-up in 2005, where the button posts the big blind.
}
ODD_STACKS = {
    "3869734998",  # Its stacks are printed after the antes.
    *("2596808212", "440727062", "440728490", "360045183", "3051025756"),  # Top-ups by an uneven sum.
}
ODD_HERO_STACKS = {
    *("RC3793277108", "RC3793434953", "RC3793766437"),  # Top-ups by an uneven sum.
    *("RC3795924849", "RC3795924869"),  # A top-up while a pot is yet to be paid.
}


@functools.cache
def hands_of(path):
    """Each with the name of its file."""
    blocks = Sources([path])
    return [
        (block.file, hand) for block in blocks for hand in parse_blocks([block]) if isinstance(hand, Parsed)
    ]


@functools.cache
def tables_of(path):
    return [
        (file, hand, table_of(hand.reader, hand.text))
        for file, hand in hands_of(path)
        if hand.reader != "phh"
    ]


def seats_in(hand):
    return {each.player: each.seat for each in hand.result.outcomes}


def nets_in(hand):
    return {each.player: Decimal(each.net) / UNIT for each in hand.result.outcomes}


def from_the_button(players, *, small_blind=True):
    blinds = ["SB", "BB"] if small_blind and players > 2 else ["BB"]
    return blinds + AFTER_THE_BLINDS[players - len(blinds) - 1].split()


def seats_verdict(hand, table):
    seats = seats_in(hand)
    expected = from_the_button(len(seats), small_blind=table.small_blind)
    left_out = table.players.keys() - seats.keys()
    if any(
        re.search(rf"(?m)^(Player )?{re.escape(name)} *:? (posts|calls|Card dealt)", hand.text)
        for name in left_out
    ):
        return "wrong"
    button = int(table.button or 0)
    numbers = {name: player.number for name, player in table.players.items() if name in seats}
    ours = [
        seats[name] for name in sorted(numbers, key=lambda name: (numbers[name] <= button, numbers[name]))
    ]
    listed = [seat for seat in expected if seat in ours]  # A latecomer may be missing from the list.
    if seats.get(table.big_blind, "BB") != "BB" or sorted(seats.values()) != sorted(expected):
        return "wrong"
    if table.button is None:
        return "by the blinds" if " ".join(ours) in " ".join(listed * 2) else "wrong"
    return "by the button" if ours == listed else "wrong"


@pytest.mark.parametrize(("corpus", "fewest", "odd"), [("sites", 6200, ODD_SEATS), ("ggpoker", 14236, set())])
def test_seats_follow_from_the_printed_button(shared, corpus, fewest, odd):
    verdicts = [
        (hand.number, seats_verdict(hand, table))
        for _, hand, table in tables_of(shared / f"histories/{corpus}.zip")
    ]
    counts = Counter(verdict for _, verdict in verdicts)
    assert {number for number, verdict in verdicts if verdict == "wrong"} <= odd
    assert counts["by the button"] >= fewest


def sessions(path):
    """The hands of each table in each file, in order. In a fast-fold game only the hero goes on to the next."""
    found = defaultdict(list)
    for file, hand, table in tables_of(path):
        fast = bool(re.search("RushAndCash|Zone", table.name or ""))
        players = {name: player for name, player in table.players.items() if name == "Hero" or not fast}
        found[file, fast, None if fast else table.name].append((hand, players))
    for (_, fast, _), hands in found.items():
        if hands[0][0].result.played_at > hands[-1][0].result.played_at:
            hands.reverse()
        yield fast, sorted(hands, key=lambda each: each[0].result.played_at)


def hands_are_missing(before, after, *, fast):
    """Between two: minutes pass, or the big blind does not go on to post the small one."""
    start, end = (datetime.fromisoformat(hand.result.played_at) for hand, _ in (before, after))
    big, small = (
        [
            players[name].known_as
            for name, seat in seats_in(hand).items()
            if seat == wanted and name in players
        ]
        for (hand, players), wanted in (
            (before, "BB"),
            (after, "SB" if len(seats_in(after[0])) > 2 else "BTN"),
        )
    )
    return end - start > timedelta(minutes=5) or (big != small and not fast)


def is_top_up(left, stack, blind):
    """A rebuy, a round sum added, or a stack filled up to one."""
    return stack > left and (
        not left or any(each % (5 * blind) == 0 or each % 100 == 0 for each in (stack, stack - left))
    )


def stack_verdicts(hands, *, fast):
    """In a fast-fold game the next hands may be dealt before a pot is paid or a top-up arrives."""
    owed = 0
    for before, after in pairwise(hands):
        (hand, players), stacks = before, {player.known_as: player.stack for player in after[1].values()}
        blind = Decimal(hand.result.blind) / UNIT
        for name, net in nets_in(hand).items():
            if name not in players or (stack := stacks.get(players[name].known_as)) is None:
                continue
            left = players[name].stack + net
            if stack in (left, left + owed):
                verdict, owed = "exact", owed if stack == left else 0
            elif hands_are_missing(before, after, fast=fast):
                verdict = "not the next hand"
            elif is_top_up(left, stack, blind) or (fast and stack - net == 100 * blind):
                verdict, owed = "topped up", 0
            elif fast and not owed and 0 < net < left - stack:
                verdict, owed = "paid later", left - stack
            elif fast and stack - left == Decimal("0.01"):
                verdict = "a cent that no hand prints"
            else:
                verdict = "wrong"
            yield hand.number, verdict
    if owed:
        yield hands[-1][0].number, "wrong"


@pytest.mark.parametrize(
    ("corpus", "fewest", "odd"), [("sites", 31000, ODD_STACKS), ("ggpoker", 14000, ODD_HERO_STACKS)]
)
def test_net_is_what_the_stack_gained_by_the_next_hand(shared, corpus, fewest, odd):
    played = sessions(shared / f"histories/{corpus}.zip")
    verdicts = [each for fast, hands in played for each in stack_verdicts(hands, fast=fast)]
    counts = Counter(verdict for _, verdict in verdicts)
    assert {number for number, verdict in verdicts if verdict == "wrong"} <= odd
    assert counts["exact"] >= fewest
    assert counts["a cent that no hand prints"] <= 11


def test_net_is_what_a_summary_prints(shared):
    """PartyPoker prints each finishing stack, rounded where it is in the millions, and WPN each result."""
    checked = 0
    for _, hand, table in tables_of(shared / "histories/sites.zip"):
        printed = {
            name: money(balance) - table.players[name].stack
            for name, balance in re.findall(r"(?m)^(\S+) balance (\S+), ", hand.text)
        }
        for name, word, chips in re.findall(
            r"Player (.+?) (?:shows|mucks|does).*(Wins|Loses): (\S+)", hand.text
        ):
            printed[name] = money(chips) if word == "Wins" else -money(chips)
        for name, net in nets_in(hand).items():
            if name in printed and any(printed.values()):  # Data-mined hands print only zeros.
                rounding = Decimal(hand.result.pot) / UNIT / 100_000
                assert abs(net - printed[name]) <= rounding, (hand.number, name)
                checked += 1
    assert checked > 200


@pytest.mark.parametrize(("corpus", "count"), [("sites", 12), ("pluribus", 10_000)])
def test_seats_and_net_agree_with_pokerkit(shared, corpus, count):
    hands = [hand for _, hand in hands_of(shared / f"histories/{corpus}.zip") if hand.reader == "phh"]
    assert len(hands) == count
    for hand in hands:
        history = HandHistory.loads(hand.text)
        *_, end = history
        assert list(seats_in(hand).values()) == from_the_button(end.player_count), hand.number
        nets = list(nets_in(hand).values())
        assert nets == pytest.approx(end.payoffs, abs=0.5), hand.number  # It gives an odd chip to one player.
        if history.finishing_stacks:
            stacks = zip(history.starting_stacks, history.finishing_stacks, strict=True)
            assert nets == [last - first for first, last in stacks], hand.number
