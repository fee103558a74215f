"""The rules of a spot: its words, sizes, betting tree and payoffs."""
