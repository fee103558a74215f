"""The worked example that Players shows while nothing is imported."""
