"""The gap between MDF and equilibrium at a bet, and what in the solution explains it."""

from dataclasses import dataclass, replace

import numpy as np

from overfold.cards.deck import opposing
from overfold.equity.lineup import take_top
from overfold.game.table import chips_left
from overfold.game.terms import POSITIONS
from overfold.kernels.arrays import Floats, divide
from overfold.strategy.cursor import Cursor
from overfold.strategy.purpose import equity_when_called, is_ahead
from overfold.strategy.scale import ROUGHEST
from overfold.text.display import JSON_NAMES, chips, listed, percent
from overfold.theory.bet import Bet
from overfold.theory.icm import IcmStakes
from overfold.theory.streets import value_share

NUTS = 0.9
"""The equity against the other range from which a hand counts as the nuts."""
WEAKEST = 0.1
RARE = 0.001
"""A bet that is made less often than this gives the solver too little to learn the answer from."""
SHARP = 0.001
"""The exploitability at which frequencies can be trusted to a point or so."""
_CLOSE = 0.02


@dataclass(frozen=True)
class Causes:
    defender_equity: float
    """Against the betting range."""
    defender_nuts: float
    bettor_nuts: float
    weakest_equity: float
    """Of the weakest tenth of the bets, against the hands that continue."""
    weakest_check_value: float
    """What those hands make by not betting, as a share of what a fold would win them."""
    weakest_folds: float
    """How often the defender folds to those hands. It differs from ``fold`` by their blockers."""
    weakest_gain: float
    """What they gain by betting, on the same scale. Above 0, even the worst hands are happy to bet."""
    corrected_mdf: float | None


@dataclass(frozen=True)
class Gap:
    """A bet or raise faced. ``pot`` is counted before it, and frequencies allow for card removal.

    With prizes, ``mdf`` and ``alpha`` go by the bettor's prize money, and the formula's bluffs by the defender's.
    """

    __pydantic_config__ = JSON_NAMES

    line: str
    defender: str
    pot: float
    bet: float
    reach: float
    mdf: float
    alpha: float
    fold: float
    call: float
    raise_: float
    bluff_share: float
    """The share of the bets that are not for value: bluffs, and thin bets too."""
    formula_bluff_share: float
    """The river's figure, or the several-street one with this size on each street that the stacks allow."""
    causes: Causes
    reasons: list[str]


def bet_faced(cursor: Cursor) -> Bet | None:
    node, spot = cursor.node, cursor.spot
    if len(node.wagers) > 2 or not node.table.can_fold or not cursor.parent:
        return None
    pot, (mine, theirs) = node.table.gathered, sorted(node.wagers)
    if not mine:
        return Bet(pot, theirs, rake=spot.rake)
    return Bet(pot, mine, raise_to=theirs, raiser_in=min(cursor.parent.node.wagers), rake=spot.rake)


