"""Writing imported hands. Callers hold the transaction, so a hand and its bets are stored together or not at all."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from sqlite3 import Connection

from overfold.histories.bets import Faced
from overfold.histories.parsing import Parsed, Unread

_ADD_BET = f"INSERT INTO bets ({', '.join(Faced._fields)}, hand) VALUES ({'?, ' * len(Faced._fields)}?)"


def add_hands(database: Connection, hands: Iterable[Parsed]) -> int:
    """Returns how many were new."""
    cursor, new = database.cursor(), []
    for hand in hands:
        cursor.execute(
            "INSERT OR IGNORE INTO hands (site, number, reader, text) VALUES (?, ?, ?, ?)", hand[:4]
        )
        if cursor.rowcount:
            new.append((cursor.lastrowid or 0, hand))
    add_figures(database, new)
    return len(new)


def add_figures(database: Connection, hands: list[tuple[int, Parsed]]) -> None:
    """What is worked out from hands that are stored under these ids."""
    database.executemany(_ADD_BET, [(*bet, key) for key, hand in hands for bet in hand.bets])
    database.executemany(
        "INSERT INTO games VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET hands = hands + excluded.hands",
        [(*game, count) for game, count in Counter(hand.game for _, hand in hands).items()],
    )


def add_skipped(database: Connection, hands: Iterable[Unread]) -> None:
    """Their text is kept too, for a better reader."""
    database.executemany(
        "INSERT OR IGNORE INTO skipped_hands VALUES (?, ?, ?, ?, ?)",
        [
            (hashlib.sha256(hand.text.encode()).digest()[:16], hand.file, hand.hand, hand.reader, hand.text)
            for hand in hands
            if hand.text
        ],
    )
