"""The chip arithmetic for every site: replay a hand, and check it against what the site printed.

It does not step through ``game.table``. An import spends much of its time here, and sites print what those rules
refuse: extra blinds, unknown stacks, folds with nothing to call. tests/histories/test_replay.py holds the two together.
"""

from dataclasses import dataclass
from typing import NamedTuple

from overfold.game.terms import PREFLOP, Street, Word
from overfold.histories.hand import BY_TOTAL, PASSIVE, RAISING, UNIT, Hand, HandError, Verb
from overfold.text.display import chips

_ENDLESS = 1 << 62
_MOST_RAKE = 0.15  # Where the rake is not printed: with a big blind for jackpot fees, no site takes more.


class Move(NamedTuple):
    """A decision, with how things stood when it was made."""

    street: Street
    player: str
    word: Word
    pot: int
    """Everything put in before this street."""
    wager: int
    """What the player had in on this street."""
    behind: int
    faced: int
    """The highest total on this street."""
    total: int
    """The player's total on this street afterwards."""
    players: int
    """Those who have not folded, all-in or not."""
    middle: int
    """What everyone had in on this street."""


@dataclass(slots=True)
class Replay:
    hand: Hand
    moves: list[Move]
    pot: int
    """At the end, before rake and without uncalled bets."""
    left: set[str]
    """Those who did not fold."""
    paid: dict[str, int]
    """What each player who was dealt in put into that pot."""
    won: dict[str, int]
    """What they took from it."""


def replay(hand: Hand) -> Replay:
    """Raises ``HandError`` unless every action is possible and the chips add up."""
    try:
        return _replay(hand, rounding=0)
    except HandError:
        if not hand.rounding:
            raise
    return _replay(hand, hand.rounding)


def _replay(hand: Hand, rounding: int) -> Replay:
    behind = {name: _ENDLESS if stack is None else stack for name, stack in hand.stacks.items()}
    left = {action.player for action in hand.actions}
    if not left <= behind.keys():
        raise HandError(f"has an action by {min(left - behind.keys())}, who has no seat")
    started = {name: behind[name] for name in left}
    moves: list[Move] = []
    wagers: dict[str, int] = {}
    middle, leader = 0, ""
    street, pot, highest, uncalled, printed_uncalled = PREFLOP, hand.dropped, 0, 0, None

    for on, player, verb, amount in hand.actions:
        if verb == "return":
            printed_uncalled = (printed_uncalled or 0) + (amount or 0)
            continue
        if on != street:
            if on < street:
                raise HandError("has its streets out of order")
            matched, back = _close(wagers, left, behind)
            street, pot, highest, middle, uncalled, wagers = on, pot + matched, 0, 0, uncalled + back, {}
        wager, stack = wagers.get(player, 0), behind[player]
        if player not in left:
            if verb == "fold":  # Some sites print a fold again when the player leaves.
                continue
            raise HandError(f"has {player} act after folding")
        if verb == "fold":
            if len(left) > 1:  # A winner who mucks is sometimes printed as folding.
                moves.append(
                    Move(street, player, "fold", pot, wager, stack, highest, wager, len(left), middle)
                )
                left.remove(player)
            continue

        if verb == "check" or amount is None:
            added = 0 if verb == "check" else min(highest - wager, stack)
        elif verb in BY_TOTAL:
            added = amount - wager
        else:
            added = highest + amount - wager if verb == "raise by" else amount
        if rounding and added:
            meant = (each for each in (stack, highest - wager) if each and abs(each - added) <= rounding)
            added = next(meant, added)
        if not 0 <= added <= stack:
            raise HandError(f"does not add up: {player} puts in {_shown(added)} with {_shown(stack)} behind")
        behind[player], total = stack - added, wager + added
        if verb == "ante":
            pot += added
            continue
        wagers[player] = total
        if verb != "blind":
            all_in = added == stack or stack > _ENDLESS // 2
            word = _word(hand, street, player, verb, added, total, highest, all_in=all_in)
            moves.append(Move(street, player, word, pot, wager, stack, highest, total, len(left), middle))
            if stack > _ENDLESS // 2 and total < highest:
                started[player], behind[player] = started[player] - behind[player], 0
        middle += added
        if total > highest:
            highest, leader = total, player

    matched, back = _close(wagers, left, behind)
    pot, uncalled = pot + matched, uncalled + back
    _check_cards(hand, street, showdown=len(left) > 1)
    if printed_uncalled is not None and printed_uncalled < uncalled:  # Part of it is counted in the pot.
        behind[leader] -= uncalled - printed_uncalled
        pot, uncalled = pot + uncalled - printed_uncalled, printed_uncalled
    won = hand.won
    if _reconcile(hand, pot, uncalled, left, rounding) > pot:
        won = won | {leader: won.get(leader, 0) - uncalled}
    paid = {name: stack - behind[name] for name, stack in started.items()}
    return Replay(hand, moves, pot, left, paid, won)


