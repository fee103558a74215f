"""The example's hands in a database. Their grades before the flop take minutes, so they are kept for the tests."""

import json
import lzma
from pathlib import Path
from typing import Any

from overfold.histories.sources import Sources
from overfold.mistakes.preflop import grade_preflop
from overfold.players.importing.adding import import_hands
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store import preflop
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.reviews import Reviewed
from scripts.example.dealing import HANDS, HERO, deal

KEPT = Path(__file__).with_name("grades.json.xz")


def import_dealt(folder: Path) -> Database:
    database, path = Database(folder / "overfold.db"), folder / "example.txt"
    path.write_text("\n\n".join(deal()), "utf-8")
    report = import_hands(database, Sources([path]), workers=1)
    assert report.imported == HANDS, report.skipped[:3]
    return database


def grade_and_keep(database: Database) -> None:
    run = grade_preflop(database, PlayerQuestion())
    assert not run.faults, run.faults
    with database.reading() as connection:
        query = "SELECT hand, basis, decisions, reason FROM preflop_hands ORDER BY hand"
        hands: dict[int, list[Any]] = {hand: [*rest, []] for hand, *rest in connection.execute(query)}
        for key, verdict in preflop.verdicts_in(
            Played(connection, select_player(connection, PlayerQuestion()))
        ):
            hands[key.hand][-1].append(verdict)
    KEPT.write_bytes(lzma.compress(json.dumps(hands).encode()))


def restore(database: Database) -> None:
    kept = json.loads(lzma.decompress(KEPT.read_bytes()))
    with database.writing() as connection:
        texts = dict(connection.execute("SELECT id, text FROM hands").fetchall())
        hands = []
        for hand, (basis, decisions, reason, rows) in kept.items():
            key, verdicts = Reviewed(int(hand), HERO), list(map(preflop.StoredPreflop._make, rows))
            hands.append(preflop.GradedHand(key, texts[key.hand], basis, decisions, reason, verdicts))
        preflop.save(connection, hands)
