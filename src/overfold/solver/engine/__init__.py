"""The heads-up engine: discounted CFR over flat arrays. docs/architecture.md explains the design.

*Reach*: a hand's weight times the chance that it plays this way. *Regret*: what an action would have gained over the
strategy played. A *visit* is one player's pass through the tree. A *deal* is one board, and a *place* is a hand's
number in that board's order of strength. A *lane* is one of the sixteen floats of a vector. A line that nobody
folds ends its street in a *closing*: a showdown, or the deal of the next card. A *row* has a float for each place,
and a *column* is one place's vector, with a lane for each of sixteen betting lines. ``visits.py`` defines *baseline*.

Brown and Sandholm (2019), "Solving Imperfect-Information Games via Discounted Regret Minimization".
"""
