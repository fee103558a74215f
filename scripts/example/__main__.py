"""Make the example of Players again: ``.venv/bin/python -m scripts.example [--grade]``."""

import argparse
import tempfile
from pathlib import Path

from overfold.players.audit.selection import AUTO
from overfold.web.pages.players.example import FORMAT, STORED, PlayersExample, example_of
from overfold.web.pages.players.view import PlayersPage, players_view
from scripts.example import grades


def worked_out(folder: Path, *, grade: bool = False) -> PlayersExample:
    database = grades.import_dealt(folder)
    if grade:
        grades.grade_and_keep(database)
    else:
        grades.restore(database)
    return example_of(players_view(database, PlayersPage(who="hero", by=AUTO)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grade", action="store_true", help="after a change to the dealing or to the grader")
    with tempfile.TemporaryDirectory() as home:
        STORED.write_bytes(FORMAT.dump_json(worked_out(Path(home), grade=parser.parse_args().grade)) + b"\n")
