"""All of a player's hands: grading them, keeping the grades, and what they add up to."""
