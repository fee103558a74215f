"""What PHH leaves unsaid: the chips that each player put in, and who wins where a file gives no result."""

from collections import Counter

from overfold.game.terms import PREFLOP, RIVER
from overfold.histories.hand import Hand, HandError


def stakes(hand: Hand) -> Counter[str]:
    """Everything that each player put in, uncalled bets included."""
    paid: Counter[str] = Counter()
    wagers: Counter[str] = Counter()
    street = PREFLOP
    for on, name, verb, amount in hand.actions:
        if on != street:
            street, wagers = on, Counter()
        if verb == "call":
            added, stack = max(wagers.values(), default=0) - wagers[name], hand.stacks[name]
            added = added if stack is None else min(added, stack - paid[name])
        else:
            added = (amount or 0) - (wagers[name] if verb == "raise to" else 0)
        paid[name] += added
        if verb != "ante":
            wagers[name] += added
    return paid


def settle(hand: Hand, mucked: set[str], *, trimmed: bool) -> Counter[str]:
    """Each player's winnings, uncalled bets included. Antes that are not trimmed all go to the main pot."""
    paid = stakes(hand)
    folded = {fold.player for fold in hand.with_verb("fold")}
    left = [name for name in hand.stacks if name in paid and name not in folded]
    if len(left) < 2:
        if any(name not in folded and name not in left for name in hand.stacks):
            raise HandError("is cut short: not everyone acts")
        return Counter(dict.fromkeys(left, paid.total()))
    _check_finished(hand, [name for name in left if paid[name] != hand.stacks[name]])
    strengths = _strengths(hand, left, mucked)

    antes = {} if trimmed else {ante.player: ante.amount or 0 for ante in hand.with_verb("ante")}
    paid.subtract(antes)
    won: Counter[str] = Counter()
    awarded = -sum(antes.values())
    for level in sorted({paid[name] for name in left}):
        rivals = [name for name in left if paid[name] >= level]
        best = max(strengths[name] for name in rivals)
        winners = [name for name in rivals if strengths[name] == best]
        reached = sum(min(stake, level) for stake in paid.values())
        share, odd = divmod(reached - awarded, len(winners))
        won.update(dict.fromkeys(winners, share))
        won[winners[0]] += odd
        awarded = reached
    return won


def _check_finished(hand: Hand, with_chips: list[str]) -> None:
    on_river = {action.player for action in hand.actions if action.street == RIVER}
    if len(hand.board) < 10 or (len(with_chips) > 1 and not on_river.issuperset(with_chips)):
        raise HandError("is cut short: nobody wins")
    if len(hand.board) > 10:
        raise HandError("is run more than once, and gives no result")


def _strengths(hand: Hand, left: list[str], mucked: set[str]) -> dict[str, int]:
    """A mucked hand is the weakest."""
    # The evaluator loads numba, which is slow to start and which no other hand needs.
    from overfold.cards.deck import read_cards
    from overfold.cards.strength import mask_of, score

    shown = [name for name in left if name not in mucked]
    if not shown or any(len(hand.cards.get(name, "")) != 4 for name in shown):
        raise HandError("gives neither a result nor the cards to decide it")
    try:
        masks = {name: mask_of(read_cards("cards", hand.board + hand.cards[name])) for name in shown}
    except ValueError:
        raise HandError("has the same card twice") from None
    return {name: score(masks[name]) if name in masks else -1 for name in left}