def gap_at(cursor: Cursor) -> Gap | None:
    bet, before = bet_faced(cursor), cursor.parent
    if bet is None or before is None:
        return None
    defender, bettor = cursor.node.player, before.node.player
    fold, call, *raises = cursor.frequencies.tolist()
    folding = cursor.reach[defender] * cursor.strategy[0]
    bets, called = cursor.dealt[bettor], equity_when_called(cursor)
    weakest = bets * take_top(-called, bets, WEAKEST * bets.sum())

    def over_weakest(values: Floats) -> float:
        return float(divide(values @ weakest, weakest.sum()))

    stakes = _prize_stakes(cursor, before)
    terms = stakes or bet
    at_stake = stakes.bluff_works - stakes.give_up if stakes else before.pot
    passive = [at for at, action in enumerate(before.node.actions) if not action.total]
    idle = over_weakest(before.action_evs[passive].max(axis=0)) / at_stake
    equity = min(over_weakest(called), 1.0)
    always_bet = over_weakest(before.strategy[passive].sum(axis=0)) < 0.1
    check_value = float(np.clip(idle, 0, 1)) if bet.raise_to is None else 0.0
    causes = Causes(
        defender_equity=cursor.mean(defender, cursor.equity[defender]),
        defender_nuts=cursor.mean(defender, cursor.equity[defender] >= NUTS),
        bettor_nuts=cursor.mean(bettor, cursor.equity[bettor] >= NUTS),
        weakest_equity=equity,
        weakest_check_value=idle,
        weakest_folds=over_weakest(divide(opposing(folding), opposing(cursor.reach[defender]))),
        weakest_gain=over_weakest(before.action_evs[cursor.action_taken]) / at_stake - idle,
        corrected_mdf=terms.corrected_mdf(equity, check_value),
    )
    bluff_share = cursor.mean(bettor, ~is_ahead(called))
    streets = _streets_of_betting(cursor, bet)
    formula = 1 - ((1 - stakes.price) ** streets if stakes else value_share([bet] * streets))
    alpha = 1 - stakes.mdf if stakes else bet.alpha
    gap = Gap(
        line=cursor.line,
        defender=POSITIONS[defender],
        pot=before.pot,
        bet=cursor.node.table.faced,
        reach=cursor.chance,
        mdf=terms.mdf,
        alpha=alpha,
        fold=fold,
        call=call,
        raise_=float(sum(raises)),
        bluff_share=bluff_share,
        formula_bluff_share=formula,
        causes=causes,
        reasons=[],
    )
    return replace(gap, reasons=_reasons(cursor, bet, stakes, gap, always_bet=always_bet))


def bets_on_offer(cursor: Cursor) -> list[Gap]:
    """The gap at each size that the player to act may bet."""
    gaps = (gap_at(cursor.play(action)) for action in range(1, len(cursor.actions)))
    return [gap for gap in gaps if gap]


def first_bets(root: Cursor) -> list[Gap]:
    """The gap at every first bet of the starting street."""
    return bets_on_offer(root) + bets_on_offer(root.play(0))


def _prize_stakes(faced: Cursor, before: Cursor) -> IcmStakes | None:
    if not (tournament := faced.spot.setup.tournament):
        return None
    caller_in, total = (faced.node.before + wager for wager in sorted(faced.node.wagers))
    return tournament.stakes(before.node.player, total, before.node.matched, caller_in)


def _streets_of_betting(cursor: Cursor, bet: Bet) -> int:
    """How many streets, from this one, have a bet if each is of this size and is called."""
    streets, put_in = 1, cursor.node.before + cursor.node.table.faced
    while streets < 6 - len(cursor.board) and chips_left(cursor.spot.stack, put_in):
        streets, put_in = streets + 1, put_in + bet.pot_share * (cursor.spot.pot + 2 * put_in)
    return streets


def prizes_in_words(cursor: Cursor) -> str:
    """As in 'prizes of 50, 30 and 20'."""
    assert cursor.spot.setup.tournament
    paid = [chips(prize) for prize in cursor.spot.setup.tournament.prizes if prize]
    return f"prizes of {listed(paid)}" if len(paid) > 1 else f"one prize of {paid[0]}"


def _what_prizes_change(cursor: Cursor, bet: Bet, stakes: IcmStakes) -> str:
    opening = f"With {prizes_in_words(cursor)}"
    if (percent(stakes.price), percent(stakes.mdf)) == (percent(bet.price), percent(bet.mdf)):
        return (
            f"{opening}, a chip lost costs what a chip won gains here: the price and MDF are those for chips."
        )
    # A bluff and a call each risk chips to win chips, and the prizes change the rate between the two.
    caller = "more" if stakes.price > bet.price else "less"
    bettor = "more" if stakes.mdf < bet.mdf else "less"
    return (
        f"{opening}, a call risks {caller} for what it wins: it needs {percent(stakes.price)} equity, "
        f"where for chips it needs {percent(bet.price)}. A bluff risks {bettor}{' too' if bettor == caller else ''}, "
        f"so MDF is {percent(stakes.mdf)}, where for chips it is {percent(bet.mdf)}."
    )


