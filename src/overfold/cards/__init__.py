"""Cards, boards, weighted ranges and their text, hand strength and hand classes."""
