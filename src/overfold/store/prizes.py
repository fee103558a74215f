"""What the player said of a tournament's prizes. There is one answer a tournament, and it outlasts its hands."""

import json
from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from overfold.histories.stakes import TOURNAMENT
from overfold.store.database import transaction
from overfold.store.reviews import CHANGED


class PrizeAnswer(NamedTuple):
    """It is stored as a JSON object."""

    chips: int
    """All those at the table that it was given for, in the ``UNIT`` of hands."""
    places: list[float]
    """From first down. Empty if the answer was that others were still playing elsewhere."""
    unit: str = ""
    """A currency's sign, ``%`` or nothing."""
    knockout: bool = False
    """Whether any of its hands showed that there are bounties."""


class TournamentText(NamedTuple):
    key: int
    number: str
    reader: str
    text: str


def load(connection: Connection, site: str, tournament: str) -> PrizeAnswer | None:
    query = "SELECT answer FROM prizes WHERE site = ? AND tournament = ?"
    found = connection.execute(query, [site, tournament]).fetchone()
    return PrizeAnswer(**json.loads(found[0])) if found else None


def hands_naming(connection: Connection, site: str, name: str) -> list[TournamentText]:
    """The site's tournament hands that have this in their text or their id."""
    query = """SELECT id, number, reader, text FROM hand_games CROSS JOIN hands ON id = hand
        WHERE hand_games.site = ?1 AND stakes LIKE '% ' || ?2 AND (instr(text, ?3) OR instr(number, ?3))"""
    return [TournamentText(*row) for row in connection.execute(query, [site, TOURNAMENT, name])]


def save(
    connection: Connection, site: str, tournament: str, answer: PrizeAnswer | None, changed: Sequence[int]
) -> None:
    """None removes the answer. The ``changed`` hands lose their grades before the flop, and the rest go stale."""
    keys = [[key] for key in changed]
    with transaction(connection):
        connection.execute("DELETE FROM prizes WHERE site = ? AND tournament = ?", [site, tournament])
        if answer:
            row = [site, tournament, json.dumps(answer._asdict())]
            connection.execute("INSERT INTO prizes VALUES (?, ?, ?)", row)
        connection.executemany("DELETE FROM preflop_hands WHERE hand = ?", keys)
        # Which bases hold is remembered until the next import, so it is the basis itself that must change.
        connection.executemany(
            "UPDATE reviews SET checked = ?, basis = json_set(basis, '$.prizes', 'changed') WHERE hand = ?",
            [(CHANGED, *key) for key in keys],
        )