def _whole(share: float) -> str:
    """A solve's shares are known only to a point or so."""
    return percent(share, 0)


def _reasons(
    cursor: Cursor, bet: Bet, stakes: IcmStakes | None, found: Gap, *, always_bet: bool
) -> list[str]:
    """Sentences from the figures, each only where its figure is large enough to matter."""
    fold, causes, bluffs, formula = found.fold, found.causes, found.bluff_share, found.formula_bluff_share
    gap, verb = fold - found.alpha, "bet" if bet.raise_to is None else "raise"
    doing = "betting" if verb == "bet" else "raising"
    breaks_even = f"breaks even{' in prize money' if stakes else ''} at {_whole(found.alpha)}"
    reasons = [f"The defender folds {_whole(fold)}, where a pure bluff {breaks_even}."]
    pot = "the pot"
    if stakes:
        reasons.append(_what_prizes_change(cursor, bet, stakes))
        pot = "what the pot is worth in prizes"
    if cursor.source.exploitability > ROUGHEST:
        return [*reasons, "The solve is too rough to explain that. Solve further first."]
    if cursor.parent and cursor.chance < RARE * cursor.parent.chance:
        rare = f"This {verb} is hardly ever made, so the answer to it is rough and not worth explaining."
        return [*reasons, rare]
    reasons.append(
        f"Against the hands that {verb}, the defender has {_whole(causes.defender_equity)} equity. "
        f"Hands with {_whole(NUTS)} equity or more are {_whole(causes.defender_nuts)} of that range "
        f"and {_whole(causes.bettor_nuts)} of the other."
    )
    # If they mix, a gain is only the solver's noise.
    profitable = always_bet and causes.weakest_gain > _CLOSE
    if cursor.source.locked:  # The other reasons are about a defender who is free to choose.
        gain = f"With the locks, even the weakest {verb}s gain {_whole(causes.weakest_gain)} of {pot}."
        return [*reasons, gain if profitable else "This solution has locks, so it is not equilibrium."]
    if profitable:
        reasons.append(
            f"Even the weakest {verb}s gain {_whole(causes.weakest_gain)} of {pot} by {doing}. "
            "The range holds too few hopeless hands to be worth stopping: "
            "defending more would only pay off the good ones."
        )
    elif causes.weakest_check_value > _CLOSE:
        reasons.append(
            f"The weakest {verb}s could make {_whole(causes.weakest_check_value)} of {pot} by not {doing}. "
            "They only have to be held to that, not to zero, which takes less defence."
        )
    if causes.weakest_equity > _CLOSE:
        reasons.append(
            f"When called, the weakest {verb}s still have {_whole(causes.weakest_equity)} equity, "
            "which takes more defence to deter."
        )
    if abs(causes.weakest_folds - fold) > _CLOSE / 2:
        reasons.append(
            f"Through their blockers, the weakest {verb}s meet {_whole(causes.weakest_folds)} folds, "
            f"where the range as a whole meets {_whole(fold)}."
        )
    if abs(bluffs - formula) > 2 * _CLOSE:
        if bluffs < formula:
            why = "the formula supposes value that never loses, and as many hopeless hands as it needs"
        else:
            draws = ", even a draw" if len(cursor.board) < 5 else ""
            why = f"every hand that is behind when called counts here{draws}"
        reasons.append(
            f"Bluffs and thin {verb}s are {_whole(bluffs)} of the {verb}s, "
            f"against the formula's {_whole(formula)}: {why}."
        )
    if cursor.source.exploitability > 2 * SHARP:
        reasons.append(
            f"At this accuracy, frequencies can be a few points off. Solving to {percent(SHARP)} would sharpen them."
        )
    elif max(abs(bluffs - formula), causes.weakest_equity, causes.weakest_check_value, abs(gap)) < _CLOSE:
        reasons.append(
            "The bluffs have no equity and nothing to check for, as MDF supposes, so the formula holds."
        )
    return reasons
