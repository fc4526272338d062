"""Reads and writes the records. When a write returns, it is on the disk."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import json

from companion.messages import Refusal, msg
from companion.store.records import GameRecord, MoveRecord, Totals, totals_of
from companion.store.schema import migrate

T = TypeVar("T")

DATABASE = "games.sqlite3"
NEWEST = 2**63 - 1


class StoreFault(Refusal):
    """The disk would not be read or written. Nothing has changed."""


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = threading.RLock()
        with self._faults():
            folder.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(folder / DATABASE, check_same_thread=False)
            self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            migrate(self._database)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def live(self) -> tuple[int, int | None]:
        """The table's version, and the number of the game on it."""
        [(version, number)] = self._rows("SELECT version, game FROM live")
        return version, number

    def start(self, version: int, game: GameRecord | None) -> int | None:
        """Moves the game on the table to history, and puts this one, or none, in its place."""
        with self._writing():
            self._add_totals(self._live_totals())
            number = self._insert(game) if game else None
            self._database.execute("UPDATE live SET version = ?, game = ?", (version, number))
        return number

    def save(
        self, version: int, number: int, game: GameRecord, kept: int, moves: Sequence[MoveRecord]
    ) -> None:
        """The game's first `kept` moves stand, and these follow them."""
        with self._writing():
            self._database.execute("UPDATE games SET record = ? WHERE id = ?", (_text(game), number))
            self._database.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, kept))
            self._insert_moves(number, kept, moves)
            self._database.execute("UPDATE live SET version = ?", (version,))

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
        rows = self._rows("SELECT id, record FROM games WHERE id < ? ORDER BY id DESC LIMIT ?", before, most)
        return {number: json.decode(record, type=GameRecord) for number, record in rows}

    def moves(self, number: int) -> list[MoveRecord]:
        rows = self._rows("SELECT record FROM moves WHERE game = ? ORDER BY number", number)
        return [json.decode(record, type=MoveRecord) for [record] in rows]

    def totals(self) -> Totals:
        with self._lock:
            rows = self._rows("SELECT what, whose, count FROM totals")
            return Totals({(what, whose): count for what, whose, count in rows}) + self._live_totals()

    def setting(self, name: str, kind: type[T]) -> T | None:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return json.decode(rows[0][0], type=kind) if rows else None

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
        with self._lock, self._faults():
            return self._database.execute(query, values).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._lock, self._faults(), self._database:
            yield

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise StoreFault(msg("The games cannot be saved or read: {cause}.", cause=str(error))) from error


def _text(record: object) -> str:
    return json.encode(record).decode()
