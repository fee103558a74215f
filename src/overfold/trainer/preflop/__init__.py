"""The drills before the flop."""
