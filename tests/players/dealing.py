"""Made-up bets whose pots, sizes and answers are known without the code that reads them."""

import random
from typing import NamedTuple

from overfold.store.bets import Tally

STREETS = {"flop": "[Ks 9h 5d]", "turn": "[Ks 9h 5d] [2c]", "river": "[Ks 9h 5d 2c] [7h]"}
SIZES = {
    "third-pot": (30, 36),
    "half-pot": (45, 55),
    "three-quarter-pot": (66, 80),
    "pot-sized": (90, 110),
    "overbet": (115, 140),
}


class Dealt(NamedTuple):
    """Amounts are in big blinds. The button opened and the big blind called."""

    number: int
    street: str
    position: str
    size: str
    defender: str
    pot: float
    bet: float
    answer: str
    bluff: bool
    text: str

    @property
    def continuation(self):
        return self.street == "flop" and self.position == "oop"

    @property
    def gain(self):
        return self.pot if self.answer == "fold" else -self.bet


def deal(count, seed=1, first=1, hero="me", other="rival"):
    dealer = random.Random(seed)
    return [_deal(dealer, first + number, hero, other) for number in range(count)]


def written(hands):
    return "\n\n".join(hand.text for hand in hands)


def _deal(dealer, number, hero, other):
    button, blind = dealer.sample([hero, other], 2)
    street, size = dealer.choice([*STREETS, "flop"]), dealer.choice(list(SIZES))
    position, bluff = dealer.choice(["oop", "oop", "oop", "ip"]), dealer.random() < 0.3
    bettor, defender = (button, blind) if position == "oop" else (blind, button)
    opened = dealer.choice([500, 600, 2400])
    pot = 2 * opened + 100
    bet = pot * dealer.randint(*SIZES[size]) // 100
    answer = (
        "fold"
        if dealer.random() < (0.5 if opened > 1000 else 0.9)
        else dealer.choice(["call", "call", "raise"])
    )
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit (100/200) - 2025/01/{1 + number % 28:02} 20:00:00 ET",
        "Table 'Made up' 6-max Seat #1 is the button",
        *(f"Seat {seat}: {name} (90000 in chips)" for seat, name in enumerate((button, "small", blind), 1)),
        f"small: posts small blind 100\n{blind}: posts big blind 200\n*** HOLE CARDS ***",
        f"Dealt to {hero} [{'Ah 3h' if bettor == hero and bluff else 'Kc Jc'}]",
        f"{button}: raises {opened - 200} to {opened}\nsmall: folds\n{blind}: calls {opened - 200}",
    ]
    for name, board in STREETS.items():
        lines.append(f"*** {name.upper()} *** {board}")
        if name != street:
            lines.append(f"{blind}: checks\n{button}: checks")
            continue
        lines += [f"{blind}: checks"] * (position == "oop") + [f"{bettor}: bets {bet}"]
        if answer == "call":
            lines.append(f"{defender}: calls {bet}")
            continue
        if answer == "raise":
            lines.append(f"{defender}: raises {2 * bet} to {3 * bet}")
        lines.append(f"{defender if answer == 'fold' else bettor}: folds")
        break
    if answer == "call":
        lines.append(
            f"*** SHOW DOWN ***\n{bettor}: shows [{'Ah 3h' if bluff else 'Kc Jc' if bettor == hero else 'Kd Kh'}]"
        )
    total = pot + 2 * bet * (answer != "fold")
    lines.append(f"{defender if answer == 'raise' else bettor} collected {total} from pot")
    lines.append(f"*** SUMMARY ***\nTotal pot {total} | Rake 0")
    return Dealt(
        number, street, position, size, defender, pot / 200, bet / 200, answer, bluff, "\n".join(lines)
    )


def tally(street, band, faced, folds, alpha, *, position="oop", continuation=0, matchup=None, gains=None):
    """Bets of one size into pots of 6. Without ``gains``, they make what such pots would."""
    size = alpha / (1 - alpha)
    gains = 6 * (folds - (faced - folds) * size) if gains is None else gains
    sums = (faced * alpha, faced * size, 6 * faced, gains, 2 * faced)
    return Tally(street, position, band, continuation, matchup, 0, faced, folds, 0, *sums)
