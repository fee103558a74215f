"""Benchmarks. Run one with ``.venv/bin/python -m benchmarks.NAME``; docs/benchmarks.md has the results."""
