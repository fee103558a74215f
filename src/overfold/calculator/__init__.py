"""The calculators: typed text in, every figure out. The pages, the API and the commands all call these."""
