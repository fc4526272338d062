"""The database's tables, as the steps that lead to them. A released step is never edited: add another."""

import sqlite3

from companion.messages import Refusal, msg
from companion.store.rows import checksum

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
    # Nothing here is needed to read the games, so a disk that cannot take this step still shows them.
    """
    CREATE INDEX unfinished ON games (id)
    WHERE NOT json_extract(record, '$.state.over') AND NOT json_extract(record, '$.ended_early');
    CREATE INDEX deleted ON games (id) WHERE json_extract(record, '$.deleted');

    UPDATE games SET record = json_set(record, '$.joined', json(joins.names))
    FROM (
        SELECT game, json_group_array(substr(json_extract(record, '$.text'), 6)) AS names
        FROM moves WHERE record GLOB '{"text":"join *' GROUP BY game
    ) AS joins
    WHERE joins.game = games.id;

    -- Those who left a game were not counted as having played it.
    WITH counted AS (
        SELECT id, record FROM games
        WHERE json_array_length(record, '$.state.winners') AND NOT json_extract(record, '$.simulated')
        AND id IS NOT (SELECT game FROM live)
    ), seated AS (
        SELECT counted.id, record, value AS name, key - 100 AS arrival
        FROM counted, json_each(record, '$.players')
        UNION ALL
        SELECT counted.id, record, value, key FROM counted, json_each(record, '$.joined')
    ), gone AS (
        SELECT name, min(arrival) FROM seated
        WHERE casefold(name) NOT IN (SELECT casefold(key) FROM json_each(seated.record, '$.state.scores'))
        GROUP BY id, casefold(name)
    )
    INSERT INTO totals SELECT 'played', name, count(*) FROM gone GROUP BY name
    ON CONFLICT DO UPDATE SET count = count + excluded.count;
    """,
    # A move may be a robot's. An older release would take that for damage, and so must refuse the file.
    "",
    # A game gets a key that is the same in every backup of it, and every row gets a checksum.
    """
    UPDATE games SET record = json_set(record, '$.key', printf(
        '%d %s %s %d', id, json_extract(record, '$.game'), json_extract(record, '$.date'),
        (SELECT json_extract(moves.record, '$.version') FROM moves WHERE game = id AND number = 1)
    ));
    ALTER TABLE games ADD COLUMN checksum INTEGER;
    ALTER TABLE moves ADD COLUMN checksum INTEGER;
    ALTER TABLE live ADD COLUMN checksum INTEGER;
    ALTER TABLE totals ADD COLUMN checksum INTEGER;
    ALTER TABLE settings ADD COLUMN checksum INTEGER;
    UPDATE games SET checksum = checksum(id, record);
    UPDATE moves SET checksum = checksum(game, number, record);
    UPDATE live SET checksum = checksum(version, game);
    UPDATE totals SET checksum = checksum(what, whose, count);
    UPDATE settings SET checksum = checksum(name, value);
    """,
]


class NewerSchema(Refusal):
    """The database says that a later release has saved it."""


def schema_version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerSchema(
            msg("These games were saved by a newer Dice Companion. Upgrade this one to open them.")
        )
    return version


def migrate(database: sqlite3.Connection) -> None:
    version = schema_version(database)
    database.create_function("casefold", 1, str.casefold)  # SQLite's own `lower` knows no Å.
    database.create_function("checksum", -1, checksum)
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {step} PRAGMA user_version = {number}; COMMIT;")
