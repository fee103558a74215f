"""The numbers drill: one figure from a pot and a bet, and then the working."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from overfold.errors import check_share
from overfold.strategy.scale import Grade
from overfold.survey.catalogue import catalogue
from overfold.survey.results import ONE_SIZE
from overfold.text.display import chips, percent, pot_share, signed
from overfold.text.typed import Amounts, read_share
from overfold.theory.bet import Bet
from overfold.theory.tables import USUAL_SIZES

TOPICS = ("mdf", "alpha", "price", "bluff_share", "multiway", "bluff_ev", "equilibrium")
_POTS = (12, 24, 36, 60, 84, 120, 180, 240, 600)


@dataclass(frozen=True)
class NumberQuestion:
    topic: str
    bet: Bet
    prompt: str
    value: float
    tolerance: float
    working: str

    @property
    def in_chips(self) -> bool:
        return self.topic == "bluff_ev"

    def show(self, value: float) -> str:
        return signed(value) if self.in_chips else percent(value)

    def read(self, text: str) -> float:
        if self.in_chips:
            return Amounts().chips("answer", text.strip().removesuffix("%"))
        share = read_share("answer", "1%" if text.strip() == "1" else text)
        check_share("answer", share)
        return share

    def grade(self, given: float) -> Grade:
        misses = abs(given - self.value) / self.tolerance - 1e-9
        return (
            "best"
            if misses <= 0.5
            else "fine"
            if misses <= 1
            else "inaccuracy"
            if misses <= 2.5
            else "mistake"
        )


def make_question(
    topic: str, dealer: random.Random, sizes: tuple[float, ...], places: Collection[tuple[str, str]]
) -> NumberQuestion:
    """``places`` are the streets and positions that may be asked about."""
    size, pot = dealer.choice(sizes or USUAL_SIZES), dealer.choice(_POTS)
    if topic == "equilibrium":
        rows = [row for row in catalogue(ONE_SIZE).rows if not sizes or abs(row.size - size) < 0.005]
        if rows := [row for row in rows if ("flop", row.defender) in places]:
            row = dealer.choice(rows)
            where = "out of" if row.defender == "oop" else "in"
            return NumberQuestion(
                topic,
                Bet(100, 100 * row.size),
                f"{row.matchup}, {where} position, facing a flop continuation bet of {pot_share(row.size)} pot. "
                "About how often does equilibrium fold?",
                row.fold,
                0.06,
                f"Over {row.flops} surveyed flops it folds {percent(row.fold)}, from {percent(row.lowest, 0)} "
                f"to {percent(row.highest, 0)} by flop. Alpha is {percent(row.alpha)}.",
            )
        topic = "alpha"

    bet = Bet(pot, round(size * pot, 2), players=dealer.choice((3, 3, 4, 5)) if topic == "multiway" else 2)
    p, b, opening = chips(pot), chips(bet.size), f"The bet is {chips(bet.size)} into {chips(pot)}."
    if topic == "bluff_ev":
        folds = dealer.randrange(20, 85, 5) / 100
        ev = bet.against_folds(folds).ev
        working = f"{percent(folds, 0)} × {p} − {percent(1 - folds, 0)} × {b} = {signed(ev)}"
        prompt = f"{opening} They fold {percent(folds, 0)}. What does a pure bluff win (+) or lose (−)?"
        return NumberQuestion(topic, bet, prompt, ev, 0.03 * bet.pot_with_bet, working)
    defenders = bet.players - 1
    question, value, working = {
        "mdf": (
            "What share of your range must continue (MDF)?",
            bet.mdf,
            f"pot ÷ (pot + bet) = {p} ÷ ({p} + {b})",
        ),
        "alpha": (
            "How often must a pure bluff work (alpha)?",
            bet.alpha,
            f"bet ÷ (pot + bet) = {b} ÷ ({p} + {b})",
        ),
        "price": (
            "How much equity does a call need?",
            bet.price,
            f"bet ÷ (pot + 2 × bet) = {b} ÷ ({p} + 2 × {b})",
        ),
        "bluff_share": (
            "On the river, what share of a polarised bettor's bets can be bluffs?",
            bet.bluff_share,
            f"bet ÷ (pot + 2 × bet) = {b} ÷ ({p} + 2 × {b})",
        ),
        "multiway": (
            f"{defenders} players face it. What share must each defend?",
            bet.defend_each,
            f"The {defenders} may all fold {percent(bet.alpha)} of the time, so each folds "
            f"{percent(bet.alpha)} to the power 1/{defenders}. 1 − {percent(1 - bet.defend_each)}",
        ),
    }[topic]
    return NumberQuestion(
        topic,
        bet,
        f"{opening} {question}",
        value,
        0.03 if defenders > 1 else 0.02,
        f"{working} = {percent(value)}",
    )
