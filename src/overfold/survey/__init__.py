"""Many flop solves, on one machine or a cluster, and their summary."""
