"""The ways to open the database, and to find out whether it is whole."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import json

from companion.store.faults import Damaged, faults
from companion.store.records import GameRecord, MoveRecord
from companion.store.schema import migrate, schema_version
from companion.store.versions import Progress

DATABASE = "games.sqlite3"
LOG = f"{DATABASE}-wal"
DATABASE_FILES = (DATABASE, LOG, f"{DATABASE}-shm")
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL"

_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_CONTENTS: dict[str, Any] = {
    "SELECT record FROM games": GameRecord,
    "SELECT record FROM moves": MoveRecord,
    "SELECT value FROM settings": object,
    "SELECT json_array(what, whose, count) FROM totals": tuple[str, str, int],
    "SELECT json_group_array(json_array(version, game)) FROM live": tuple[tuple[int, int | None]],
}


def open_to_write(folder: Path) -> sqlite3.Connection:
    return _open(folder / DATABASE, "mode=rwc", PRAGMAS, migrate)


def open_untouched(path: Path) -> sqlite3.Connection:
    """Reads without writing a byte, as a full disk or a damaged file asks. Nobody else may be writing."""
    how = f"mode=ro&vfs={_WITHOUT_LOCKS}" if _has_log(path) else "mode=ro&immutable=1"
    return _open(path, how, "PRAGMA locking_mode = EXCLUSIVE", schema_version)


def progress_of(path: Path) -> Progress:
    """Raises `Damaged` if the damage shows at once. It takes the same time however much is stored."""
    _check_presence(path)
    with faults(), closing(_open_to_look(path)) as database:
        return progress_in(database) if schema_version(database) else Progress()


def progress_in(database: sqlite3.Connection) -> Progress:
    query = "SELECT version, (SELECT CAST(value AS INTEGER) FROM settings WHERE name = 'edits') FROM live"
    match database.execute(query).fetchall():
        case [(int(version), edits)]:
            return Progress(version, edits or 0)
    raise Damaged("live")


def mark_progress(database: sqlite3.Connection, version: int | None) -> Progress:
    """Every write ends with this, so that of any two states it can be told which is the later."""
    if version is None:
        database.execute(
            "INSERT INTO settings VALUES ('edits', 1) ON CONFLICT DO UPDATE SET value = value + 1"
        )
    else:
        database.execute("UPDATE live SET version = ?", [version])
    return progress_in(database)


@contextmanager
def checked(folder: Path, give_up: Callable[[], bool] = lambda: False) -> Iterator[sqlite3.Connection]:
    """Reads every page and every record, while others may write. Raises `Damaged` if any is bad."""
    _check_presence(folder / DATABASE)
    with faults(), closing(_open(folder / DATABASE, "mode=ro", "", schema_version)) as database:
        database.set_progress_handler(give_up, 1000)
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        for query, kind in _CONTENTS.items():
            decoder = json.Decoder(kind)
            for [text] in database.execute(query):
                decoder.decode(text if isinstance(text, str) else "")
        yield database


def check(folder: Path) -> None:
    with checked(folder):
        pass


def _open_to_look(path: Path) -> sqlite3.Connection:
    """With locks if the disk allows. Without them, closing deletes a log that is damaged at its start."""
    if _has_log(path):
        with suppress(sqlite3.OperationalError):
            return _open(path, "mode=ro", "", schema_version)
    return open_untouched(path)


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _check_presence(path: Path) -> None:
    """SQLite would take either for a new database."""
    if not path.exists() or not path.stat().st_size:
        raise Damaged(f"{DATABASE}: 0 B")


def _open(
    path: Path, how: str, pragmas: str, prepare: Callable[[sqlite3.Connection], object]
) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{how}"
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    try:
        database.executescript(pragmas)
        prepare(database)
    except BaseException:
        database.close()
        raise
    return database
