"""Closed forms from sizes alone. Nothing here imports more than the standard library."""
