"""Writing imported hands. Callers hold the transaction, so a hand and its bets are stored together or not at all."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter
from sqlite3 import Connection

from overfold.histories.bets import Faced
from overfold.histories.parsing import Parsed, Unread

_ADD_BET = f"INSERT INTO bets ({', '.join(Faced._fields)}, hand) VALUES ({'?, ' * len(Faced._fields)}?)"
_TALLIED_BY = attrgetter(
    "view", "street", "position", "band", "continuation", "matchup", "hero_defends", "site", "stakes", "day"
)
_SUMS = ("folded", "raised", "alpha", "size", "pot", "players")
_ADD_TALLY = (
    f"INSERT INTO tallies VALUES ({', '.join('?' * 17)}) ON CONFLICT (view, street, position, band, continuation, matchup, hero_defends, site, stakes, day) DO UPDATE SET "
    + ", ".join(f"{name} = {name} + excluded.{name}" for name in ("faced", *_SUMS))
)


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
    groups, figures = defaultdict(list), attrgetter(*_SUMS)
    for _, hand in hands:
        for bet in hand.bets:
            groups[_TALLIED_BY(bet)].append(figures(bet))
    database.executemany(
        _ADD_TALLY, [(*key, len(bets), *map(sum, zip(*bets, strict=True))) for key, bets in groups.items()]
    )
    database.executemany(
        "INSERT INTO games VALUES (?, ?, ?, ?) ON CONFLICT (site, stakes, anonymous) DO UPDATE SET hands = hands + excluded.hands",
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
