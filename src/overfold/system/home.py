"""Where the user's data is kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of user data."""
    return Path(os.environ.get("OVERFOLD_HOME") or platformdirs.user_data_dir("overfold")).expanduser()
