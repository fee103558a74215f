"""Grading a real hand's decisions before the flop. docs/methods.md has the method.

A *scene* is a table and the moves made at it so far. Real ones are rounded, so that many share one solve. A *spot* is
a rounded scene with the source of each earlier move's range, which is the spot in which that move was made.
"""
