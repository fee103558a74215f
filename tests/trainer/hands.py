"""Players of whole hands, and the settling of a hand by the book, which shares no code with the trainer's."""

import re
from collections import Counter

import pytest
from phevaluator import evaluate_cards

from tests.oracle import split

_PLURALS = dict(
    zip(
        "AKQJT98765432",
        re.findall(r"\w+", "aces kings queens jacks tens nines eights sevens sixes fives fours threes twos"),
        strict=True,
    )
)


def play_out(run, choose):
    """Each hand at its end. ``choose`` gives the answer for a hand in play."""
    while not run.over:
        while run.waiting:
            run.answer(choose(run.question))
            run.play_on()
        yield run.question
        run.advance()


def following(dealer):
    return lambda hand: str(1 + dealer.choices(range(len(hand.frequencies)), hand.frequencies)[0])


def put_in(record):
    """By player: the stack at the start, the stake, and the big-blind ante. Uncalled bets are still in."""
    table, count = record.table, len(record.table.stacks)
    stacks = list(table.stacks[::-1] if count == 2 else [*table.stacks[-2:], *table.stacks[:-2]])
    small, big = (1, 0) if count == 2 else (0, 1)
    dead = [0.0] * count
    dead[big] = min(table.big_blind_ante, max(stacks[big] - table.ante - 1, 0))
    paid, wagers, street = [min(table.ante, stack) for stack in stacks], [0.0] * count, "preflop"

    def wager(player, total):
        wagers[player] = min(total, stacks[player] - dead[player] - paid[player])

    wager(small, table.blinds[0])
    wager(big, 1)
    if table.straddle:
        wager(2, table.straddle)
    for move in record.moves:
        if move.street != street:
            paid, wagers, street = list(map(sum, zip(paid, wagers, strict=True))), [0.0] * count, move.street
        if move.word != "fold":
            wager(move.player, move.total or max(wagers))
    return stacks, list(map(sum, zip(paid, wagers, strict=True))), dead


def hand_pattern(cards, board):
    """How the words for a hand must start, by another evaluator and by counting ranks."""
    rank, shared = evaluate_cards(*split(cards + board)), evaluate_cards(*split(board))
    if rank == shared:
        return "only the board$"
    worst_ranks = {
        10: "a straight flush to",
        322: "a full house",
        1599: "a (lower )?flush",
        1609: "a straight to",
    }
    if not (10 < rank <= 166 or rank > 1609):
        return next(name for worst, name in worst_ranks.items() if rank <= worst)
    counts, on_board = Counter((cards + board)[::2]), Counter(board[::2])
    paired = sorted((each for each in _PLURALS if counts[each] > 1), key=lambda each: -counts[each])
    if not paired:
        return "[a-z-]+ high$"
    most = counts[paired[0]]
    made = paired[:2] if most == 2 else paired[:1]
    own = [_PLURALS[each] for each in made if counts[each] > on_board[each]]
    if not own:
        return "only the board's .* kicker$"
    if most > 2:
        return f"{'three' if most == 3 else 'four'} {own[0]}"
    if len(own) == 2:
        return f"two pair, {own[0]} and {own[1]}"
    return f"a pair of {own[0]}" + (", with the board's" if len(made) == 2 else "($|, and a worse kicker)")


def check_chips(record):
    """It gives the number of pots that were contested, and whether one was split."""
    ending, (stacks, stakes, dead) = record.ending, put_in(record)
    assert sum(ending.stacks) + ending.rake + ending.unplayed == pytest.approx(sum(stacks), abs=1e-6)
    folded = {move.player for move in record.moves if move.word == "fold"}
    left = [player for player in range(len(stacks)) if player not in folded]
    if not ending.unplayed:
        stakes = [min(stake, sorted(stakes)[-2]) for stake in stakes]
    due = [stack - stake - ante for stack, stake, ante in zip(stacks, stakes, dead, strict=True)]
    total, cards = sum(stakes) + sum(dead), ending.shown | {record.hero: record.cards}
    rake = record.table.rake
    taken = min(rake.rate * total, rake.cap or total) if record.board and not ending.unplayed else 0
    levels, shared_out, is_split = sorted({round(stakes[player], 6) for player in left}), 0, False
    for level in [] if ending.unplayed else levels:
        pot = sum(dead) + sum(min(stake, level) for stake in stakes) - shared_out
        shared_out += pot
        winners = [player for player in left if stakes[player] > level - 1e-6]
        if len(winners) > 1:
            ranks = {player: evaluate_cards(*split(cards[player] + record.board)) for player in winners}
            winners = [player for player in winners if ranks[player] == min(ranks.values())]
        is_split |= len(winners) > 1
        for player in winners:
            due[player] += pot * (1 - taken / total) / len(winners)
    assert list(ending.stacks) == pytest.approx(due, abs=1e-5)
    assert ending.rake == pytest.approx(taken, abs=1e-6)
    if ending.result is not None:
        assert ending.result == pytest.approx(due[record.hero] - stacks[record.hero], abs=1e-5)
    if len(left) > 1 and not ending.unplayed and record.hero not in folded:
        said = re.search(r"[Yy]ou have (.*?)[;.]", ending.detail)[1]
        assert re.match(hand_pattern(record.cards, record.board), said)
    seen = split("".join(cards.values()) + record.board)
    assert len(set(seen)) == len(seen)
    return 0 if ending.unplayed else len(levels), is_split
