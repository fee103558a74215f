"""The database's versions. Version N is what the first N migrations make; a released one is never edited."""

APPLICATION_ID = int.from_bytes(b"OvFd")

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE ranges (
            key TEXT PRIMARY KEY,  -- the name, case-folded
            name TEXT NOT NULL,
            text TEXT NOT NULL
        )""",
    ],
    [
        """CREATE TABLE attempts (
            run TEXT NOT NULL,
            step INTEGER NOT NULL,
            answered_at TEXT NOT NULL,  -- ISO 8601, UTC
            drill TEXT NOT NULL,
            topic TEXT NOT NULL,  -- defend, bet, line, or the figure that a numbers question asks for
            spot TEXT NOT NULL,
            answer TEXT NOT NULL,
            grade TEXT NOT NULL,
            street TEXT,
            position TEXT,
            size REAL,  -- a share of the pot
            pot REAL,
            ev_loss REAL,  -- chips
            equity REAL,
            passive_chance REAL,  -- how often equilibrium folds or checks this hand
            raise_chance REAL,
            PRIMARY KEY (run, step)
        )""",
    ],
]
