"""Drills, and the pattern in the misses."""
