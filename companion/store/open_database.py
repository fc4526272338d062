"""The database while it is in use: opened or mended, and then read and written by one thread at a time."""

import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json

from companion.messages import Message
from companion.store.backups import Spare, backups_in, spare_for
from companion.store.database import DATABASE, check_opening, open_to_write, open_untouched
from companion.store.faults import Damaged, StoreFault, faults
from companion.store.versions import highest_version, note_version

T = TypeVar("T")


class OpenDatabase(ABC):
    """On a full or read-only disk it reads, and writes again as soon as the disk lets it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notices: list[Message] = []  # What happened on opening.
        self.needs_a_look = threading.Event()  # Set by any sign of damage.
        self.writes = 0
        self._lock = threading.RLock()
        self._database = sqlite3.connect(":memory:")  # Until the file is open.
        self._is_writable = False
        self._lowest_version = 0
        with faults():
            folder.mkdir(parents=True, exist_ok=True)
        try:
            self._open()
        except Damaged:
            self.notices.append(self.replace_with(spare_for(folder)))
        self._rise_above_earlier_versions()

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def replace_with(self, spare: Spare) -> Message:
        """Returns what to tell the players."""
        with self._lock, faults():
            self._database.close()
            self.writes += 1
            try:
                return spare.put_in(self.folder)
            finally:
                self._connect()

    def live(self) -> tuple[int, int | None]:
        """The table's version, and the number of the game on it."""
        match self._rows("SELECT version, game FROM live"):
            case [(int(version), int() | None as number)]:
                return max(version, self._lowest_version), number
        raise Damaged("live")

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._reading():
            return self._database.execute(query, values).fetchall()

    def _records(self, kind: type[T], query: str, *values: object) -> dict[Any, T]:
        with self._reading():
            return {key: json.decode(str(text), type=kind) for key, text in self._rows(query, *values)}

    def _open(self) -> None:
        """Reads what start-up needs and no more. Deeper damage is found by the first backup."""
        if (self.folder / DATABASE).exists() or backups_in(self.folder):
            check_opening(self.folder)
        with faults(), suppress(sqlite3.OperationalError):
            self._connect()
            self._is_writable = True
        self._read_what_starting_needs()

    @abstractmethod
    def _read_what_starting_needs(self) -> None: ...

    def _connect(self) -> None:
        """If it cannot open the file to write, it opens it to read, and raises the cause."""
        self._database.close()
        try:
            self._database = open_to_write(self.folder)
        except sqlite3.OperationalError:
            with faults():
                self._database = open_untouched(self.folder)
            raise

    def _rise_above_earlier_versions(self) -> None:
        """A database that has gone back in time must not bring its old version back."""
        if self.live()[0] < (highest := highest_version(self.folder)):
            self._lowest_version = highest + 1
            with suppress(StoreFault), self._writing(self._lowest_version):
                pass

    @contextmanager
    def _writing(self, version: int | None = None) -> Iterator[None]:
        with self._reading():
            if not self._is_writable:
                self._connect()
            self._is_writable = False  # Unless this succeeds, the next write opens the file anew.
            if version is not None:
                note_version(self.folder, version)
            with self._database:
                yield
                if version is not None:
                    self._database.execute("UPDATE live SET version = ?", [version])
            self._is_writable = True
            self.writes += 1

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with self._lock, faults():
                yield
        except Damaged:
            self.needs_a_look.set()
            raise
