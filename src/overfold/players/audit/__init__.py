"""How far players fold and bluff from balance, and what the counts support."""
