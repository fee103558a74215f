"""Which hands defend: the top of the range until MDF is met, beside the hands that have the price."""

from dataclasses import dataclass, field

import numpy as np

from overfold.cards.deck import COMBO_NAMES, Board, opposing, write_cards
from overfold.cards.ranges import Range, result_text
from overfold.equity.lineup import ClassRow, best_first, by_class, take_top
from overfold.equity.pairing import pair_up
from overfold.equity.showdown import equities, equities_of_each, range_mean
from overfold.kernels.arrays import Floats
from overfold.text.display import percent
from overfold.theory.bet import Bet, check_bet

_STRONG_BETS, _STRONG_WEIGHT = 0.3, 0.75  # Tuned on half of the survey's flops; see benchmarks/defence.py.
_CLOSE = 0.03  # Shares of a range that differ by less than this tell the same story.


@dataclass(frozen=True)
class DefendingCombo:
    cards: str
    weight: float
    equity: float
    defend: float
    """How often the combo continues."""
    has_price: bool
    hand_class: str


@dataclass(frozen=True)
class Defence:
    """A range lined up against a bet, best hands first."""

    board: str
    mdf: float
    defended_share: float
    """The share of the range's combos that continues: MDF heads-up, and one defender's share multiway."""
    price: float
    priced_share: float
    """The share whose equity is at least the price."""
    equity: float
    summary: str
    defend_range: str = field(repr=False)
    fold_range: str = field(repr=False)
    classes: list[ClassRow] = field(repr=False)
    combos: list[DefendingCombo] = field(repr=False)
    notes: list[str]

    @property
    def last_defender(self) -> DefendingCombo:
        """The hand on the line."""
        return next((combo for combo in reversed(self.combos) if combo.defend), self.combos[0])


def plan_defence(hands: Range | str, vs: Range | str, board: str, bet: Bet) -> Defence:
    """Keep the best of ``hands`` against the betting range ``vs`` until the bet's MDF is met.

    ``board`` has three to five cards, and ``bet`` is a ``Bet``: the pot, the size and the number of players.

    >>> plan = plan_defence("AA,QQ,JJ", "KK,43s", "Ks9h5d2c7h", Bet(100, 100))
    >>> plan.defended_share, plan.combos[0].defend
    (0.5, 0.5)
    """
    check_bet(bet)
    spot = pair_up(hands, vs, board)
    weights, total = spot.mine, spot.mine.sum()
    equity, scores = rank_defenders(spot.board, weights, spot.theirs)
    defend = take_top(scores, weights, bet.defend_each * total)
    priced = equity >= bet.price - 1e-12
    defended_share, priced_share = float(weights @ defend / total), float(weights @ priced / total)
    parts = {"defend": weights * defend, "fold": weights * (1 - defend)}
    notes = spot.notes
    if bet.players > 2:
        notes.append(
            f"The {bet.players - 1} defenders share an MDF of {percent(bet.mdf)}. "
            "Equity is against the bettor alone; another caller would lower it."
        )
    return Defence(
        board=write_cards(spot.board),
        mdf=bet.mdf,
        defended_share=defended_share,
        price=bet.price,
        priced_share=priced_share,
        equity=range_mean(equity, weights, spot.theirs),
        summary=_compare(defended_share, priced_share, on_river=len(spot.board) == 5),
        defend_range=result_text(parts["defend"], spot.board),
        fold_range=result_text(parts["fold"], spot.board),
        classes=by_class(spot.board, parts, equity),
        combos=[
            DefendingCombo(
                COMBO_NAMES[combo],
                float(weights[combo]),
                float(equity[combo]),
                float(defend[combo]),
                bool(priced[combo]),
                spot.hand(combo),
            )
            for combo in best_first(scores, weights).tolist()
        ],
        notes=notes,
    )


def rank_defenders(board: Board, weights: Floats, bets: Floats) -> tuple[Floats, Floats]:
    """Each combo's equity against the bets, and the score that orders the defence.

    With cards to come, the pots that matter are against the strong bets, which keep betting. Equity against
    those lifts draws above weak pairs and ace high, as equilibrium does.
    """
    equity, theirs = equities_of_each(board, [(weights > 0, bets), (bets > 0, weights)])
    if len(board) == 5:
        return equity, equity
    strong = bets * take_top(theirs, bets, _STRONG_BETS * bets.sum())
    against_strong = np.where(opposing(strong) > 0, equities(board, weights > 0, strong), equity)
    return equity, (1 - _STRONG_WEIGHT) * equity + _STRONG_WEIGHT * against_strong


def _compare(defended: float, priced: float, *, on_river: bool) -> str:
    """What it means when the two answers differ."""
    opening = f"MDF keeps {percent(defended)} of the range; {percent(priced)} has the price against this betting range."
    if abs(priced - defended) < _CLOSE:
        meaning = "The two agree, so the line is a sound place to stop."
    elif priced < defended:
        meaning = (
            "The hands in between lose chips by calling: this range is too strong, or bluffs too little, for its size. "
            "If you trust it, fold them; MDF only insures you against more bluffs than it holds."
        )
    elif on_river:
        meaning = "This range is weak for its size. If you trust it, call with the hands in between too."
    else:
        meaning = (
            "The price supposes a free showdown. With bets still to come, weak hands keep only part of their equity, "
            "so call wider than the line only if this range really is that weak."
        )
    return f"{opening} {meaning}"
