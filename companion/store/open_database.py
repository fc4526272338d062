"""Opens the database, replaces it if it is damaged, and lets one thread at a time use it."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json

from companion.messages import Message, msg
from companion.store.backups import Replacement
from companion.store.database import (
    DATABASE,
    check_sqlite,
    live_in,
    mark_progress,
    open_to_write,
    open_untouched,
    progress_in,
)
from companion.store.faults import Damaged, StoreFault, faults
from companion.store.files import make_folder
from companion.store.recovery import make_ready, replacement_for
from companion.store.rows import rows
from companion.store.swaps import finish_swap, is_swapping
from companion.store.versions import Progress, highest_version, note_progress, noted_progress

T = TypeVar("T")


class OpenDatabase(ABC):
    """The database in use. On a full or read-only disk it only reads, until the disk takes writes again."""

    def __init__(self, folder: Path) -> None:
        check_sqlite()
        self.folder = folder
        self.notices: list[Message] = []  # For the players, about what happened on opening.
        self.backup_due = threading.Event()  # Wakes the backup thread. Set by any sign of damage.
        self.writes = 0
        self._lock = threading.RLock()
        self._database = sqlite3.connect(":memory:")  # Until the file is open.
        self._is_writable = False
        self._lowest_version = 0
        with faults():
            make_folder(folder)
        try:
            self._open()
        except Damaged:
            self.notices.append(self.replace_with(replacement_for(folder)))

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def replace_with(self, replacement: Replacement) -> Message:
        """Replaces the damaged database, and returns a notice for the players."""
        with self.closed():
            return replacement.put_in(self.folder)

    @contextmanager
    def closed(self) -> Iterator[None]:
        """Closes the database while its files are replaced, and opens the new one afterwards."""
        with self._lock, faults():
            self._database.close()
            self._is_writable = False
            self.writes += 1
            try:
                yield
            finally:
                self._connect()
            self._skip_used_versions()

    def live(self) -> tuple[int, int | None]:
        """The table's version, and the number of the game on it."""
        with self._reading():
            version, number = live_in(self._database)
        return max(version, self._lowest_version), number

    def in_memory(self) -> bytes:
        """The whole database as bytes, including what is in its write-ahead log."""
        with self._reading():
            return self._database.serialize()

    def raise_version_to(self, version: int) -> None:
        with self._writing(version):
            pass

    def compact(self) -> None:
        """Rewrites the file and empties its log, so that nothing which was deleted is left in them."""
        with self._reading():
            self._database.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def _rows(self, source: str, *values: object) -> list[Any]:
        with self._reading():
            return list(rows(self._database, source, *values))

    def _records(self, kind: type[T], source: str, *values: object) -> dict[Any, T]:
        """The JSON in each row's last column, by the column before it."""
        with self._reading():
            return {key: json.decode(str(text), type=kind) for *_, key, text in self._rows(source, *values)}

    def _open(self) -> None:
        """Opens the database and reads only what start-up needs. The first backup finds deeper damage."""
        with faults():
            self.notices += filter(None, [finish_swap(self.folder), make_ready(self.folder)])
            with suppress(sqlite3.OperationalError):
                self._connect()
                self._is_writable = True
            self._read_what_starting_needs()
            self._skip_used_versions()

    @abstractmethod
    def _read_what_starting_needs(self) -> None: ...

    def _connect(self) -> None:
        """Opens the file to write. If that fails, opens it to read and raises the error."""
        self._database.close()
        if is_swapping(self.folder):
            raise StoreFault(
                msg("The disk failed while the saved games were replaced. Switch off and on again.")
            )
        try:
            self._database = open_to_write(self.folder)
        except sqlite3.OperationalError:
            with faults():
                self._database = open_untouched(self.folder / DATABASE)
            raise

    def _skip_used_versions(self) -> None:
        """Raises the version above all earlier ones if the database has lost writes, so none is reused."""
        progress = progress_in(self._database)
        if progress.version < (highest := highest_version(self.folder)):
            self._lowest_version = highest + 1
            with suppress(StoreFault):
                self.raise_version_to(self._lowest_version)
        elif progress != noted_progress(self.folder):
            self._note(progress)

    def _note(self, progress: Progress) -> None:
        with suppress(OSError):  # The write itself is saved, so it must not be reported as failed.
            note_progress(self.folder, progress)

    @contextmanager
    def _writing(self, version: int | None = None) -> Iterator[None]:
        with self._reading():
            if not self._is_writable:
                self._connect()
            self._is_writable = False  # Unless this succeeds, the next write opens the file anew.
            with self._database:
                yield
                progress = mark_progress(self._database, version)
            self._note(progress)
            self._is_writable = True
            self.writes += 1

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._lock, faults():
                yield
        except Damaged:
            self.backup_due.set()
            raise
