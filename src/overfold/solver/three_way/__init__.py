"""Discounted CFR (Brown and Sandholm, 2019) for three players on a river, in double precision.

With three there is no single equilibrium, and no proof that this finds one. So a solve is judged by the most that any
one player could gain by a best response. Tables have a row for each node, which is about the action that leads to
it, and a column for each place in the lineup of all three ranges.
"""
