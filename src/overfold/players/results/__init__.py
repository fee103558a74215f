"""How one player is doing: their winnings, habits and hands."""
