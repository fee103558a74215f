"""A heads-up postflop solver: spot, betting tree, engine, solution, and the gap to MDF."""
