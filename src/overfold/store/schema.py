"""The database's versions. Version N is what the first N migrations make; a released one is never edited."""

APPLICATION_ID = int.from_bytes(b"OvFd")
PART = 16_384
"""Hands, by their keys, that are packed together. Version 8's triggers have it."""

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
    [
        """CREATE TABLE imports (
            id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used twice, so an old list cannot remove another
            name TEXT NOT NULL,
            imported_at TEXT,  -- ISO 8601, UTC; NULL for what version 3 held
            hero TEXT NOT NULL DEFAULT ''  -- whose hands the user said these are
        )""",
        # Each import that brought a hand. The reader and text are NULL where they are those in `hands`.
        """CREATE TABLE copies (
            hand INTEGER NOT NULL,
            import_id INTEGER NOT NULL,
            hero_name TEXT NOT NULL,  -- the hero as this copy names them
            reader TEXT,
            text TEXT,
            PRIMARY KEY (hand, import_id)
        ) WITHOUT ROWID""",
        "CREATE INDEX copies_by_import ON copies (import_id)",
        """CREATE TABLE skipped_copies (
            digest BLOB NOT NULL REFERENCES skipped_hands ON DELETE CASCADE,
            import_id INTEGER NOT NULL,
            PRIMARY KEY (digest, import_id)
        ) WITHOUT ROWID""",
        "INSERT INTO imports (id, name) SELECT 1, 'Hands that were skipped' FROM skipped_hands LIMIT 1",
        "INSERT INTO skipped_copies SELECT digest, 1 FROM skipped_hands",
        # Hands whose figures are yet to be worked out anew. No audit is made while there are any.
        "CREATE TABLE stale (hand INTEGER PRIMARY KEY)",
        "INSERT INTO stale SELECT id FROM hands",
        "DROP TABLE bets",
        "DROP TABLE tallies",
        "DROP TABLE games",
        # The rest are worked out from the hands' text. `hero` is whose hand history it is, or empty.
        """CREATE TABLE hand_games (
            hand INTEGER PRIMARY KEY,
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            anonymous INTEGER NOT NULL,
            hero_name TEXT NOT NULL,  -- as the site prints it
            hero TEXT NOT NULL
        )""",
        """CREATE TABLE games (
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            anonymous INTEGER NOT NULL,
            hero_name TEXT NOT NULL,
            hero TEXT NOT NULL,
            hands INTEGER NOT NULL,
            PRIMARY KEY (site, stakes, anonymous, hero_name, hero)
        )""",
        # histories/bets.py describes the columns.
        """CREATE TABLE bets (
            hand INTEGER NOT NULL,
            move INTEGER NOT NULL,
            hero TEXT NOT NULL,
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
            defender TEXT,
            bettor TEXT,
            hero_bets INTEGER NOT NULL,
            players INTEGER NOT NULL,
            size REAL NOT NULL,
            alpha REAL NOT NULL,
            pot REAL NOT NULL,
            gain REAL NOT NULL,
            folded INTEGER NOT NULL,
            raised INTEGER NOT NULL,
            bluff INTEGER,
            PRIMARY KEY (hand, move)
        ) WITHOUT ROWID""",
        "CREATE INDEX bets_by_defender ON bets (defender, site, hero_defends) WHERE defender IS NOT NULL",
        "CREATE INDEX bets_shown ON bets (bettor, site) WHERE bluff IS NOT NULL",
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
            hero TEXT NOT NULL,
            faced INTEGER NOT NULL,
            folded INTEGER NOT NULL,
            raised INTEGER NOT NULL,
            alpha REAL NOT NULL,
            size REAL NOT NULL,
            pot REAL NOT NULL,
            gain REAL NOT NULL,
            players INTEGER NOT NULL,
            PRIMARY KEY (view, street, position, band, continuation, matchup, hero_defends, site, stakes, day, hero)
        ) WITHOUT ROWID""",
    ],
    [
        "INSERT OR IGNORE INTO stale SELECT id FROM hands",
        "DROP TABLE bets",
        "DROP TABLE tallies",
        "DROP TABLE hand_games",
        "DELETE FROM games",
        # All of these are worked out from the hands' text. histories/outcomes.py describes what follows `hero`.
        """CREATE TABLE hand_games (
            hand INTEGER PRIMARY KEY,
            site TEXT NOT NULL,
            stakes TEXT NOT NULL,
            anonymous INTEGER NOT NULL,
            hero_name TEXT NOT NULL,
            hero TEXT NOT NULL,
            played_at TEXT NOT NULL,
            blind INTEGER NOT NULL,
            pot INTEGER NOT NULL,
            pot_type TEXT NOT NULL,
            players INTEGER NOT NULL,
            seat TEXT,  -- the hero's, as are the next three
            net INTEGER,
            adjusted INTEGER,
            marks INTEGER,
            outcomes TEXT NOT NULL  -- everyone's, as JSON
        )""",
        # store/sums.py describes these two.
        """CREATE TABLE totals (
            hero TEXT, site TEXT, stakes TEXT, day TEXT, seat TEXT, pot_type TEXT, players INTEGER,
            hands INTEGER, net REAL, squares REAL, adjusted REAL, rake REAL, at_showdown REAL,
            could_vpip INTEGER, did_vpip INTEGER, could_pfr INTEGER, did_pfr INTEGER,
            could_three_bet INTEGER, did_three_bet INTEGER,
            could_continuation_bet INTEGER, did_continuation_bet INTEGER,
            could_turn_barrel INTEGER, did_turn_barrel INTEGER, could_river_barrel INTEGER, did_river_barrel INTEGER,
            PRIMARY KEY (hero, site, stakes, day, seat, pot_type, players)
        ) WITHOUT ROWID""",
        """CREATE TABLE defences (
            hero TEXT, site TEXT, stakes TEXT, day TEXT, raises INTEGER, raiser TEXT, seat TEXT, alone INTEGER,
            faced INTEGER, folded INTEGER, raised INTEGER, alpha REAL,
            PRIMARY KEY (hero, site, stakes, day, raises, raiser, seat, alone)
        ) WITHOUT ROWID""",
        # histories/bets.py describes the columns.
        """CREATE TABLE bets (
            hand INTEGER NOT NULL, move INTEGER NOT NULL, hero TEXT NOT NULL,
            view TEXT, street TEXT, position TEXT, band INTEGER, continuation INTEGER, matchup TEXT,
            line TEXT, pot_type TEXT, seats TEXT, texture TEXT, hero_defends INTEGER,
            site TEXT, stakes TEXT, day TEXT, defender TEXT, bettor TEXT, hero_bets INTEGER,
            players INTEGER, size REAL, alpha REAL, pot REAL, gain REAL, folded INTEGER, raised INTEGER,
            bluff INTEGER, strong INTEGER, won REAL, price REAL, call_gain REAL,
            PRIMARY KEY (hand, move)
        ) WITHOUT ROWID""",
        "CREATE INDEX bets_by_defender ON bets (defender, site, hero_defends) WHERE defender IS NOT NULL",
        # It holds all that an audit asks of called river bets, so that their rows need not be looked up.
        """CREATE INDEX bets_called ON bets (
            band, line, view, site, stakes, day, hero, hero_bets, hero_defends, bettor, defender,
            pot_type, seats, texture, size, bluff, strong, won, price, call_gain
        ) WHERE won IS NOT NULL""",
        # The bets summed, so that the pool is audited without reading them unless dates are asked for.
        """CREATE TABLE tallies (
            view TEXT, hero_defends INTEGER, street TEXT, position TEXT, band INTEGER, continuation INTEGER,
            matchup TEXT, line TEXT, pot_type TEXT, seats TEXT, texture TEXT, site TEXT, stakes TEXT, hero TEXT,
            faced INTEGER, folded INTEGER, raised INTEGER, alpha REAL, size REAL, pot REAL, gain REAL, players INTEGER,
            won REAL, price REAL, call_gain REAL,
            PRIMARY KEY (
                view, hero_defends, street, position, band, continuation, matchup, line, pot_type, seats, texture,
                site, stakes, hero
            )
        ) WITHOUT ROWID""",
        # What measured ranges are fitted to, and the fits. It is emptied whenever the hands change.
        "CREATE TABLE measured (who TEXT PRIMARY KEY, model TEXT NOT NULL, seen TEXT NOT NULL, fit BLOB)",
    ],
    [
        """CREATE TABLE reviews (
            hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE,
            player TEXT NOT NULL,
            state TEXT NOT NULL,  -- waiting, graded, stale, failed, or skipped
            reason TEXT,  -- why it failed or was skipped
            checked TEXT,  -- what was imported, and the release, when the state was last known to hold
            basis TEXT,  -- review/keeping.py describes it
            review BLOB,  -- what `overfold review --json` prints, compressed
            lost_bb REAL,  -- NULL where no decision has a grade
            PRIMARY KEY (hand, player)
        )""",
        # store/reviews.py describes the columns.
        """CREATE TABLE decisions (
            hand INTEGER NOT NULL, player TEXT NOT NULL, step INTEGER NOT NULL,
            street TEXT, position TEXT, line TEXT, grade TEXT, error TEXT, lost_bb REAL, depends_on_range INTEGER,
            headline TEXT,
            PRIMARY KEY (hand, player, step),
            FOREIGN KEY (hand, player) REFERENCES reviews ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "ALTER TABLE attempts ADD COLUMN mistake TEXT",  # The real decision that a question came from.
        "ALTER TABLE hands ADD COLUMN stem TEXT",  # histories/parsing.py describes it.
        "CREATE INDEX hands_by_stem ON hands (stem) WHERE stem IS NOT NULL",
    ],
    [
        "INSERT OR IGNORE INTO stale SELECT id FROM hands",
        "DROP TABLE measured",
        "CREATE TABLE revision (token TEXT NOT NULL)",  # It is drawn anew whenever the hands change.
        "INSERT INTO revision VALUES ('')",
        # A review's state is now graded or failed, and `checked` is the revision at which it was graded.
        "DELETE FROM reviews WHERE basis IS NULL AND state != 'failed'",
        "UPDATE reviews SET state = 'graded' WHERE state != 'failed'",
        "ALTER TABLE decisions ADD COLUMN least_bb REAL",
        "ALTER TABLE decisions ADD COLUMN most_bb REAL",
        "UPDATE decisions SET least_bb = lost_bb * (NOT depends_on_range), most_bb = lost_bb",
        "ALTER TABLE hands ADD COLUMN shared_number TEXT",  # store/duplicates.py describes it.
        "CREATE INDEX hands_sharing ON hands (shared_number, site) WHERE shared_number IS NOT NULL",
        "ALTER TABLE skipped_hands ADD COLUMN reason TEXT",  # NULL until the present readers have tried it.
        "CREATE INDEX skipped_untried ON skipped_hands (reason) WHERE reason IS NULL",
        # An import may bring several texts of a hand. store/copies.py describes the columns.
        "ALTER TABLE copies RENAME TO old_copies",
        """CREATE TABLE copies (
            hand INTEGER NOT NULL,
            import_id INTEGER NOT NULL,
            place INTEGER NOT NULL DEFAULT 0,  -- the order in which they came
            hero_name TEXT NOT NULL,
            redecoded INTEGER NOT NULL,
            reader TEXT,  -- NULL, as is the text, where they are those in `hands`
            text TEXT,
            PRIMARY KEY (hand, import_id, place)
        ) WITHOUT ROWID""",
        # The decoding that a hand has now may be one that the user asked for, so it stays.
        "INSERT INTO copies SELECT hand, import_id, 0, hero_name, text IS NULL, reader, text FROM old_copies",
        # Where an import's second text replaced its first, nothing said which import that was.
        """INSERT INTO copies SELECT hand, import_id, 1, hero_name, 1, NULL, NULL FROM old_copies AS own
            WHERE text IS NOT NULL
            AND NOT EXISTS (SELECT 1 FROM old_copies WHERE hand = own.hand AND text IS NULL)""",
        "DROP TABLE old_copies",
        "CREATE INDEX copies_by_import ON copies (import_id)",
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY,  -- as attempts have it
            step INTEGER NOT NULL,  -- a count of every change, by which a stale one is known
            number INTEGER NOT NULL,  -- of the question that it is at
            count INTEGER NOT NULL,
            settings TEXT NOT NULL,  -- JSON, as are the next two; trainer/saving.py describes them
            place TEXT,  -- NULL once it is finished
            plan TEXT
        )""",
        """CREATE TABLE run_answers (
            run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
            step INTEGER NOT NULL,  -- its attempt's
            answer TEXT NOT NULL,  -- JSON
            PRIMARY KEY (run, step)
        )""",
    ],
    [
        "ALTER TABLE imports ADD COLUMN refused_files INTEGER NOT NULL DEFAULT 0",
        # Outcomes have cards and more marks, so all that is worked out from the hands starts afresh.
        "INSERT OR IGNORE INTO stale SELECT id FROM hands",
        *(
            f"DELETE FROM {table}"
            for table in ("hand_games", "games", "totals", "defences", "bets", "tallies")
        ),
        "ALTER TABLE hand_games ADD COLUMN cards TEXT",  # The hero's.
        "ALTER TABLE totals ADD COLUMN adjusted_squares REAL",
        # store/sums.py describes it.
        """CREATE TABLE habits (
            hero TEXT, site TEXT, stakes TEXT, day TEXT, seat TEXT, marks INTEGER, hands INTEGER,
            PRIMARY KEY (hero, site, stakes, seat, marks, day)
        ) WITHOUT ROWID""",
        # store/preflop.py describes these three.
        """CREATE TABLE preflop_hands (
            hand INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE, player TEXT NOT NULL,
            basis TEXT NOT NULL, decisions INTEGER NOT NULL, reason TEXT,
            PRIMARY KEY (hand, player)
        ) WITHOUT ROWID""",
        """CREATE TABLE preflop_decisions (
            hand INTEGER NOT NULL, player TEXT NOT NULL, step INTEGER NOT NULL,
            seat TEXT, facing TEXT, raiser TEXT, cell TEXT, word TEXT,
            grade TEXT, error TEXT, lost_bb REAL, depends_on_range INTEGER, headline TEXT,
            least_bb REAL, most_bb REAL, floor_bb REAL,
            fold_chance REAL, call_chance REAL, raise_chance REAL,
            range_folds REAL, range_calls REAL, range_raises REAL,
            own_ev REAL, call_ev REAL, raise_ev REAL, pool_loss_bb REAL,
            PRIMARY KEY (hand, player, step),
            FOREIGN KEY (hand, player) REFERENCES preflop_hands ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "CREATE TABLE preflop_spots (key TEXT PRIMARY KEY, solved BLOB NOT NULL)",
        # store/reviews.py describes these.
        *(f"ALTER TABLE decisions ADD COLUMN {name} TEXT" for name in ("word", "cell", "holding", "better")),
        *(
            f"ALTER TABLE decisions ADD COLUMN {name} REAL"
            for name in ("floor_bb", "fold_chance", "call_chance", "raise_chance")
        ),
        """CREATE TABLE run_hands (
            run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
            number INTEGER NOT NULL,
            record TEXT NOT NULL,  -- JSON; trainer/hands/record.py describes it
            PRIMARY KEY (run, number)
        )""",
        # store/prizes.py describes it.
        """CREATE TABLE prizes (
            site TEXT NOT NULL, tournament TEXT NOT NULL, answer TEXT NOT NULL, PRIMARY KEY (site, tournament)
        )""",
        # It holds all that a list of the hero's hands is filtered and sorted by.
        """CREATE INDEX hand_games_by_time ON hand_games (
            played_at, hand, hero, hero_name, site, stakes, blind, pot, pot_type, seat, net, marks, cards
        )""",
        # store/rosters.py describes it.
        "CREATE TABLE rosters (block INTEGER PRIMARY KEY, names TEXT NOT NULL)",
        # store/packing.py describes it. For new hands and copies, triggers would slow an import.
        """CREATE TABLE packed (
            part INTEGER NOT NULL, sheet TEXT NOT NULL, name TEXT NOT NULL, labels TEXT, data BLOB NOT NULL,
            PRIMARY KEY (part, sheet, name)
        )""",
        *(
            f"""CREATE TRIGGER unpack_{table}_{change.split()[0].lower()} AFTER {change} ON {table}
            BEGIN DELETE FROM packed WHERE part = {hand} / {PART} {only}; END"""
            for table, change, hand, only in (
                ("hands", "UPDATE OF site, number", "old.id", ""),
                ("hand_games", "DELETE", "old.hand", ""),
                ("copies", "DELETE", "old.hand", ""),
                ("preflop_hands", "INSERT", "new.hand", "AND sheet IN ('dealt', 'preflop')"),
                ("preflop_hands", "DELETE", "old.hand", "AND sheet IN ('dealt', 'preflop')"),
            )
        ),
    ],
]
