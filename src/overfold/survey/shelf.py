"""Result files that the user has opened in the app."""

import hashlib
import re
from pathlib import Path

from overfold.errors import InputError, quoted
from overfold.survey.results import SUFFIX, Survey, read_survey, shipped
from overfold.system.files import reporting
from overfold.system.home import home


def survey_at(key: str = "") -> Survey:
    """The survey that ships with Overfold, or by its key one that ``keep_survey`` took in."""
    if not key:
        return shipped()
    if not re.fullmatch("[0-9a-f]{16}", key):
        raise InputError("survey", f"{quoted(key)} is not a survey that was opened here")
    return read_survey(_folder() / f"{key}{SUFFIX}")


def keep_survey(path: Path) -> str:
    """Move a result file that is in the data folder to its place, and give its key."""
    read_survey(path)
    with path.open("rb") as file:
        key = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    path.replace(_folder() / f"{key}{SUFFIX}")
    return key


def _folder() -> Path:
    folder = home() / "surveys"
    with reporting("survey", folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder
