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
            topic TEXT NOT NULL,  -- defend, raise (one faced), bet, line, or the figure asked for
            spot TEXT NOT NULL,
            answer TEXT NOT NULL,
            grade TEXT NOT NULL,
            street TEXT,
            position TEXT,
            size REAL,  -- a share of the pot
            chosen_size REAL,
            story TEXT,  -- the action before the decision
            pot REAL,
            ev_loss REAL,  -- chips
            equity REAL,
            passive_chance REAL,  -- how often equilibrium folds or checks this hand
            raise_chance REAL,
            PRIMARY KEY (run, step)
        )""",
    ],
    [
        """CREATE TABLE hands (
            id INTEGER PRIMARY KEY,
            site TEXT NOT NULL,
            number TEXT NOT NULL,  -- the site's own id
            reader TEXT NOT NULL,
            text TEXT NOT NULL,
            UNIQUE (number, site)
        )""",
        """CREATE TABLE skipped_hands (
            digest BLOB PRIMARY KEY,
            file TEXT NOT NULL,
            number TEXT NOT NULL,
            reader TEXT NOT NULL,
            text TEXT NOT NULL
        )""",
        # The rest are worked out from the hands' text, and `import --again` remakes them.
        """CREATE TABLE games (
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            anonymous INTEGER NOT NULL,
            hands INTEGER NOT NULL,
            PRIMARY KEY (site, stakes, anonymous)
        )""",
        # The bets summed by day, so that the pool is audited without reading them. An unknown day is empty.
        """CREATE TABLE tallies (
            view TEXT NOT NULL,
            street TEXT NOT NULL,
            position TEXT NOT NULL,
            band INTEGER NOT NULL,
            continuation INTEGER NOT NULL,
            matchup TEXT NOT NULL,
            hero_defends INTEGER NOT NULL,
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            day TEXT NOT NULL,
            faced INTEGER NOT NULL,
            folded INTEGER NOT NULL,
            raised INTEGER NOT NULL,
            alpha REAL NOT NULL,
            size REAL NOT NULL,
            pot REAL NOT NULL,
            players INTEGER NOT NULL,
            PRIMARY KEY (view, street, position, band, continuation, matchup, hero_defends, site, stakes, day)
        ) WITHOUT ROWID""",
        # histories/bets.py describes the columns.
        """CREATE TABLE bets (
            view TEXT NOT NULL,
            street TEXT NOT NULL,
            position TEXT NOT NULL,
            band INTEGER NOT NULL,
            continuation INTEGER NOT NULL,
            matchup TEXT NOT NULL,
            hero_defends INTEGER NOT NULL,
            move INTEGER NOT NULL,
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            day TEXT NOT NULL,
            defender TEXT,
            bettor TEXT,
            hero_bets INTEGER NOT NULL,
            players INTEGER NOT NULL,
            size REAL NOT NULL,
            alpha REAL NOT NULL,
            pot REAL NOT NULL,
            folded INTEGER NOT NULL,
            raised INTEGER NOT NULL,
            bluff INTEGER,
            hand INTEGER NOT NULL,
            PRIMARY KEY (view, street, position, band, continuation, matchup, hero_defends, hand, move)
        ) WITHOUT ROWID""",
        "CREATE INDEX bets_by_defender ON bets (defender, site) WHERE defender IS NOT NULL",
        "CREATE INDEX bets_shown ON bets (bettor, hero_bets, size, bluff, site, stakes, day) WHERE bluff IS NOT NULL",
    ],
]
