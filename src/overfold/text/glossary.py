"""Each figure's name and one-line meaning, so that pages and commands use the same words."""

from typing import NamedTuple


class Term(NamedTuple):
    name: str
    meaning: str


TERMS = {
    "mdf": Term("Minimum defence (MDF)", "The least share of a range that must call or raise."),
    "defend_each": Term("Each defender", "One player's share of the field's defence, if all fold alike."),
    "pot_share": Term("Bet size", "The bet as a share of the pot before it."),
    "alpha": Term("Break-even folds (alpha)", "How often a pure bluff must work: the most you may fold."),
    "field_alpha": Term(
        "Break-even folds (alpha)", "How often a pure bluff needs all defenders to fold at once."
    ),
    "price": Term("Equity to call", "How often a call must win to break even."),
    "bluff_share": Term("Bluff share", "How many river bets can be bluffs, if the rest always win."),
    "pot_odds": Term("Pot odds", "What a call can win for each chip it risks."),
    "value_to_bluff": Term("Value : bluff", "Value bets for each bluff on the river."),
    "corrected_mdf": Term("Corrected MDF", "The defence against a bluff that has equity or could check."),
}


HABITS = {
    "vpip": Term("VPIP", "Called or raised before the flop, of the hands with a decision."),
    "pfr": Term("PFR", "Raised before the flop, of the same."),
    "three_bet": Term("3-bet", "Raised again, when facing one raise."),
    "continuation_bet": Term("Continuation bet", "Bet the flop first, as the last raiser."),
    "turn_barrel": Term("Turn barrel", "Bet first again, after that was only called."),
    "river_barrel": Term("River barrel", "And a third time."),
}