def _word(
    hand: Hand, street: Street, player: str, verb: Verb, added: int, total: int, highest: int, *, all_in: bool
) -> Word:
    """What an action was, if it is what the site said it was."""
    # After a short big blind, the others still call a whole one.
    if total == highest or (street == PREFLOP and highest < total <= hand.big_blind and verb not in RAISING):
        if verb in RAISING and not all_in:
            raise HandError(
                f"does not add up: {player} bets or raises to {_shown(total)}, which is no more than a call"
            )
        return "call" if added else "check"
    if total < highest:
        if not all_in or verb == "check":
            raise HandError(
                f"does not add up: {player} stays in for {_shown(total)} against {_shown(highest)}"
            )
        return "call"
    if verb in PASSIVE:
        raise HandError(f"does not add up: {player} calls to {_shown(total)} against {_shown(highest)}")
    return "raise" if highest else "bet"


def _close(wagers: dict[str, int], left: set[str], behind: dict[str, int]) -> tuple[int, int]:
    """End a street: the chips that were matched, and those that go back to the last bettor."""
    if not wagers:
        return 0, 0
    *_, second, highest = 0, *sorted(wagers.values())
    bettor = max(wagers, key=wagers.__getitem__)
    for player in left:
        if behind[player] and wagers.get(player, 0) < highest and len(left) > 1:
            raise HandError(f"is cut short, or an action is missing: {player} never answers the bet")
    behind[bettor] += highest - second
    return sum(wagers.values()) - (highest - second), highest - second


def _check_cards(hand: Hand, street: Street, *, showdown: bool) -> None:
    if len(hand.board) < 2 * (5 if showdown else street.cards) or len(hand.board) > 10:
        raise HandError("is cut short, or its board is missing")
    if any(len(held) != 4 for held in hand.cards.values()):
        raise HandError("has a hand that is not two cards")
    known = hand.board + "".join(hand.cards.values())
    if 2 * len({known[at : at + 2] for at in range(0, len(known), 2)}) != len(known):
        raise HandError("has the same card twice")


def _reconcile(hand: Hand, pot: int, uncalled: int, left: set[str], rounding: int) -> int:
    """The total that the winnings and the rake add up to: the pot, with or without the uncalled bet."""
    if not hand.won and not hand.cashed_out and (pot or len(left) != 1 or hand.pot is None):
        raise HandError("is cut short: nobody wins")
    if folded := [name for name, prize in hand.won.items() if prize and name not in left]:
        raise HandError(f"does not add up: {folded[0]} wins without being in the hand")
    totals = {False: (pot,), True: (pot + uncalled,), None: (pot, pot + uncalled)}[hand.totals_hold_uncalled]
    if hand.pot is not None and min(abs(hand.pot - total) for total in totals) > rounding:
        raise HandError(
            f"does not add up: the bets make {_shown(totals[0])}, and the site says {_shown(hand.pot)}"
        )
    won = sum(hand.won.values())
    for total in totals:
        missing = total - won - (hand.rake or 0)
        if abs(missing) <= rounding or (missing > 0 and hand.cashed_out):
            return total
        if hand.tournament and total % UNIT and abs(missing) < UNIT:  # Half a chip is paid as a whole one.
            return total
        if hand.rake is None and 0 < missing <= _MOST_RAKE * pot + hand.big_blind and not hand.tournament:
            return total
    raise HandError(
        f"does not add up: the pot is {_shown(totals[0])}, and {_shown(won + (hand.rake or 0))} is won or raked"
    )


def _shown(amount: int) -> str:
    return "an unknown stack" if amount > _ENDLESS // 2 else chips(amount / UNIT)
