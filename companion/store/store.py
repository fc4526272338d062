"""Reads and writes the records. When a write returns, it is on the disk."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError, json

from companion.store.open_database import OpenDatabase
from companion.store.records import GameRecord, MoveRecord, Totals, totals_of

T = TypeVar("T")

NEWEST = 2**63 - 1


class Store(OpenDatabase):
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

    def _read_what_starting_needs(self) -> None:
        self._live_totals()
        self._rows("SELECT value FROM settings")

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


def _text(record: object) -> str:
    return json.encode(record).decode()
