"""Bringing hand histories in, listing the imports, and taking one back."""
