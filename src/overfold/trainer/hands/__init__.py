"""Whole hands at a table, from the deal to the showdown."""
