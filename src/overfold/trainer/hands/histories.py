"""A hand of the trainer's in the forms that real hands have. Players are named after their seats."""

import json

from overfold.game.line import Step
from overfold.game.terms import PREFLOP, Street
from overfold.histories.hand import UNIT, Hand
from overfold.histories.made_up import move_between
from overfold.histories.replay import Replay
from overfold.histories.stakes import CASH, TOURNAMENT
from overfold.players.measured.pools import Pool
from overfold.trainer.hands.record import HandRecord


def as_phh(record: HandRecord) -> str | None:
    """In the Poker Hand History format, with a big blind of one chip. None unless it was played to its end."""
    table, ending, rake = record.table, record.ending, record.table.rake
    if not ending or ending.unplayed:
        return None
    count, cards = len(table.stacks), ending.shown | {record.hero: record.cards}
    actions = [f"d dh p{player + 1} {cards.get(player, '????')}" for player in range(count)]
    for street in Street:
        if dealt := record.board[2 * Street(max(street - 1, PREFLOP)).cards : 2 * street.cards]:
            actions.append(f"d db {dealt}")
        for move in (each for each in record.moves if each.street == str(street)):
            verb = "f" if move.word == "fold" else f"cbr {round(move.total, 4)}" if move.total else "cc"
            actions.append(f"p{move.player + 1} {verb}")
    fields = {
        "variant": "NT",
        "antes": [table.ante + (table.big_blind_ante if place == 1 else 0) for place in range(count)],
        "blinds_or_straddles": [*table.blinds, table.straddle, *[0] * count][:count],
        "min_bet": 1,
        "starting_stacks": [table.stacks[table.seat(player)] for player in range(count)],
        "actions": actions,
        "players": list(map(str, table.names)),
        "finishing_stacks": [int(stack * UNIT + 1e-6) / UNIT for stack in ending.stacks],
        "_rake_rule": [rake.rate, -1 if rake.cap is None else rake.cap, rake.fee, rake.fee_from],
    }
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())


def replay_so_far(record: HandRecord, pool: Pool) -> Replay:
    """As a hand of that kind of game, for finding its reads. Its last move is a check or call at the next decision."""
    table, steps = record.table, list(record.steps())
    names, state = list(map(str, table.names)), steps[-1][2]
    state = state if state.waiting else state.next_street()
    taken = [(before, move.word, move.total, after) for before, move, after in steps]
    taken.append((state, "call" if state.can_fold else "check", 0.0, state.check_or_call()))
    moves = [
        move_between(
            before, after, Step(names[before.waiting[0]], table.names[before.waiting[0]], word, total)
        )
        for before, word, total, after in taken
    ]
    currency = pool.stakes.rpartition(" ")[2] if pool.kind == CASH else ""
    hand = Hand(pool.site, "", None, "no-limit", pool.kind == TOURNAMENT, currency, UNIT, {}, anonymous=True)
    hand.board, hand.button = record.board, len(names)
    for player, name in enumerate(names):
        hand.seat(player + 1, name, round(table.stacks[table.seat(player)] * UNIT))
    for player, blind in sorted(enumerate(table.start.wagers), key=lambda each: each[1]):
        if blind:
            hand.add(PREFLOP, names[player], "blind", round(blind * UNIT))
    paid = {name: round(stake * UNIT) for name, stake in zip(names, state.stakes, strict=True)}
    return Replay(hand, moves, sum(paid.values()), {names[each] for each in state.left}, paid, {})
