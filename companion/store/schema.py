"""The database's tables, as the steps that lead to them. A released step is never edited: add another."""

import sqlite3

from companion.messages import Refusal, msg

MIGRATIONS = [
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record TEXT NOT NULL
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE live (
        version INTEGER NOT NULL,
        game INTEGER REFERENCES games
    );
    INSERT INTO live VALUES (0, NULL);
    -- Running totals over the games that have left the table, so that history never reads them all.
    CREATE TABLE totals (
        what TEXT NOT NULL,
        whose TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (what, whose)
    ) WITHOUT ROWID;
    CREATE TABLE settings (
        name TEXT PRIMARY KEY,
        value TEXT NOT NULL
    ) WITHOUT ROWID;
    """,
]


def schema_version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Refusal(msg("These games were saved by a newer Dice Companion. Upgrade this one to open them."))
    return version


def migrate(database: sqlite3.Connection) -> None:
    version = schema_version(database)
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")
