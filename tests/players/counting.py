"""A tracker's figures counted from the raw text of hands, with nothing of the product's."""

import itertools
import random
import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from phevaluator import evaluate_cards

from tests.oracle import DECK, split


@dataclass
class Raw:
    id: str
    seats: dict[str, str]
    cards: dict[str, str]
    preflop: list[tuple[str, str, bool, bool]] = field(default_factory=list)
    """Who; f, x, c or r; whether they had anything to call; whether they had more than that."""
    later: list[tuple[str, str]] = field(default_factory=list)
    board: list[str] = field(default_factory=list)
    winners: set[str] = field(default_factory=set)
    paid: Counter = field(default_factory=Counter)
    net: dict[str, Decimal] = field(default_factory=dict)
    blind: Decimal = Decimal(1)
    known_board: int = 0
    """How many of its cards were out at the last action."""
    cashed: set[str] = field(default_factory=set)
    prize: Decimal = Decimal(0)

    @property
    def left(self):
        return self.seats.keys() - {who for who, did, *_ in self.preflop + self.later if did == "f"}


def seat_names(players):
    """From the button's left."""
    names = ["SB", "BB", *["UTG", "HJ", "CO", "BTN"][6 - len(players) :]] if players[2:] else ["BB", "BTN"]
    return dict(zip(players, names, strict=True))


def read_printed(text):
    """As PokerStars and GGPoker print it."""
    text, _, summary = text.partition("*** SUMMARY")
    button = int(re.search(r"Seat #(\d)", text)[1])
    seated = sorted(
        re.findall(r"Seat (\d): (\w+) \(\$([\d.]+)", text), key=lambda each: (int(each[0]) - button - 1) % 9
    )
    stacks = {name: Decimal(stack) for _, name, stack in seated}
    shown = re.findall(r"(?m)^(?:Dealt to )?(\w+)(?:: shows)? \[(\w\w) (\w\w)\]", text)
    shown += re.findall(r"Seat \d: (\w+) .*showed \[(\w\w) (\w\w)\]", summary)
    hand = Raw(re.search(r"#(\w+)", text)[1], seat_names(list(stacks)), {who: a + b for who, a, b in shown})
    hand.blind, wagers, taken = Decimal(re.search(r"/\$([\d.]+)", text)[1]), Counter(), Counter()
    for line in text.splitlines():
        amount = Decimal(([0, *re.findall(r"\$([\d.]+)", line)])[-1])
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line):
            hand.board, wagers = re.findall(r"\b[2-9TJQKA][cdhs]\b", line), Counter()
        elif found := re.match(r"(\w+): (posts|straddle|folds|checks|calls|bets|raises)", line):
            who, verb = found.groups()
            owed = max(wagers.values(), default=0) - wagers[who]
            did = {"folds": "f", "checks": "x", "calls": "c", "bets": "r", "raises": "r"}.get(verb)
            if did and hand.board:
                hand.later.append((who, did))
                hand.known_board = len(hand.board)
            elif did:
                hand.preflop.append((who, did, owed > 0, stacks[who] - hand.paid[who] > owed))
            added = amount - wagers[who] if verb == "raises" else amount
            wagers[who] += added
            hand.paid[who] += added
        elif line.startswith("Uncalled"):
            hand.paid[line.split()[-1]] -= amount
        elif found := re.match(r"(\w+) collected", line):
            hand.winners.add(found[1])
            hand.prize += amount
            taken[found[1]] += amount
        elif found := re.match(r"(\w+): (Pays|Receives) Cashout", line):
            hand.cashed.add(found[1])
            taken[found[1]] += amount if found[2] == "Receives" else -amount
    hand.net = {who: taken[who] - hand.paid[who] for who in stacks}
    return hand


