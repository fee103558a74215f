"""Drills, grades, and the pattern in the misses."""
