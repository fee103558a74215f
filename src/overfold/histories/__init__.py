"""Hand histories: one model, one reader for each site, and one replay that does the chip arithmetic."""
