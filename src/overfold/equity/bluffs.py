"""Which hands bluff: how many the size allows beside the value hands, and the best candidates."""

import dataclasses
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from overfold.cards.classes import members
from overfold.cards.deck import COMBO_NAMES, opposing, write_cards
from overfold.cards.ranges import Range, as_range, result_text, weights_on
from overfold.equity.lineup import ClassRow, best_first, by_class, take_top
from overfold.equity.pairing import Pairing, pair_up
from overfold.equity.showdown import equities, equities_of_each
from overfold.errors import InputError
from overfold.kernels.arrays import Flags, Floats, divide
from overfold.text.display import combos, percent, signed
from overfold.theory.bet import Bet, check_bet, is_all_in
from overfold.theory.streets import value_share

Role = Literal["value", "bluff", "check"]
Balance = Literal["over-bluffed", "under-bluffed", "balanced"]

_CLOSE = 0.02
_TRACE = 1e-6  # Of a combo, or of the pot: what sums leave over.


@dataclass(frozen=True)
class BettingCombo:
    """A combo in one role. One that mixes has a row for each role, and their weights add up to its own."""

    cards: str
    weight: float
    role: Role
    hand_class: str
    showdown: float
    """Its share of the pot against their whole range if no more cards came."""
    equity_called: float
    calls_blocked: float
    """The share of their calling hands that its cards rule out."""
    folds_blocked: float
    folds: float
    """How often they fold when we hold it."""
    gain: float
    """Chips that betting earns over checking it down."""


@dataclass(frozen=True)
class Bluffs:
    """A range split into value bets, bluffs and checks. Within a role the best come first."""

    board: str
    bluff_share: float
    """What the size allows; before the river, with the same size to come on each later street."""
    value_combos: float
    bluffs_allowed: float
    bluff_combos: float
    """Those allowed, or as many as the range has."""
    whole_range_bluff_share: float
    balance: Balance
    """The verdict on betting every hand given."""
    summary: str
    value_range: str = dataclasses.field(repr=False)
    bluff_range: str = dataclasses.field(repr=False)
    call_range: str = dataclasses.field(repr=False)
    """The hands that the opponent is taken to call with."""
    classes: list[ClassRow] = dataclasses.field(repr=False)
    combos: list[BettingCombo] = dataclasses.field(repr=False)
    notes: list[str]

    @property
    def mix(self) -> str:
        """The bluffs that the plan holds, which may be fewer than the size allows."""
        if not self.value_combos:
            return "This plan checks every hand."
        share = percent(self.bluff_combos / (self.bluff_combos + self.value_combos))
        plan = f"This plan bluffs with {combos(self.bluff_combos)}: {share} of its bets"
        if self.bluff_combos < self.bluffs_allowed - _TRACE:
            return f"{plan}, where the size allows {percent(self.bluff_share)}."
        return f"{plan}, all that the size allows."


def plan_bluffs(
    hands: Range | str,
    vs: Range | str,
    board: str,
    bet: Bet,
    *,
    value: Range | str | None = None,
    calls: Range | str | None = None,
) -> Bluffs:
    """Choose bluffs from ``hands`` against ``vs``, the range that faces the bet.

    ``board`` has three to five cards, and ``bet`` is a ``Bet``: a first one, against one opponent.
    By default the top MDF of ``vs`` calls, and a value hand is one that is ahead of those who would call
    every street. Give ``value`` or ``calls`` to say otherwise.

    >>> plan = plan_bluffs("AA,43s,J3s", "QQ", "Ks9h5d2c7h", Bet(100, 100))
    >>> plan.value_combos, round(plan.bluff_combos), plan.balance
    (6.0, 3, 'over-bluffed')
    """
    check_bet(bet)
    if bet.players > 2 or bet.raise_to is not None:
        raise InputError(
            "bet", "must be a first bet against one opponent: blockers are counted against one range"
        )
    spot = pair_up(hands, vs, board)
    mine, streets = spot.mine, 1 if is_all_in(bet) else 6 - len(spot.board)
    calling, for_value = _calls_and_value(spot, bet, streets, calls, value)
    equity, called = equities_of_each(spot.board, [(mine > 0, spot.theirs), (mine > 0, calling)])
    effects = _effects(spot, bet, calling, equity, called)
    bluff_share = 1 - value_share([bet] * streets)
    allowed = float(for_value.sum()) * bluff_share / (1 - bluff_share)

    # A hand that is ahead of most of their range has a showdown to play for, and bluffs only as a last resort.
    classes = members(spot.board)
    drawing = classes["nut flush draw"] | classes["flush draw"] | classes["open-ender"]
    ahead = (effects.showdown > 0.5) & ~drawing
    scores = np.where(ahead, -100 - effects.showdown, effects.gain / bet.pot_with_bet)
    rest = mine - for_value
    bluffing = rest * take_top(scores, rest, allowed)
    parts: dict[Role, Floats] = {"value": for_value, "bluff": bluffing, "check": rest - bluffing}

    figures = np.array(effects).T
    thin = float(rest @ (effects.showdown > 0.5) / mine.sum())
    whole = float(rest.sum() / mine.sum())
    balance: Balance = "balanced"
    if abs(whole - bluff_share) >= _CLOSE:
        balance = "over-bluffed" if whole > bluff_share else "under-bluffed"
    summary = (
        f"Betting the whole range would be {balance}: {percent(whole)} of it is not value, "
        f"and the size allows {percent(bluff_share)}."
    )
    if thin:
        summary += f" That counts as bluffs the {percent(thin)} that is not value, yet beats most of their range now."
    return Bluffs(
        board=write_cards(spot.board),
        bluff_share=bluff_share,
        value_combos=float(for_value.sum()),
        bluffs_allowed=allowed,
        bluff_combos=float(bluffing.sum()),
        whole_range_bluff_share=whole,
        balance=balance,
        summary=summary,
        value_range=result_text(for_value, spot.board),
        bluff_range=result_text(bluffing, spot.board),
        call_range=result_text(calling, spot.board),
        classes=by_class(spot.board, {str(role): part for role, part in parts.items()}, equity),
        combos=[
            BettingCombo(
                COMBO_NAMES[combo], float(part[combo]), role, spot.hand(combo), *figures[combo].tolist()
            )
            for role, part in parts.items()
            for combo in best_first(effects.equity_called if role == "value" else scores, part).tolist()
        ],
        notes=spot.notes + _cautions(parts, allowed, ahead, streets) + _losses(bluffing, effects.gain, bet),
    )


