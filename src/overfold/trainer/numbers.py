"""The numbers drill: one figure from a pot and a bet, and then the working."""

import random
from collections.abc import Collection
from dataclasses import dataclass

from overfold.errors import check_share
from overfold.strategy.scale import Grade
from overfold.survey.catalogue import catalogue
from overfold.survey.results import ONE_SIZE
from overfold.text.display import chips, counted, percent, pot_share, signed
from overfold.text.typed import Amounts, read_share
from overfold.theory.bet import Bet
from overfold.theory.tables import USUAL_SIZES
from overfold.trainer.drill import Answer, Drill, Graded, Slot, by_need, new_attempt

_FORMULAS = {  # By their names in Bet.
    "mdf": ("What share of your range must continue (MDF)?", "pot ÷ (pot + bet)"),
    "alpha": ("How often must a pure bluff work (alpha)?", "bet ÷ (pot + bet)"),
    "price": ("How much equity does a call need?", "bet ÷ (pot + 2 × bet)"),
    "bluff_share": (
        "On the river, what share of a polarised bettor's bets can be bluffs?",
        "bet ÷ (pot + 2 × bet)",
    ),
}
TOPICS = (*_FORMULAS, "multiway", "bluff_ev", "equilibrium")
_POTS = (12, 24, 36, 60, 84, 120, 180, 240, 600)
_MOST_MISSES: dict[Grade, float] = {"best": 0.5, "fine": 1, "inaccuracy": 2.5}  # In tolerances.


@dataclass(frozen=True)
class NumberQuestion:
    topic: str
    bet: Bet
    prompt: str
    value: float
    tolerance: float
    working: str
    hero_acts = True  # As at a table where an answer is due.

    @property
    def wording(self) -> str:
        return self.prompt

    @property
    def in_chips(self) -> bool:
        return self.topic == "bluff_ev"

    def show(self, value: float) -> str:
        """An average over a survey's flops is known only to a point or so."""
        return signed(value) if self.in_chips else percent(value, 0 if self.topic == "equilibrium" else 1)

    def read(self, text: str) -> float:
        if self.in_chips:
            return Amounts().chips("answer", text.strip().removesuffix("%"))
        share = read_share("answer", "1%" if text.strip() == "1" else text)
        check_share("answer", share)
        return share

    def grade(self, given: float) -> Grade:
        misses = abs(given - self.value) / self.tolerance - 1e-9
        return next((grade for grade, most in _MOST_MISSES.items() if misses <= most), "mistake")


@dataclass(frozen=True)
class NumberVerdict:
    grade: Grade
    given: float


@dataclass
class NumberDrill(Drill[NumberQuestion]):
    count: int
    sizes: tuple[float, ...]
    places: Collection[tuple[str, str]]
    name = "numbers"

    def deal(self, slot: Slot) -> NumberQuestion:
        topic = by_need(TOPICS, [(each.topic, each.grade) for each in slot.history], slot.dealer)[0]
        return make_question(topic, slot.dealer, self.sizes, self.places)

    def grade(self, question: NumberQuestion, text: str) -> Graded:
        given = question.read(text)
        grade, shown = question.grade(given), question.show(given)
        attempt = new_attempt(question.topic, question.prompt, shown, grade, size=question.bet.pot_share)
        answer = Answer(None, question.bet.pot, shown, grade, None, None, [])
        return Graded(NumberVerdict(grade, given), attempt, answer)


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
                f"Over {counted(row.flops, 'surveyed flop')} it folds {percent(row.fold, 0)}, "
                f"from {percent(row.lowest, 0)} to {percent(row.highest, 0)} by flop. "
                f"A pure bluff breaks even at {percent(row.alpha, 0)}.",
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
    if topic == "multiway":
        defenders = bet.players - 1
        prompt = f"{opening} {defenders} players face it. What share must each defend?"
        working = (
            f"The {defenders} may all fold {percent(bet.alpha)} of the time, so each folds {percent(bet.alpha)} "
            f"to the power 1/{defenders}. 1 − {percent(1 - bet.defend_each)} = {percent(bet.defend_each)}"
        )
        return NumberQuestion(topic, bet, prompt, bet.defend_each, 0.03, working)
    question, formula = _FORMULAS[topic]
    value, filled_in = getattr(bet, topic), formula.replace("pot", p).replace("bet", b)
    working = f"{formula} = {filled_in} = {percent(value)}"
    return NumberQuestion(topic, bet, f"{opening} {question}", value, 0.02, working)
