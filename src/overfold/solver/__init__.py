"""Solving a spot: the engine, locks, solution files and their cache."""
