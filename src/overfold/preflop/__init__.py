"""The game before the flop: a table, its tree, what its endings are worth, and its solution."""
