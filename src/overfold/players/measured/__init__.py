"""Ranges measured from real play before the flop. docs/methods.md has the method.

A *situation* is what a player knows at one decision, but for their cards. A *choice* is a situation and the action
taken in it, and a *line* is all of one player's choices before the flop. A *cell* is one of the 169 starting hands.
A range is the product, over a line, of each cell's chance of each choice.
"""
