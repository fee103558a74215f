"""Why an action is right or what it loses by, in sentences that rest on the same EVs as its grade."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from overfold.game.terms import RIVER
from overfold.game.tree import is_all_in
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.purpose import BLUFF, HARDLY, THIN, Reception, has_showdown_value, reception
from overfold.text.display import listed, percent

_STRONG, _WEAK, _DRAWING = 0.75, 0.35, 0.2  # Equities.
_MOSTLY, _OFTEN_RAISED = 0.85, 0.05
_LARGEST_BLOCK = 0.4  # Of the pot.


def explain(
    cursor: Cursor, combo: int, chosen: int, floor: float, amount: Callable[[float], str], *, off_path: bool
) -> str:
    """One or two sentences, which recommend only the actions within ``floor`` of the best EV."""
    hand, evs = _Hand(cursor, combo, amount), cursor.action_evs[:, combo]
    best = int(evs.argmax())
    sound = [at for at in range(len(evs)) if float(evs[best] - evs[at]) <= floor]
    if chosen not in sound:
        return f"{hand.has}, {_fault(hand, chosen, best, sound)}. The best is {hand.label(best)}."
    if len({hand.word(at) for at in sound}) == 1:
        return f"{hand.has} this hand {_merit(hand, chosen)}."
    choices, frequencies = listed([hand.label(at) for at in sound]), cursor.strategy[:, combo]
    text = f"{hand.has} the best plays are close: {choices} are too near in EV to tell apart."
    usual = max(sound, key=lambda at: frequencies[at])
    if off_path or cursor.source.locked or frequencies[usual] < _MOSTLY:
        return text
    return f"{text} The solver mostly picks {hand.label(usual)}."


@dataclass(frozen=True)
class _Hand:
    """One hand at a decision, with the figures that its sentences name."""

    cursor: Cursor
    combo: int
    amount: Callable[[float], str]

    def word(self, action: int) -> str:
        return self.cursor.node.actions[action].word

    def label(self, action: int) -> str:
        return self.cursor.node.actions[action].label(self.amount)

    def is_bet(self, action: int) -> bool:
        return self.word(action) in ("bet", "raise")

    def meets(self, action: int) -> Reception:
        return reception(self.cursor, self.combo, action)

    @property
    def equity(self) -> float:
        return float(self.cursor.equity[self.cursor.node.player, self.combo])

    @property
    def has_showdown_value(self) -> bool:
        return bool(has_showdown_value(self.cursor)[self.combo])

    @property
    def cards_to_come(self) -> bool:
        return len(self.cursor.board) < RIVER.cards

    @cached_property
    def price(self) -> float | None:
        return bet.price if (bet := bet_faced(self.cursor)) else None

    @property
    def places(self) -> int:
        """Enough decimals to tell the equity from the price."""
        return int(self.price is not None and percent(self.equity, 0) == percent(self.price, 0))

    @property
    def has(self) -> str:
        return f"With {percent(self.equity, self.places)} equity"


def _merit(hand: _Hand, action: int) -> str:
    """What the hand does, and why that is right."""
    word = hand.word(action)
    if hand.is_bet(action):
        met = hand.meets(action)
        return f"{word}s {_aim(hand, met, action)}: {_figures(hand, met)}"
    if word != "check":
        raising = ", and a raise earns less" if word == "call" and len(hand.cursor.actions) > 2 else ""
        return f"{word}s: {_against_the_price(hand, calls=word == 'call')}{raising}"
    if hand.equity >= _STRONG and hand.cursor.node.children[action].kind != "showdown":
        return "checks: letting the opponent put the chips in earns more than any size here"
    if hand.equity >= _WEAK:
        return "checks: no size here gets enough worse hands to call, or better ones to fold"
    return "checks: no size here wins enough folds to be worth more"


def _fault(hand: _Hand, chosen: int, best: int, sound: list[int]) -> str:
    """Why the chosen action earns less than the best."""
    if hand.is_bet(chosen):
        return (
            _wrong_size(hand, chosen, best, sound) if hand.is_bet(best) else _needless_bet(hand, chosen, best)
        )
    if hand.is_bet(best):
        met = hand.meets(best)
        missed = f"{hand.word(chosen)}ing misses a {hand.word(best)} {_aim(hand, met, best)}"
        return f"{missed}: against {hand.label(best)}, {_figures(hand, met)}"
    if hand.word(chosen) == "fold":
        return f"folding gives up too much: {_against_the_price(hand, calls=True)}"
    return f"calling costs more than it wins back: {_against_the_price(hand, calls=False)}"


def _needless_bet(hand: _Hand, chosen: int, best: int) -> str:
    met, word = hand.meets(chosen), hand.word(chosen)
    doing = "betting" if word == "bet" else "raising"
    if met.purpose == THIN:
        return (
            f"{doing} gains too little from folds, and is behind the hands that go on: {_figures(hand, met)}"
        )
    if met.purpose == BLUFF:
        needed = _folds_needed(hand, met, chosen, best)
        short = f"it needs {percent(needed, 0)} folds, but " if met.folds + 0.01 <= needed < 1 else ""
        if hand.has_showdown_value:
            return (
                f"{doing} wastes its showdown value, as few worse hands go on: {short}{_figures(hand, met)}"
            )
        return f"this bluff does not work often enough: {short}{_figures(hand, met)}"
    raised = f"; {_share(met.raises)} raise" if met.raises >= _OFTEN_RAISED else ""
    if hand.word(best) == "fold" or not _bets_to_come(hand, best):
        return f"{doing} wins too little from worse hands for what it risks: {_figures(hand, met)}{raised}"
    return f"{doing} now wins less than keeping the opponent's weaker hands in: {_figures(hand, met)}{raised}"


def _wrong_size(hand: _Hand, chosen: int, best: int, sound: list[int]) -> str:
    met, better = hand.meets(chosen), hand.meets(best)
    sizes = list(filter(hand.is_bet, sound))
    if sizes[0] < chosen < sizes[-1]:
        fault = "between two sizes that earn more"
    elif chosen < best and better.wants_calls:
        fault = "too small, and charges worse hands too little"
    elif chosen < best:
        fault = "too small, and wins too few folds" if met.folds < better.folds else "too small"
    elif better.wants_calls and met.folds > better.folds:
        fault = "too big, and drives out hands that a smaller size keeps in"
    else:
        fault = "too big, and risks more than it gains"
    instead = f"against {hand.label(best)}, {_figures(hand, better)}"
    return f"{hand.label(chosen)} is {fault}: {_figures(hand, met)}; {instead}"


def _folds_needed(hand: _Hand, met: Reception, bluff: int, best: int) -> float:
    """How often a bluff would have to work to be worth the best action, if it did as well as now when it fails."""
    cursor, evs = hand.cursor, hand.cursor.action_evs[:, hand.combo]
    works = cursor.pot - cursor.spot.rake.taken(cursor.node.table.pot_after_calling)
    if evs[best] >= works:
        return 1.0
    return float(1 - (1 - met.folds) * (works - evs[best]) / (works - evs[bluff]))


def _aim(hand: _Hand, met: Reception, action: int) -> str:
    if met.folds > 1 - HARDLY:
        return "to take the pot now"
    if met.wants_calls:
        return "for value"
    if met.purpose != BLUFF:
        if hand.cards_to_come:
            return "for protection"
        return "as a block" if met.purpose == THIN and _is_block(hand, action) else "for the folds"
    if hand.has_showdown_value:
        return "for the folds, though it has showdown value"
    return "as a semi-bluff" if hand.cards_to_come and met.called > _DRAWING else "as a bluff"


def _is_block(hand: _Hand, action: int) -> bool:
    """A small bet where a check would let the opponent name the price."""
    cursor = hand.cursor
    small = cursor.sizes[cursor.actions[action]] <= _LARGEST_BLOCK
    return small and hand.word(action) == "bet" and _bets_to_come(hand, 0)


def _figures(hand: _Hand, met: Reception) -> str:
    if met.folds > 1 - HARDLY:
        return "hardly a hand continues"
    # A read or a lock names the folds against a whole range, which are not quite those against one hand.
    blockers = "" if hand.cursor.is_equilibrium else " given its blockers"
    return f"{_share(met.folds)} fold{blockers}, and it has {percent(met.called, 0)} against the rest"


def _share(share: float) -> str:
    return percent(round(share, 2), 0)


def _bets_to_come(hand: _Hand, action: int) -> bool:
    after = hand.cursor.node.children[action]
    return after.kind == "decision" or (after.kind == "deal" and not is_all_in(after, hand.cursor.spot))


def _against_the_price(hand: _Hand, *, calls: bool) -> str:
    assert hand.price is not None
    price, has_it = percent(hand.price, hand.places), hand.equity >= hand.price
    if calls == has_it:
        return f"the price is {price}" if calls else f"a call needs {price}"
    if not _bets_to_come(hand, 1):  # The EV is from a sample of the hands or of the rivers.
        return f"the price is {price}, but a call comes out {'ahead' if calls else 'behind'}"
    if calls:
        return f"it is short of the {price} price, but makes that up on later streets"
    return f"it has the {price} price on paper, but with bets to come it keeps too little"
