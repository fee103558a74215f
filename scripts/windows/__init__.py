"""The Windows download: ``build`` makes it, ``trial`` uses it as a player would, and ``wine`` does that on Linux."""
