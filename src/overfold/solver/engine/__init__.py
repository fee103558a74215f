"""Discounted CFR over flat arrays. Only ``overfold.solver`` uses it, and docs/architecture.md explains the design.

*Reach*: a hand's weight times the chance that it plays this way. *Regret*: what an action would have gained over the
strategy played. A *visit* is one player's pass through the tree. A *deal* is one board, and a *place* is a hand's
number in that board's order of strength. A *lane* is one of the sixteen floats of a vector. A line that nobody
folds ends its street in a *closing*: a showdown, or the deal of the next card. ``visits.py`` defines *baseline*.
"""
