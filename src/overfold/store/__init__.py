"""The user's SQLite file, and its migrations."""
