"""Finding a hand among those stored, and keeping apart different hands that have one id.

A hand's ``number`` is the site's id. Where several hands have that id, it is in their ``shared_number``, and each
one's ``number`` has a tag as well. Callers that write hold the transaction.
"""

from collections.abc import Iterator
from sqlite3 import Connection

from overfold.histories.parsing import Parsed
from overfold.store.copies import copies_of, packed
from overfold.store.plays import Play, play_in, tagged

_NUMBERED = "SELECT id, reader, text FROM hands WHERE number = ? AND site = ?"
_TAGGED = "FROM hands WHERE number BETWEEN ?1 AND ?1 || '.' AND site = ?2"  # Also with -2 and so on.
_SHARING = "FROM hands WHERE shared_number = ? AND site = ?"


def any_shared(connection: Connection) -> bool:
    return (
        connection.execute("SELECT 1 FROM hands WHERE shared_number IS NOT NULL LIMIT 1").fetchone()
        is not None
    )


def is_shared(connection: Connection, site: str, number: str) -> bool:
    return connection.execute(f"SELECT 1 {_SHARING} LIMIT 1", (number, site)).fetchone() is not None


def find(connection: Connection, hand: Parsed, but: int = 0) -> int | None:
    """The same hand: by its id and its play, or as a cut-off or a whole copy of it."""
    numbered = connection.execute(_NUMBERED, [hand.number, hand.site]).fetchone()
    if numbered and numbered[0] != but and numbered[2] == hand.text:
        return int(numbered[0])
    is_taken = (numbered and numbered[0] != but) or is_shared(connection, hand.site, hand.number)
    if is_taken and (play := play_in(hand.reader, hand.text)):
        for key in with_play(connection, hand.site, hand.number, play):
            if key != but:
                return key
    if hand.stem:
        query = "SELECT id, text FROM hands WHERE stem = ? AND id != ?"
        for key, text in connection.execute(query, [hand.stem, but]).fetchall():
            shorter, longer = sorted(map(packed, (text, hand.text)), key=len)
            if longer.startswith(shorter):
                return int(key)
    return None


def with_play(connection: Connection, site: str, number: str, play: Play) -> Iterator[int]:
    """The hands with that id of which every copy tells of that play."""
    numbered = connection.execute(_NUMBERED, [number, site]).fetchall()
    alike = connection.execute(f"SELECT id {_TAGGED}", [tagged(number, play), site]).fetchall()
    for key, *_ in numbered + alike:
        plays = [play_in(copy.reader, copy.text) for copy in copies_of(connection, key)]
        if plays and all(each and each.is_same(play) for each in plays):
            yield key


def make_room(connection: Connection, hand: Parsed, key: int = 0) -> tuple[str, str | None]:
    """The ``number`` and the ``shared_number`` for a new hand, or for the one stored under ``key``."""
    site, number = hand.site, hand.number
    holder = connection.execute(f"{_NUMBERED} AND id != ?", [number, site, key]).fetchone()
    if holder:
        _renumber(connection, holder[0], _free_tag(connection, site, number, *holder), number)
    elif not connection.execute(f"SELECT 1 {_SHARING} AND id != ? LIMIT 1", [number, site, key]).fetchone():
        return number, None
    return _free_tag(connection, site, number, key, hand.reader, hand.text), number


def untag_last(connection: Connection, site: str, number: str) -> None:
    """A hand that is left alone with its id needs no tag."""
    left = connection.execute(f"SELECT id {_SHARING} LIMIT 2", [number, site]).fetchall()
    if len(left) == 1 and not connection.execute(_NUMBERED, [number, site]).fetchone():
        _renumber(connection, left[0][0], number, None)


def _free_tag(connection: Connection, site: str, number: str, key: int, reader: str, text: str) -> str:
    play = play_in(reader, text)
    alike = dict(connection.execute(f"SELECT id, number {_TAGGED}", [tagged(number, play), site]))
    return alike.get(key) or tagged(number, play, set(alike.values()))


def _renumber(connection: Connection, key: int, number: str, shared_number: str | None) -> None:
    """The trainer's answers name a mistake by site and number, so they follow."""
    graded = "SELECT site, number FROM hands WHERE id = ?1 AND EXISTS (SELECT 1 FROM reviews WHERE hand = ?1)"
    for site, old in connection.execute(graded, [key]).fetchall():
        connection.execute(
            "UPDATE attempts SET mistake = ?2 || substr(mistake, length(?1) + 1) WHERE instr(mistake, ?1) = 1",
            [f"{site} {old} ", f"{site} {number} "],
        )
    connection.execute(
        "UPDATE hands SET number = ?, shared_number = ? WHERE id = ?", [number, shared_number, key]
    )
