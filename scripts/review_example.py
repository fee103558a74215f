"""Grade the Review page's worked example again: ``.venv/bin/python -m scripts.review_example``.

It is reviewed as any pasted hand is, with nothing imported. tests/review/test_example.py says when that is due.
"""

import json
import tempfile
from pathlib import Path

from overfold.mistakes.whole_hand import review
from overfold.review.example import PLAYER, REVIEW_FILE, example_hand
from overfold.review.reports import Review
from overfold.store.database import Database
from overfold.text.display import as_json


def graded_afresh() -> Review:
    with tempfile.TemporaryDirectory() as folder:
        return review(Database(Path(folder, "overfold.db")), example_hand(), PLAYER)


if __name__ == "__main__":
    REVIEW_FILE.write_text(json.dumps(as_json(graded_afresh()), separators=(",", ":")) + "\n", "utf-8")
