"""Made-up hands of a sit-and-go with four players left and 13,500 chips. One of them has two big blinds."""

_HAND = """PokerStars Hand #{number}: Tournament #{event}, $10+$1 USD Hold'em No Limit - Level {level} (100/200) \
- 2025/03/15 20:{minute:02}:00 ET
Table '{event} {table}' 9-max Seat #1 is the button
Seat 1: leader ({leader} in chips{bounty})
Seat 2: small ({small} in chips{bounty})
Seat 3: me (3000 in chips{bounty})
Seat 4: short (400 in chips{bounty})
small: posts small blind 100
me: posts big blind 200
*** HOLE CARDS ***
Dealt to me [Kd Qd]
short: folds
leader: raises 300 to 500
small: folds
me: calls 300
*** FLOP *** [Ks 9s 5d]
me: checks
{later}
*** SHOW DOWN ***
leader collected 6100 from pot
*** SUMMARY ***
Total pot 6100 | Rake 0"""
FLOP_ALL_IN = """leader: bets 2500
me: calls 2500 and is all-in
*** TURN *** [Ks 9s 5d] [2c]
*** RIVER *** [Ks 9s 5d 2c] [7s]"""
RIVER_ALL_IN = """leader: bets 600
me: calls 600
*** TURN *** [Ks 9s 5d] [2c]
me: checks
leader: checks
*** RIVER *** [Ks 9s 5d 2c] [7s]
me: checks
leader: bets 1900
me: calls 1900 and is all-in"""


def bubble(
    number=1,
    later=FLOP_ALL_IN,
    *,
    event=77,
    level="VI",
    table=1,
    minute=30,
    leader=7000,
    small=3100,
    bounty="",
):
    """The big blind calls the chip leader's all-in with top pair."""
    return _HAND.format(**locals())
