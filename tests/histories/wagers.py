from overfold.histories.hand import UNIT
from overfold.histories.replay import replay


def wagers(hand):
    moves = replay(hand).moves
    return [(move.street, move.word, move.total / UNIT) for move in moves if move.word in ("bet", "raise")]
