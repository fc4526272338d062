"""The ways to open the database, and to find out whether it is whole."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import json

from companion.store.faults import Damaged, faults
from companion.store.records import GameRecord, MoveRecord
from companion.store.schema import migrate, schema_version

DATABASE = "games.sqlite3"
DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm")

_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_CONTENTS: dict[str, Any] = {
    "SELECT record FROM games": GameRecord,
    "SELECT record FROM moves": MoveRecord,
    "SELECT value FROM settings": object,
    "SELECT json_array(what, whose, count) FROM totals": tuple[str, str, int],
    "SELECT json_group_array(json_array(version, game)) FROM live": tuple[tuple[int, int | None]],
}


def open_to_write(folder: Path) -> sqlite3.Connection:
    return _open(folder, "mode=rwc", "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", migrate)


def open_untouched(folder: Path) -> sqlite3.Connection:
    """Reads without writing a byte, as a full disk or a damaged file asks. Nobody else may be writing."""
    has_log = (folder / f"{DATABASE}-wal").exists()
    how = f"mode=ro&vfs={_WITHOUT_LOCKS}" if has_log else "mode=ro&immutable=1"
    return _open(folder, how, "PRAGMA locking_mode = EXCLUSIVE", schema_version)


def check_opening(folder: Path) -> None:
    """Raises `Damaged` if the damage shows at once. It takes the same time however much is stored."""
    _check_presence(folder)
    with faults():
        open_untouched(folder).close()


@contextmanager
def checked(folder: Path, give_up: Callable[[], bool] = lambda: False) -> Iterator[sqlite3.Connection]:
    """Reads every page and every record, while others may write. Raises `Damaged` if any is bad."""
    _check_presence(folder)
    with faults(), closing(_open(folder, "mode=ro", "", schema_version)) as database:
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


def _check_presence(folder: Path) -> None:
    """SQLite would take either for a new database."""
    path = folder / DATABASE
    if not path.exists() or not path.stat().st_size:
        raise Damaged(f"{DATABASE}: 0 B")


def _open(
    folder: Path, how: str, pragmas: str, prepare: Callable[[sqlite3.Connection], object]
) -> sqlite3.Connection:
    address = f"{(folder / DATABASE).absolute().as_uri()}?{how}"
    database = sqlite3.connect(address, uri=True, check_same_thread=False)
    try:
        database.executescript(pragmas)
        prepare(database)
    except BaseException:
        database.close()
        raise
    return database
