"""Made-up PokerStars hands: the button opens, the big blind calls, and then faces a half-pot flop bet."""

import random

from overfold.game.terms import Street
from overfold.histories.hand import PrintedAction

_OPENING = """PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/{month:02}/15 20:00:00 ET
Table 'Made up' 6-max Seat #1 is the button
Seat 1: {button} ($100 in chips)
Seat 2: small ($100 in chips)
Seat 3: {blind} ($100 in chips)
small: posts small blind $0.50
{blind}: posts big blind $1
*** HOLE CARDS ***
Dealt to {hero} [Qc Jc]
{button}: raises $1.50 to $2.50
small: folds
{blind}: calls $1.50
*** FLOP *** [Ks 9h 5d]
{blind}: checks
{button}: bets $2.75
"""
_FOLD = """{blind}: folds
Uncalled bet ($2.75) returned to {button}
{button} collected $5.50 from pot
*** SUMMARY ***
Total pot $5.50 | Rake $0"""
_CALL = """{blind}: calls $2.75
*** TURN *** [Ks 9h 5d] [2c]
{blind}: checks
{button}: checks
*** RIVER *** [Ks 9h 5d 2c] [7h]
{blind}: checks
{button}: bets $11
{blind}: calls $11
*** SHOW DOWN ***
{button}: shows [{shown}]
{button} collected $33 from pot
*** SUMMARY ***
Total pot $33 | Rake $0"""


def one_hand(number, *, folds, blind="me", button="opener", hero="me", month=1):
    shown = "Qc Jc" if hero == button else "Ah 3h" if number % 4 == 0 else "Kd Kh"
    return (_OPENING + (_FOLD if folds else _CALL)).format(**locals())


def many_hands(count, fold=0.5):
    dealer = random.Random(1)
    return (one_hand(1_000_000 + number, folds=dealer.random() < fold) for number in range(count))


def printed(actions):
    return [PrintedAction(Street(street), *rest) for street, *rest in actions]
