"""Reads and writes the records. When a write returns, it is on the disk."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, json

from companion.messages import Message
from companion.store.backups import Spare, backups_in, spare_for
from companion.store.database import DATABASE, check_opening, open_to_write, open_untouched
from companion.store.faults import Damaged, StoreFault, faults
from companion.store.records import GameRecord, MoveRecord, Totals, totals_of
from companion.store.versions import highest_version, note_version

T = TypeVar("T")

NEWEST = 2**63 - 1


class Store:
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

    def start(self, version: int, game: GameRecord | None) -> int | None:
        """Moves the game on the table to history, and puts this one, or none, in its place."""
        with self._writing(version):
            self._add_totals(self._live_totals())
            number = self._insert(game) if game else None
            self._database.execute("UPDATE live SET game = ?", [number])
        return number

    def save(
        self, version: int, number: int, game: GameRecord, kept: int, moves: Sequence[MoveRecord]
    ) -> None:
        """The game's first `kept` moves stand, and these follow them."""
        with self._writing(version):
            self._database.execute("UPDATE games SET record = ? WHERE id = ?", (_text(game), number))
            self._database.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, kept))
            self._insert_moves(number, kept, moves)

    def add_to_history(self, game: GameRecord, moves: Sequence[MoveRecord]) -> int:
        with self._writing():
            number = self._insert(game)
            self._insert_moves(number, 0, moves)
            self._add_totals(totals_of(game, moves))
        return number

    def game(self, number: int) -> GameRecord | None:
        return self.games(before=number + 1, most=1).get(number) if number < NEWEST else None

    def games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        """By number, newest first."""
        query = "SELECT id, record FROM games WHERE id < ? ORDER BY id DESC LIMIT ?"
        return self._records(GameRecord, query, before, most)

    def moves(self, number: int) -> list[MoveRecord]:
        query = "SELECT number, record FROM moves WHERE game = ? ORDER BY number"
        return list(self._records(MoveRecord, query, number).values())

    def totals(self) -> Totals:
        with self._lock:
            rows = self._rows("SELECT what, whose, count FROM totals")
            return Totals({(what, whose): count for what, whose, count in rows}) + self._live_totals()

    def setting(self, name: str, kind: type[T]) -> T | None:
        """None if it is not set, or not of that kind."""
        for [value] in self._rows("SELECT value FROM settings WHERE name = ?", name):
            with suppress(DecodeError):
                return json.decode(value, type=kind)
        return None

    def set(self, name: str, value: object) -> None:
        with self._writing():
            self._database.execute("REPLACE INTO settings VALUES (?, ?)", (name, _text(value)))

    def _live_totals(self) -> Totals:
        _, number = self.live()
        game = self.game(number) if number else None
        return totals_of(game, self.moves(number)) if number and game else Totals()

    def _add_totals(self, totals: Totals) -> None:
        self._database.executemany(
            "INSERT INTO totals VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
            [(*key, count) for key, count in totals.items()],
        )

    def _insert(self, game: GameRecord) -> int:
        number = self._database.execute("INSERT INTO games (record) VALUES (?)", (_text(game),)).lastrowid
        assert number is not None
        return number

    def _insert_moves(self, game: int, after: int, moves: Sequence[MoveRecord]) -> None:
        rows = [(game, number, _text(move)) for number, move in enumerate(moves, after + 1)]
        self._database.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)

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
        self._live_totals()
        self._rows("SELECT value FROM settings")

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


def _text(record: object) -> str:
    return json.encode(record).decode()
