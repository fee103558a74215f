"""Slow, obvious references, built on phevaluator and on nothing of Overfold's."""

import itertools
import re

from phevaluator import evaluate_cards

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def split(cards):
    return re.findall("..", cards)


def showdown(first, second, board):
    """The first hand's share of the pot."""
    mine, theirs = (evaluate_cards(*split(hand + board)) for hand in (first, second))
    return 0.5 if mine == theirs else float(mine < theirs)


def equity(hand, against, board):
    """One hand against {combo: weight}, dealing every run-out."""
    won = total = 0
    for other, weight in against.items():
        seen = split(hand + other + board)
        if len(set(seen)) == len(seen):
            deck = [card for card in DECK if card not in seen]
            for cards in itertools.combinations(deck, 5 - len(board) // 2):
                won += weight * showdown(hand, other, board + "".join(cards))
                total += weight
    return won / total