def _calls_and_value(
    spot: Pairing, bet: Bet, streets: int, calls: Range | str | None, value: Range | str | None
) -> tuple[Floats, Floats]:
    mine, theirs = spot.mine, spot.theirs
    their_equity = equities(spot.board, theirs > 0, mine)
    if calls is None:
        calling = theirs * take_top(their_equity, theirs, bet.mdf * theirs.sum())
    else:
        calling = _part_of("calls", calls, theirs, spot)
    if value is not None:
        return calling, _part_of("value", value, mine, spot)
    stayers = calling * take_top(their_equity, calling, bet.mdf ** (streets - 1) * calling.sum())
    against_stayers, against_all = equities_of_each(spot.board, [(mine > 0, stayers), (mine > 0, theirs)])
    # A hand that blocks all of those has no equity against them to go by.
    equity = np.where(opposing(stayers) > 0, against_stayers, against_all)
    return calling, mine * (equity > 0.5 + 1e-9)


class _Effects(NamedTuple):
    """The figures of ``BettingCombo``, for every combo."""

    showdown: Floats
    equity_called: Floats
    calls_blocked: Floats
    folds_blocked: Floats
    folds: Floats
    gain: Floats


def _effects(spot: Pairing, bet: Bet, calling: Floats, equity: Floats, called: Floats) -> _Effects:
    wanted, folding = spot.mine > 0, spot.theirs - calling
    folds = divide(opposing(folding), opposing(spot.theirs)).clip(0, 1)
    gain = np.zeros(len(wanted))
    for combo in np.flatnonzero(wanted):
        bluff = bet.semibluff(folds[combo], called[combo], check_value=equity[combo])
        gain[combo] = bluff.ev - bluff.alternative_ev
    calls_blocked, folds_blocked = (
        1 - divide(opposing(part), part.sum(), 1.0).clip(0, 1) for part in (calling, folding)
    )
    showdown = equities(spot.board, wanted, spot.theirs, run_out=False)
    return _Effects(showdown, called, calls_blocked, folds_blocked, folds, gain)


def _cautions(parts: dict[Role, Floats], allowed: float, ahead: Flags, streets: int) -> list[str]:
    notes, bluffing = [], parts["bluff"]
    if not parts["value"].any():
        callers = "call every street" if streets > 1 else "call"
        return [
            f"No hand is ahead of the hands that {callers}, so there are no value bets for bluffs to go with."
        ]
    if (held := bluffing.sum()) < allowed - _TRACE:
        spare = f"only {combos(held)}" if held else "nothing"
        notes.append(
            f"Beside its value the range has {spare} to bluff with. A smaller bet needs fewer bluffs."
        )
    if strong := float(bluffing @ ahead):
        notes.append(f"The weak hands run out, so the bluffs include {combos(strong)} with showdown value.")
    if streets > 1:
        notes.append(
            "The share supposes the same size on each later street, and value that stays ahead. Take it as a ceiling."
        )
    return notes


def _losses(bluffing: Floats, gain: Floats, bet: Bet) -> list[str]:
    """Which of the bluffs would sooner check, if any."""
    losing = (bluffing > 0) & (gain < -_TRACE * bet.pot)
    if not losing.any():
        return []
    worst, others = signed(gain[losing].min()), (bluffing > 0) & ~losing
    if others.any():
        which = (
            f"Against these calls, the bluffs that earn less than checking come to {combos(bluffing[losing].sum())} "
            f"(down to {worst}); the others earn up to {signed(gain[others].max())}."
        )
    else:
        which = f"Against these calls, every bluff earns less than checking (down to {worst})."
    return [
        f"{which} The losing ones are there to get the value hands paid. "
        "Against a player who calls this much whatever you do, check those."
    ]


def _part_of(field: str, chosen: Range | str, weights: Floats, spot: Pairing) -> Floats:
    """The chosen hands, at no more than their weight in the range."""
    hands = as_range(field, chosen)
    wanted = weights_on(field, hands, spot.board)
    part: Floats = np.minimum(wanted, weights)
    if not part.any():
        raise InputError(field, "names no hand that is in the range")
    spot.notes.extend(hands.notes)
    if outside := int(np.count_nonzero(wanted) - np.count_nonzero(part)):
        spot.notes.append(f"Left out {combos(outside)} given as {field} but not in the range.")
    return part
