"""Dealing a hand up to the player's first decision, and the opponents' moves before the flop.

A deal is passed over only for what the player can see: their own cards, and the moves before them. An opponent's move
is changed only to a fold. So whoever is left in a hand has just the range that the solution gives them.
"""

import random
from contextlib import suppress
from dataclasses import replace

from overfold.cards.deck import COMBO_NAMES
from overfold.equity.lineup import take_top
from overfold.preflop.grading import SolvedDecision, label_of
from overfold.preflop.node import PreflopNode
from overfold.preflop.payouts import Payouts
from overfold.preflop.rare_lines import UnsolvedLineError
from overfold.strategy.scale import SELDOM
from overfold.trainer.hands.hand import DealtCards, HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.hands.record import HandRecord
from overfold.trainer.preflop.hands import range_at
from overfold.trainer.table import draw

_THIRD_PLAYER_STAYS = 0.2  # Of the times that an opponent would call as the third in a pot.
_FOLDED_ENOUGH = 0.05  # Of a range, for the play after a fold to be trained.
_NEARLY_PLAYED = 0.1  # Of all hands: the folds that are not obvious.
_MOST_DEALS = 300


def deal_hand(
    opponents: SolvedOpponents, table_name: str, name: str, number: int, hero: int, *, skips_folds: bool
) -> HandInPlay | None:
    """The first of the shuffles that follow from ``name`` in which the player has a decision worth making, if any."""
    table, first, obvious = opponents.table, opponents.first_node(hero), None
    keys = replace(table, choices=None).as_dict()
    for shuffle in range(_MOST_DEALS):
        deal = DealtCards.shuffled(f"{name} {shuffle}", len(table.stacks))
        record = HandRecord(number, name, table_name, keys, hero, COMBO_NAMES[deal.combos[hero]])
        with suppress(UnsolvedLineError):
            hand = to_next_decision(HandInPlay.dealt(deal, record, first), opponents)
            if not hand.hero_acts or hand.guess or _is_passed_over(hand):
                continue
            hand = replace(hand, node=opponents.to_play(hand.node))
            if not (skips_folds and _is_obvious_fold(hand)):
                return hand
            obvious = obvious or hand
    return obvious


def to_next_decision(hand: HandInPlay, opponents: SolvedOpponents) -> HandInPlay:
    """To the player's next choice, to their fold, or to the end of the betting before the flop."""
    while hand.node.play and not hand.hero_acts and hand.hero not in hand.state.folded:
        dealer = hand.dealer()
        action = draw(dealer, hand.frequencies)
        if _makes_three(hand.node, action) and dealer.random() > _THIRD_PLAYER_STAYS:
            action = 0
        hand = follow(hand, action, opponents)
    return hand


def follow(hand: HandInPlay, action: int, opponents: SolvedOpponents) -> HandInPlay:
    node, move = hand.node, hand.node.moves[action]
    if move.word != "fold" and opponents.is_guessed(node, action, hand.hero):
        hand = hand.guessing(node.moment.player, f"move before the flop ({label_of(node.moment, move)})")
    return hand.at(opponents.after(node, action, hand.hero))


def decision_at(node: PreflopNode) -> SolvedDecision:
    assert node.play
    return SolvedDecision(node.table, node.moment, node.ranges, node.play, Payouts(node.table).unit)


def _makes_three(node: PreflopNode, action: int) -> bool:
    """Whether it calls, with chips left, beside two who are in for as much, where a fold is played too."""
    state, moment = node.moment.state, node.moment
    matched = [each for each in state.left if state.wagers[each] == state.faced]
    is_call = node.moves[action].word == "call" and state.faced < moment.deepest
    return is_call and len(matched) > 1 and node.frequencies.get("fold", 0) >= _FOLDED_ENOUGH


def _is_passed_over(hand: HandInPlay) -> bool:
    """Mostly so is a hand in which a call would make three, as it would stop at the flop."""
    moment = hand.node.moment
    is_crowded = len(moment.entered) > 1 and moment.callers > 0 and moment.state.faced < moment.deepest
    return is_crowded and random.Random(f"{hand.deal.name} crowded").random() > _THIRD_PLAYER_STAYS


def _is_obvious_fold(hand: HandInPlay) -> bool:
    """Whether the solver always folds the hand, and it is not among those that lose least by going on."""
    decision, cell = decision_at(hand.node), hand.deal.cell(hand.hero)
    if decision.moves[0].word != "fold" or len(decision.moves) == 1:
        return decision.moves[0].word == "fold"
    folding = range_at(decision) * (decision.play.frequencies[0] > 1 - SELDOM)
    nearly_played = take_top(decision.play.evs[1:].max(axis=0).astype(float), folding, _NEARLY_PLAYED)
    return bool(folding[cell] and not nearly_played[cell])
