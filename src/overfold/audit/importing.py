"""A path of release 0.1, which scripts and pickles carry. The code is in ``overfold.players.importing``."""

from overfold.players.importing import ImportReport, Skipped

__all__ = ["ImportReport", "Skipped"]
