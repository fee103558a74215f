"""Discounted CFR over flat arrays. docs/architecture.md explains the design."""
