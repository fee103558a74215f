"""Playing a hand on from the player's move to their next decision, or to its end."""

from collections.abc import Callable
from dataclasses import replace

from overfold.cards.deck import write_cards
from overfold.errors import InputError
from overfold.game.spot import Spot
from overfold.game.terms import Street
from overfold.preflop.moments import sees_flop
from overfold.solver.sampling import Running
from overfold.trainer.hands.bluffing import opponent_acts
from overfold.trainer.hands.dealing import follow, to_next_decision
from overfold.trainer.hands.ending import left_unplayed, settled
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.opponents import SolvedOpponents, guessed_range
from overfold.trainer.hands.record import HandEnding
from overfold.trainer.hands.streets import flop_spot, later_spot, solve_street

MULTIWAY = "A flop with three or more players has no solution."
RunningFor = Callable[[str], Running]
"""From the words that tell its progress."""


def play_on(hand: HandInPlay, opponents: SolvedOpponents, running: RunningFor) -> HandInPlay:
    """``hand`` is just after the player's move."""
    if not hand.cursor:
        hand = to_next_decision(follow(hand, hand.choices[-1], opponents), opponents)
    while not hand.hero_acts:
        state, table = hand.state, hand.record.table
        if hand.hero in state.folded and not state.is_uncontested:
            return _ended(hand, left_unplayed(table, state, hand.hero))
        if state.waiting:
            hand = opponent_acts(hand, opponents)
        elif state.is_over or not sees_flop(state):
            return _paid(hand)
        elif len(state.left) > 2:
            return _ended(hand, left_unplayed(table, state, hand.hero, MULTIWAY))
        else:
            street = Street(state.street + 1)
            try:
                hand = _next_street(hand, opponents, running(f"Solving the {street}"))
            except InputError as error:
                if error.field == "memory":  # It may pass, so it must not become part of the hand.
                    raise
                cause = f"The {street} cannot be solved for these ranges."
                return _ended(hand, left_unplayed(table, state, hand.hero, cause))
    if not hand.cursor or not hand.can_be_graded:
        return hand
    return replace(hand, reads=opponents.reads_on(hand.record))


def _next_street(hand: HandInPlay, opponents: SolvedOpponents, running: Running) -> HandInPlay:
    spot = later_spot(hand) if hand.cursor else _flop_spot(hand, opponents)
    start = solve_street(spot, hand.pair.index(hand.hero), hand.holding, running)
    record = replace(hand.record, board=spot.board, spots=(*hand.record.spots, spot.as_dict()))
    return replace(hand, record=record, state=hand.state.next_street(), cursor=start, rare=())


def _flop_spot(hand: HandInPlay, opponents: SolvedOpponents) -> Spot:
    node = hand.node
    guessed = {
        step.parent.moment.player
        for step in node.path
        if step.parent and opponents.is_guessed(step.parent, step.chosen, hand.hero)
    }
    ranges = [guessed_range(node, each) if each in guessed else node.ranges[each] for each in hand.pair]
    return flop_spot(hand, ranges)


def _paid(hand: HandInPlay) -> HandInPlay:
    state, board = hand.state, hand.deal.board
    if state.is_uncontested:
        board = board[: state.street.cards]
    hand = replace(hand, record=replace(hand.record, board=write_cards(board)))
    return _ended(hand, settled(hand.record.table, state, hand.hero, hand.deal.combos, board))


def _ended(hand: HandInPlay, ending: HandEnding) -> HandInPlay:
    return replace(hand, record=replace(hand.record, ending=ending), cursor=None, rare=())
