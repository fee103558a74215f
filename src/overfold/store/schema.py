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
]
