"""The arithmetic of a raise that is faced before the flop, for the page and the terminal alike."""

from dataclasses import dataclass

from overfold.preflop.grading import SolvedDecision
from overfold.preflop.moments import moves_to
from overfold.text.display import chips, counted
from overfold.theory.bet import Bet


@dataclass(frozen=True)
class RaiseFaced:
    """In chips, even where there are prizes. Each figure has a note that says what it is."""

    price: float
    """The equity that a call needs if no more is bet."""
    price_note: str
    mdf: float | None
    """None where the raise cannot win the pot by folds alone."""
    mdf_note: str


def to_call(decision: SolvedDecision) -> float:
    state, player = decision.moment.state, decision.moment.player
    return state.check_or_call().wagers[player] - state.wagers[player]


def raise_faced(decision: SolvedDecision) -> RaiseFaced | None:
    table, moment = decision.table, decision.moment
    if not moment.raisers:
        return None
    call = to_call(decision)
    pot = sum(each.amount for each in moment.state.check_or_call().pots if moment.player in each.players)
    rake = table.rake.taken(pot)
    price_note = f"{chips(call)} for a pot of {chips(pot - rake)}{' after rake' if rake else ''}."
    if table.prizes:
        price_note += " That is in chips; prizes change it."

    raised, move = [step for step in moves_to(table, moment) if step[1].word == "raise"][-1]
    before = raised.state
    if moment.callers or not all(before.stacks[player] for player in before.left):
        return RaiseFaced(call / (pot - rake), price_note, None, "")
    risk = min(move.total, raised.deepest) - before.wagers[raised.player]
    mdf_note = f"{table.names[raised.player]} risks {chips(risk)} to win {chips(before.pot)}."
    if (defenders := len(before.left) - 1) > 1:
        mdf_note += f" MDF is shared by the {counted(defenders, 'seat')} that could answer."
    return RaiseFaced(call / (pot - rake), price_note, Bet(before.pot, risk).mdf, mdf_note)
