"""The few changes that would gain a player most, and their frequencies beside equilibrium's."""
