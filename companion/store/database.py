"""Opens the database in several modes, and checks it for damage."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from msgspec import convert, json

from companion.messages import Refusal, msg
from companion.store.faults import Damaged, faults
from companion.store.records import GameRecord, MoveRecord
from companion.store.rows import put, rows
from companion.store.schema import migrate, schema_version
from companion.store.versions import Progress

DATABASE = "games.sqlite3"
LOG = f"{DATABASE}-wal"
DATABASE_FILES = (DATABASE, LOG, f"{DATABASE}-shm")
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"

OLDEST_SQLITE = (3, 36)

_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_JSON_IN: dict[str, Any] = {"games": GameRecord, "moves": MoveRecord, "settings": object}


class _Connection(sqlite3.Connection):
    """Closes its cursors too. A half-read one keeps the file open, and then Windows cannot move it."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := super().execute(sql, parameters))
        return cursor

    def close(self) -> None:
        while self._cursors:
            self._cursors.pop().close()
        super().close()


def check_sqlite() -> None:
    """Refuses an SQLite that lacks what the store uses. Its errors would be taken for damage."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, each)) for each in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise Refusal(
            msg(
                "This Python has SQLite {found}, and {needed} is needed. Install a newer Python.",
                found=found,
                needed=needed,
            )
        )


def open_to_write(folder: Path) -> sqlite3.Connection:
    return _open(folder / DATABASE, "mode=rwc", PRAGMAS, migrate)


def open_aside(path: Path) -> sqlite3.Connection:
    """Opens a set-aside database to write. It keeps its journal mode, by which a backup is recognised."""
    _check_presence(path)
    return _open(path, "mode=rw", "PRAGMA secure_delete = ON", migrate)


def open_untouched(path: Path) -> sqlite3.Connection:
    """Opens a database to read without writing a byte, for a full disk or a damaged file."""
    # It takes no locks, so nobody else may be writing.
    how = f"mode=ro&vfs={_WITHOUT_LOCKS}" if _has_log(path) else "mode=ro&immutable=1"
    return _open(path, how, "PRAGMA locking_mode = EXCLUSIVE", schema_version)


def progress_of(path: Path) -> Progress:
    """A database's progress, read in constant time. Raises `Damaged` only for damage that shows at once."""
    _check_presence(path)
    with faults(), closing(_open_to_read(path)) as database:
        return progress_in(database) if schema_version(database) else Progress()


def live_in(database: sqlite3.Connection) -> tuple[int, int | None]:
    """The table's version, and the number of the game on it."""
    match list(rows(database, "live")):
        case [(int(version), int() | None as number)]:
            return version, number
    raise Damaged("live")


def set_live(database: sqlite3.Connection, version: int, number: int | None) -> None:
    database.execute("DELETE FROM live")
    put(database, "live", version, number)


def progress_in(database: sqlite3.Connection) -> Progress:
    edits = (json.decode(str(text), type=int) for _, text in rows(database, "settings WHERE name = 'edits'"))
    return Progress(live_in(database)[0], sum(edits))


def mark_progress(database: sqlite3.Connection, version: int | None) -> Progress:
    """Sets the version, or else counts an edit. Every write ends so, which puts all states in order."""
    if version is None:
        put(database, "settings", "edits", str(progress_in(database).edits + 1))
    else:
        set_live(database, version, live_in(database)[1])
    return progress_in(database)


@contextmanager
def checked(folder: Path, should_abort: Callable[[], bool] = lambda: False) -> Iterator[sqlite3.Connection]:
    """Yields the database after checking every page and record, or raises `Damaged`. Others may write."""
    _check_presence(folder / DATABASE)
    with faults(), closing(_open(folder / DATABASE, "mode=ro", "", schema_version)) as database:
        database.set_progress_handler(should_abort, 1000)
        [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        for table, kind in _JSON_IN.items():
            decoder = json.Decoder(kind)
            for *_, text in rows(database, table):
                decoder.decode(text if isinstance(text, str) else "")
        convert(list(rows(database, "totals")), list[tuple[str, str, int]])
        live_in(database)
        yield database


def check(folder: Path) -> None:
    with checked(folder):
        pass


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Opens a database to read, with locks if the disk allows."""
    # Without locks, closing deletes a log that is damaged at its start.
    if _has_log(path):
        with suppress(sqlite3.OperationalError):
            return _open(path, "mode=ro", "", schema_version)
    return open_untouched(path)


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _check_presence(path: Path) -> None:
    """Raises `Damaged` for a missing or empty file, which SQLite would take for a new database."""
    if not path.exists() or not path.stat().st_size:
        raise Damaged(f"{DATABASE}: 0 B")


def _open(
    path: Path, how: str, pragmas: str, prepare: Callable[[sqlite3.Connection], object]
) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{how}"
    database = sqlite3.connect(address, uri=True, check_same_thread=False, factory=_Connection)
    try:
        database.executescript(pragmas)
        prepare(database)
    except BaseException:
        database.close()
        raise
    return database
