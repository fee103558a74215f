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
from overfold.theory.bet import Bet, check_bet, is_all_in

_STRONG_BETS, _STRONG_WEIGHT = 0.3, 0.75  # Tuned on half of the survey's flops; see benchmarks/defence.py.
_CLOSE = 0.03  # Shares of a range that differ by less than this tell the same story.
_YARDSTICK = (
    "MDF only stops a pure bluff from profiting. It is not equilibrium, which can keep far less with the weaker "
    "range or out of position."
)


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
    advice: str = field(repr=False)
    """The summary without its first figures."""

    @property
    def line(self) -> str:
        """What sets the share that is kept."""
        return "MDF" if self.defended_share > self.mdf - 1e-9 else "Your share of MDF"

    @property
    def last_defender(self) -> DefendingCombo:
        """The hand on the line."""
        return next((combo for combo in reversed(self.combos) if combo.defend), self.combos[0])


def plan_defence(hands: Range | str, vs: Range | str, board: str, bet: Bet) -> Defence:
    """Keep the best of ``hands`` against the betting range ``vs`` until the bet's MDF is met.

    That is the line at which a pure bluff earns nothing. It is not equilibrium, which can keep far less, above all
    out of position on the flop; ``solve`` finds that.

    ``board`` has three to five cards, and ``bet`` is a ``Bet``: the pot, the size and the number of players.

    >>> plan = plan_defence("AA,QQ,JJ", "KK,43s", "Ks9h5d2c7h", Bet(100, 100))
    >>> plan.defended_share, plan.combos[0].defend
    (0.5, 0.5)
    """
    check_bet(bet)
    spot = pair_up(hands, vs, board)
    weights, total = spot.mine, spot.mine.sum()
    equity, scores = rank_defenders(spot.board, weights, spot.theirs)
    last_bet = len(spot.board) == 5 or is_all_in(bet)
    scores = equity if last_bet else scores
    defend = take_top(scores, weights, bet.defend_each * total)
    priced = equity >= bet.price - 1e-12
    defended_share, priced_share = float(weights @ defend / total), float(weights @ priced / total)
    parts = {"defend": weights * defend, "fold": weights * (1 - defend)}
    short, spare = float(parts["defend"] @ ~priced / total), float(parts["fold"] @ priced / total)
    keeps = "MDF keeps" if bet.players == 2 else "Your share of MDF keeps"
    rows = []
    for combo in best_first(scores, weights).tolist():
        figures = float(weights[combo]), float(equity[combo]), float(defend[combo])
        rows.append(DefendingCombo(COMBO_NAMES[combo], *figures, bool(priced[combo]), spot.hand(combo)))
    notes = spot.notes
    if bet.players > 2:
        notes.append(
            f"The {bet.players - 1} defenders share an MDF of {percent(bet.mdf)}. "
            "Equity is against the bettor alone; another caller would lower it."
        )
    advice = f"{_compare(short, spare, last_bet=last_bet, alone=bet.players == 2)} {_YARDSTICK}"
    return Defence(
        board=write_cards(spot.board),
        mdf=bet.mdf,
        defended_share=defended_share,
        price=bet.price,
        priced_share=priced_share,
        equity=range_mean(equity, weights, spot.theirs),
        summary=f"{keeps} {percent(defended_share)} of the range; {percent(priced_share)} has the price against this "
        f"betting range. {advice}",
        defend_range=result_text(parts["defend"], spot.board),
        fold_range=result_text(parts["fold"], spot.board),
        classes=by_class(spot.board, parts, equity),
        combos=rows,
        notes=notes,
        advice=advice,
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


def _compare(short: float, spare: float, *, last_bet: bool, alone: bool) -> str:
    """``short`` is the share of the range that is kept without the price, and ``spare`` is folded with it.

    With bets to come the line is not drawn by equity alone, so there can be both.
    """
    if short + spare < _CLOSE:
        return "The two pick the same hands, or nearly."
    said = []
    if short >= _CLOSE / 2:
        said.append(f"{percent(short)} is kept without the price.")
        said.append(
            "Those calls lose chips: against your hands this range is too strong, or bluffs too little, for its size. "
            "If you trust it, fold them."
            if last_bet
            else "Those calls lose chips unless later bets pay them back. If you trust this range, fold those "
            "that have no draw."
        )
    if spare >= _CLOSE / 2:
        said.append(f"{percent(spare)} is folded although it has the price.")
        if not alone:
            said.append("That price is against the bettor alone, so it holds only if the others fold.")
        elif last_bet:
            said.append("If you trust this range, call with those hands too.")
        else:
            said.append(
                "The price supposes a free showdown, and with bets to come weak hands lose part of their equity."
            )
    return " ".join(said)
