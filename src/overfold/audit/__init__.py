"""Where release 0.1 kept what is now in ``overfold.players``."""
