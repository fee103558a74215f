"""Numbers as players type them and as they are shown, and their names."""