def read_phh(text):
    """Six equal stacks, so that a showdown has no side pot, and nobody who wins there loses chips."""
    told = tomllib.loads(text)
    names = told["players"]
    hand, wagers = Raw("", seat_names(names), {}), dict(zip(names, told["blinds_or_straddles"], strict=True))
    for who, verb, *more in map(str.split, told["actions"]):
        if verb == "dh":
            hand.cards[names[int(more[0][1]) - 1]] = more[1]
        elif verb == "db":
            hand.board += split(more[0])
        elif verb != "sm":
            who, highest = names[int(who[1]) - 1], max(wagers.values())
            did = {"f": "f", "cbr": "r", "cc": "c" if wagers[who] < highest else "x"}[verb]
            if hand.board:
                hand.later.append((who, did))
            else:
                hand.preflop.append((who, did, wagers[who] < highest, highest < told["starting_stacks"][0]))
                wagers[who] = int(more[0]) if more else highest if did == "c" else wagers[who]
    ends = zip(names, told["starting_stacks"], told["finishing_stacks"], strict=True)
    hand.net, hand.blind = {who: Decimal(end - start) for who, start, end in ends}, Decimal(100)
    hand.winners = {who for who in hand.left if hand.net[who] >= 0}
    return hand


def chances_of(hand, player):
    """Whether each chance that the player had was taken, from patterns in the letters of the actions before."""
    found, seat, late = {}, hand.seats[player], ("CO", "BTN", "SB")
    for place, (who, did, owes, has_more) in enumerate(hand.preflop):
        if who != player:
            continue
        entered = [(name, letter) for name, letter, *_ in hand.preflop[:place] if letter in "cr"]
        before = "".join(letter.upper() if name == player else letter for name, letter in entered)
        stolen = before == "r" and hand.seats[entered[0][0]] in late
        for habit, pattern, possible, action in (
            ("open", "", has_more, "r"),
            ("steal", "", has_more and seat in late, "r"),
            ("limp", "", owes, "c"),
            ("limp_behind", "c+", owes, "c"),
            ("cold_call", "c*rc*", True, "c"),
            ("three_bet", "[cC]*rc*", has_more, "r"),
            ("squeeze", "c*rc+", has_more, "r"),
            ("fold_to_steal", "r", stolen and seat in ("SB", "BB"), "f"),
            ("fold_to_three_bet", "c*Rc*rc*", True, "f"),
        ):
            if possible and re.fullmatch(pattern, before):
                found[habit] = did == action
    if hand.board and (player, "f") not in [each[:2] for each in hand.preflop]:
        found["went_to_showdown"] = player in hand.left and len(hand.left) > 1
        if found["went_to_showdown"]:
            found["won_at_showdown"] = player in hand.winners
    return found


def adjusted_net(hand, player, samples=20_000):
    """In big blinds. Every run-out is dealt, but before the flop only a sample."""
    left = sorted(hand.left)
    all_in = player in left and left[1:] and hand.known_board < 5 and hand.cards.keys() >= {*left}
    if not all_in or player in hand.cashed:
        return float(hand.net[player] / hand.blind)
    board, cards = hand.board[: hand.known_board], {who: split(hand.cards[who]) for who in left}
    deck, dealer = sorted({*DECK} - {*board, *itertools.chain(*cards.values())}), random.Random(1)
    rests = (
        list(itertools.combinations(deck, 5 - len(board)))
        if board
        else [dealer.sample(deck, 5) for _ in range(samples)]
    )
    levels = [0, *sorted({hand.paid[who] for who in left})]
    pots = [
        (
            float(sum(min(paid, top) - min(paid, floor) for paid in hand.paid.values())),
            [who for who in left if hand.paid[who] >= top],
        )
        for floor, top in itertools.pairwise(levels)
    ]
    won = 0
    for rest in rests:
        ranks = {who: evaluate_cards(*cards[who], *board, *rest) for who in left}
        for pot, within in pots:
            best = [who for who in within if ranks[who] == min(map(ranks.get, within))]
            won += pot / len(best) if player in best else 0
    share = won / len(rests) / sum(pot for pot, _ in pots)
    return (share * float(hand.prize) - float(hand.paid[player])) / float(hand.blind)
