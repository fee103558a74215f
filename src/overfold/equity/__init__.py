"""A range against a range on a board: equity, blockers, and which hands defend and bluff."""
